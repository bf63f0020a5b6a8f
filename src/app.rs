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
use tls_listener::TlsListener;
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tower_http::compression::CompressionLayer;

pub async fn serve(listener: TcpListener, tls: Option<TlsAcceptor>, server: Arc<Server>) -> io::Result<()> {
    // Leptos starts its executor only for those who use its router. The one error is that it runs already.
    let _ = any_spawner::Executor::init_tokio();
    let service = router(server).into_make_service_with_connect_info::<SocketAddr>();
    // Only a socket that is already gone refuses this.
    let send_at_once = |stream: &TcpStream| drop(stream.set_nodelay(true));
    match tls {
        None => axum::serve(listener.tap_io(move |stream| send_at_once(stream)), service).await,
        Some(tls) => {
            let listener = TlsListener::new(tls, listener).tap_io(move |stream| send_at_once(stream.get_ref().0));
            axum::serve(listener, service).await
        }
    }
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
