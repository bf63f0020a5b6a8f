//! How a request reaches a server function, and what the function finds there.

use crate::{
    protocol::{MAX_MESSAGE_BYTES, Refusal},
    server::{Caller, Server},
};
use axum::{
    body::to_bytes,
    extract::{Request, State},
    http::{StatusCode, request::Parts},
    response::{IntoResponse, Response},
};
use leptos::{prelude::*, server_fn::error::SERVER_FN_ERROR_HEADER};
use std::sync::Arc;

/// Serves `/api/{name}`.
pub async fn handle(State(server): State<Arc<Server>>, request: Request) -> Response {
    let (parts, body) = request.into_parts();
    let Ok(body) = tokio::time::timeout(server.options.patience(), to_bytes(body, MAX_MESSAGE_BYTES)).await else {
        return StatusCode::REQUEST_TIMEOUT.into_response();
    };
    let Ok(body) = body else {
        server.metrics.refuse(Refusal::TooLarge);
        return (StatusCode::PAYLOAD_TOO_LARGE, Refusal::TooLarge.to_string()).into_response();
    };
    let request = Request::from_parts(parts, body.into());
    let provide = move || provide_context(server.clone());
    let mut response = leptos_axum::handle_server_fns_with_context(provide, request).await.into_response();
    // Leptos answers every error with a 500, but a refusal is no fault of the server's.
    if response.status().is_server_error() && response.headers().contains_key(SERVER_FN_ERROR_HEADER) {
        *response.status_mut() = StatusCode::BAD_REQUEST;
    }
    response
}

pub fn current() -> Result<(Arc<Server>, Caller), Refusal> {
    Ok((expect_context(), Caller::of(&expect_context::<Parts>())?))
}

/// Runs `work` to its end even if the browser hangs up, so that no change is left half told.
pub async fn to_completion<T: Send + 'static, F: Future<Output = Result<T, Refusal>> + Send + 'static>(
    work: impl FnOnce(Arc<Server>, Caller) -> F,
) -> Result<T, Refusal> {
    let (server, caller) = current()?;
    let done = tokio::spawn(work(server.clone(), caller)).await.map_err(|_| Refusal::Unavailable)?;
    done.inspect_err(|refusal| server.metrics.refuse(*refusal))
}
