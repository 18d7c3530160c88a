//! The files of the page, carried inside the program.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::routes::refusal;

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Page;

pub async fn file(uri: Uri) -> Response {
    let name = match uri.path() {
        "/" => "index.html",
        path => &path[1..],
    };
    let Some(file) = Page::get(name) else {
        return refusal(StatusCode::NOT_FOUND, "there is no such page");
    };
    let media_type = mime_guess::from_path(name).first_or_text_plain();
    let content_type = format!("{media_type}; charset=utf-8");
    ([(header::CONTENT_TYPE, content_type)], file.data).into_response()
}
