//! The routes that the page's transport uses.

use std::sync::Arc;

use armspan::{ImportRequest, Imported, Table};
use axum::body::{Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use serde_json::json;

use super::work::{Shared, blocking};
use super::{guard, page};
use crate::failure::Outcome;
use crate::store::{Store, listing};

pub fn router(store: Store, port: u16) -> Router {
    Router::new()
        .route("/ask", post(ask))
        .route("/import", post(import))
        .route("/status", get(status))
        .route("/picture", get(picture).post(supply_picture))
        .route("/encounters", get(list).post(act))
        .fallback(get(page::file))
        .with_state(Shared::new(store))
        .layer(middleware::from_fn_with_state(port, guard::own_page_only))
}

/// An `error` response of the protocol.
pub fn refusal(status: StatusCode, message: &str) -> Response {
    (status, as_json(&error(message))).into_response()
}

fn error(message: &str) -> serde_json::Value {
    json!({ "answer": "error", "error": message, "faults": [] })
}

fn as_json(value: &impl serde::Serialize) -> Response {
    reply(b"", value)
}

/// With the `id` of the request.
fn reply(request: &[u8], value: &impl serde::Serialize) -> Response {
    (
        [(header::CONTENT_TYPE, "application/json")],
        armspan::Request::reply_to(request, value),
    )
        .into_response()
}

fn answered(request: &[u8], outcome: Outcome<impl serde::Serialize>) -> Response {
    match outcome {
        Ok(response) => reply(request, &response),
        Err(why) => reply(request, &error(&why.to_string())),
    }
}

/// The encounter that a change is for. A tab says which it shows, since another tab may have just opened a different one.
fn meant_encounter(store: &Store, headers: &HeaderMap) -> Outcome<String> {
    if let Some(id) = headers.get("armspan-encounter") {
        store.check_open(id.to_str().unwrap_or_default())?;
    }
    Ok(store.id())
}

async fn read(mut request: Request, most: usize) -> Result<Vec<u8>, Response> {
    let too_long = || {
        refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            &format!("the request is past the limit of {} MB", most / 1_000_000),
        )
    };
    // The extractor would read and hold up to the limit, which may be 1 GB, before it refused.
    if request.body().size_hint().lower() > most as u64 {
        return Err(too_long());
    }
    DefaultBodyLimit::max(most).apply(&mut request);
    Bytes::from_request(request, &())
        .await
        .map(Vec::from)
        .map_err(|rejection| match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => too_long(),
            status => refusal(status, "the request was cut short"),
        })
}

async fn ask(
    State(shared): State<Arc<Shared>>,
    headers: HeaderMap,
    body: Request,
) -> Result<Response, Response> {
    let bytes = read(body, Table::REQUEST_BYTES).await?;
    Ok(match armspan::Request::from_json(&bytes) {
        Ok(change) if change.is_slow_change() => {
            let work = move || {
                let meant = meant_encounter(&shared.store(), &headers);
                let made = meant.and_then(|id| shared.change_by_draft(&id, change));
                answered(&bytes, made)
            };
            blocking(work).await
        }
        Ok(change) if change.is_change() => {
            let work = move |store: &mut Store| {
                let made = meant_encounter(store, &headers).and_then(|_| store.table.ask(change));
                answered(&bytes, made)
            };
            shared.in_turn(work).await
        }
        Ok(question) => {
            let work = move |table: &mut Table| {
                let answer = table.ask(question);
                reply(&bytes, &answer.unwrap_or_else(armspan::Response::from))
            };
            shared.aside(work).await
        }
        Err(error) => {
            let refused = reply(&bytes, &armspan::Response::from(error));
            (StatusCode::BAD_REQUEST, refused).into_response()
        }
    })
}

/// The body is the file, and a header holds the rest of the request as JSON.
async fn import(
    State(shared): State<Arc<Shared>>,
    headers: HeaderMap,
    body: Request,
) -> Result<Response, Response> {
    let json = headers
        .get("armspan-import")
        .map_or(&b"{}"[..], |header| header.as_bytes())
        .to_owned();
    let request = serde_json::from_slice(&json).and_then(|mut keys: serde_json::Map<_, _>| {
        keys.remove("id");
        serde_json::from_value(keys.into())
    });
    let request: ImportRequest = request.map_err(|why| {
        (
            StatusCode::BAD_REQUEST,
            reply(&json, &error(&why.to_string())),
        )
            .into_response()
    })?;
    let file = read(body, Imported::FILE_BYTES).await?;
    if request.preview {
        let work = move |table: &mut Table| match table.import(file, &request, "") {
            Ok((answer, _)) => reply(&json, &armspan::Response::Import(Box::new(answer))),
            Err(error) => reply(&json, &armspan::Response::from(error)),
        };
        return Ok(shared.aside(work).await);
    }
    let work = move |shared: &Shared| {
        let meant = meant_encounter(&shared.store(), &headers);
        let made = meant.and_then(|id| shared.import(&id, file, &request));
        answered(&json, made)
    };
    Ok(shared.when_free(work).await)
}

async fn status(State(shared): State<Arc<Shared>>) -> Response {
    shared.in_turn(|store| as_json(&store.status())).await
}

async fn list(State(shared): State<Arc<Shared>>) -> Response {
    blocking(move || {
        let _folders = shared.folders();
        let named = shared.store().named_files();
        as_json(&listing::all(named))
    })
    .await
}

async fn act(State(shared): State<Arc<Shared>>, body: Request) -> Result<Response, Response> {
    let json = read(body, Table::REQUEST_BYTES).await?;
    let action = serde_json::from_slice(&json)
        .map_err(|error| refusal(StatusCode::BAD_REQUEST, &error.to_string()))?;
    let work = move || {
        let _folders = shared.folders();
        let mut store = shared.store();
        answered(b"", store.act(action).map(|()| store.status()))
    };
    Ok(blocking(work).await)
}

async fn picture(State(shared): State<Arc<Shared>>) -> Response {
    shared
        .in_turn(|store| match store.table.picture() {
            Ok(picture) => {
                let headers = [(header::CONTENT_TYPE, picture.media_type)];
                (headers, picture.bytes).into_response()
            }
            Err(why) => refusal(StatusCode::NOT_FOUND, &why.to_string()),
        })
        .await
}

async fn supply_picture(
    State(shared): State<Arc<Shared>>,
    headers: HeaderMap,
    body: Request,
) -> Result<Response, Response> {
    let bytes = read(body, Imported::FILE_BYTES).await?;
    let work = move |store: &mut Store| {
        let supplied =
            meant_encounter(store, &headers).and_then(|_| store.table.supply_picture(bytes));
        answered(b"", supplied.map(|()| store.status()))
    };
    Ok(shared.in_turn(work).await)
}
