//! Puts pages, API and server together.

use crate::{
    api, connections, pages,
    server::{Server, assets, guard},
};
use axum::{
    Router,
    http::header::CONTENT_TYPE,
    middleware,
    routing::{get, post},
    serve::ListenerExt,
};
use std::{io, sync::Arc};
use tls_listener::TlsListener;
use tokio::net::TcpListener;
use tokio_rustls::TlsAcceptor;
use tower_http::compression::CompressionLayer;

/// Until the server closes.
pub async fn serve(listener: TcpListener, tls: Option<TlsAcceptor>, server: Arc<Server>) {
    // Leptos starts its executor only for those who use its router. The one error is that it runs already.
    let _ = any_spawner::Executor::init_tokio();
    let (router, patience) = (router(server.clone()), server.options.patience());
    match tls {
        None => {
            connections::accept(listener.tap_io(move |stream| connections::tune(stream, patience)), router, server)
                .await
        }
        Some(tls) => {
            let listener =
                TlsListener::new(tls, listener).tap_io(move |stream| connections::tune(stream.get_ref().0, patience));
            connections::accept(listener, router, server).await;
        }
    }
}

pub async fn serve_metrics(listener: TcpListener, server: Arc<Server>) -> io::Result<()> {
    let report = move || {
        std::future::ready((
            [(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")],
            server.report(),
        ))
    };
    axum::serve(listener, Router::new().route("/metrics", get(report))).await
}

fn router(server: Arc<Server>) -> Router {
    let api = Router::new()
        .route(api::SOCKET, get(api::socket::upgrade))
        .route("/api/{name}", post(api::handle))
        .route_layer(middleware::from_fn_with_state(server.clone(), guard::check_origin));
    pages::routes()
        .layer(CompressionLayer::new())
        .merge(api)
        .route("/app/{name}", get(assets::serve_app_picture))
        .layer(middleware::map_response(guard::add_headers))
        // A page loads some thirty of these, none of which is a document, so they go without those headers.
        .route("/pkg/{build}/{name}", get(assets::serve))
        .with_state(server)
}
