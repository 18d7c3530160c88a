//! Keeps other web sites away from the user's encounter.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;

use super::routes::refusal;

const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

/// A foreign `Host` is a name that was pointed at this machine, and a foreign `Origin` is another site's script.
pub async fn own_page_only(State(port): State<u16>, request: Request, next: Next) -> Response {
    let is_own = |scheme: &str, value: &HeaderValue| {
        let port = if port == 80 {
            String::new()
        } else {
            format!(":{port}")
        };
        ["127.0.0.1", "localhost"].iter().any(|host| {
            value
                .as_bytes()
                .eq_ignore_ascii_case(format!("{scheme}{host}{port}").as_bytes())
        })
    };
    let headers = request.headers();
    if !headers
        .get(header::HOST)
        .is_some_and(|host| is_own("", host))
    {
        return refusal(
            StatusCode::FORBIDDEN,
            "the Host is not this machine's loopback address",
        );
    }
    if !headers
        .get_all(header::ORIGIN)
        .iter()
        .all(|origin| is_own("http://", origin))
    {
        return refusal(StatusCode::FORBIDDEN, "the Origin is another site");
    }
    let mut response = next.run(request).await;
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}
