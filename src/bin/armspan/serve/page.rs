//! The files of the page, carried inside the program.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::routes::refusal;

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Page;

pub async fn file(uri: Uri) -> Response {
    let name = Some(&uri.path()[1..])
        .filter(|name| !name.is_empty())
        .unwrap_or("index.html");
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    match Page::get(name) {
        Some(file) => ([(header::CONTENT_TYPE, kind)], file.data).into_response(),
        None => refusal(StatusCode::NOT_FOUND, "there is no such page"),
    }
}
