//! The routes that the page's transport uses.

use std::sync::{Arc, Mutex, PoisonError};

use armspan::{Imported, Table};
use axum::body::{Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use serde_json::json;

use super::saved_table::SavedTable;
use super::{guard, page};
use crate::failure::{Failure, Outcome};
use crate::files;

type Shared = Arc<Mutex<SavedTable>>;

pub fn router(table: SavedTable, port: u16) -> Router {
    Router::new()
        .route("/ask", post(ask))
        .route("/import", post(import))
        .route("/status", get(status))
        .route("/picture", get(picture))
        .fallback(get(page::file))
        .with_state(Arc::new(Mutex::new(table)))
        .layer(middleware::from_fn_with_state(port, guard::own_page_only))
}

/// An `error` response of the protocol.
pub fn refusal(status: StatusCode, message: &str) -> Response {
    (status, as_json(&json!({ "answer": "error", "error": message, "faults": [] }))).into_response()
}

fn as_json(value: &impl serde::Serialize) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], serde_json::to_string(value).unwrap_or_default()).into_response()
}

fn answered(outcome: Outcome<armspan::Response>) -> Response {
    outcome.map_or_else(|Failure(message)| refusal(StatusCode::OK, &message), |response| as_json(&response))
}

/// Runs `work` off the thread that serves the page, since a search or a save can take a while.
async fn with_table(table: Shared, work: impl FnOnce(&mut SavedTable) -> Response + Send + 'static) -> Response {
    let done = tokio::task::spawn_blocking(move || work(&mut table.lock().unwrap_or_else(PoisonError::into_inner)));
    done.await.unwrap_or_else(|error| refusal(StatusCode::INTERNAL_SERVER_ERROR, &error.to_string()))
}

async fn read(mut request: Request, most: usize) -> Result<Vec<u8>, Response> {
    let too_long =
        || refusal(StatusCode::PAYLOAD_TOO_LARGE, &format!("the request is past the limit of {} MB", most / 1_000_000));
    // The extractor would read and hold up to the limit, which may be 1 GB, before it refused.
    if request.body().size_hint().lower() > most as u64 {
        return Err(too_long());
    }
    DefaultBodyLimit::max(most).apply(&mut request);
    Bytes::from_request(request, &()).await.map(Vec::from).map_err(|rejection| match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => too_long(),
        status => refusal(status, "the request was cut short"),
    })
}

async fn ask(State(table): State<Shared>, body: Request) -> Result<Response, Response> {
    let bytes = read(body, Table::REQUEST_BYTES).await?;
    let work = move |table: &mut SavedTable| match armspan::Request::from_json(&bytes) {
        Ok(request) => answered(table.ask(request)),
        Err(error) => (StatusCode::BAD_REQUEST, as_json(&armspan::Response::from(error))).into_response(),
    };
    Ok(with_table(table, work).await)
}

/// The body is the file, and a header holds the rest of the request as JSON.
async fn import(State(table): State<Shared>, headers: HeaderMap, body: Request) -> Result<Response, Response> {
    let json = headers.get("armspan-import").map_or(&b"{}"[..], |header| header.as_bytes());
    let request = serde_json::from_slice(json).map_err(|error| refusal(StatusCode::BAD_REQUEST, &error.to_string()))?;
    let file = read(body, Imported::FILE_BYTES).await?;
    Ok(with_table(table, move |table| answered(table.import(file, &request))).await)
}

async fn status(State(table): State<Shared>) -> Response {
    with_table(table, |table| {
        table.refresh();
        as_json(&table.status())
    })
    .await
}

async fn picture(State(table): State<Shared>) -> Response {
    with_table(table, |table| {
        let path = table.picture().ok_or_else(|| Failure("the encounter has no picture".into()));
        let served = path.and_then(|path| {
            Ok((
                [(header::CONTENT_TYPE, files::picture_type(&path)?)],
                files::read(&path, Imported::FILE_BYTES, "1 GB")?,
            ))
        });
        served.map_or_else(|Failure(message)| refusal(StatusCode::NOT_FOUND, &message), IntoResponse::into_response)
    })
    .await
}
