//! Puts pages, API and server together.

use crate::{
    api, pages,
    server::{Server, assets, guard},
};
use axum::{
    Router, middleware,
    routing::{get, post},
    serve::ListenerExt,
};
use std::{io, net::SocketAddr, sync::Arc};
use tokio::net::TcpListener;
use tower_http::compression::CompressionLayer;

pub async fn serve(listener: TcpListener, server: Arc<Server>) -> io::Result<()> {
    // Leptos starts its executor only for those who use its router. The one error is that it runs already.
    let _ = any_spawner::Executor::init_tokio();
    // Only a socket that is already gone refuses this.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    axum::serve(listener, router(server).into_make_service_with_connect_info::<SocketAddr>()).await
}

fn router(server: Arc<Server>) -> Router {
    let api = Router::new()
        .route(api::SOCKET, get(api::socket::upgrade))
        .route("/api/{name}", post(api::handle))
        .route_layer(middleware::from_fn_with_state(server.clone(), guard::check_origin));
    pages::routes()
        .layer(CompressionLayer::new())
        .merge(api)
        .route("/pkg/{build}/{name}", get(assets::serve))
        .layer(middleware::map_response(guard::add_headers))
        .with_state(server)
}
