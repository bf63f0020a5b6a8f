//! What every request must pass, and the headers every response carries.

use super::Server;
use crate::protocol::Refusal;
use axum::{
    extract::{Request, State},
    http::{
        HeaderMap, HeaderValue, StatusCode,
        header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS},
    },
    middleware::Next,
    response::{IntoResponse, Response},
};
use std::sync::Arc;

/// A page's policy. Only scripts of this server and the inline loader with this nonce run.
pub fn page_policy(nonce: &str) -> String {
    format!(
        "default-src 'none'; script-src 'self' 'nonce-{nonce}' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; \
         font-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self'; \
         form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    )
}

/// Refuses what another site makes a browser send. Programs send no Origin, and have no cookie but their own.
pub async fn check_origin(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    if is_own_origin(request.headers(), server.options.public_url.as_deref()) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, Refusal::ForeignOrigin.to_string()).into_response()
    }
}

fn is_own_origin(headers: &HeaderMap, public_url: Option<&str>) -> bool {
    let Some(origin) = headers.get(ORIGIN) else { return true };
    let authority = origin.to_str().ok().and_then(|origin| origin.split_once("://")).map(|(_, authority)| authority);
    public_url.is_some_and(|url| origin == url) || authority.zip(headers.get(HOST)).is_some_and(|(from, to)| to == from)
}

/// Strict defaults, for responses that do not set their own.
pub async fn add_headers(mut response: Response) -> Response {
    for (name, value) in [
        (CACHE_CONTROL, "no-store"),
        (CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'"),
        (REFERRER_POLICY, "same-origin"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
