//! Accepting connections, and cutting off those that are idle, slow or one too many.

use crate::{
    protocol::{MAX_MESSAGE_BYTES, Refusal},
    server::{Server, identity::network_of},
};
use axum::{
    Router,
    body::{Body, to_bytes},
    extract::ConnectInfo,
    http::{HeaderMap, HeaderName, StatusCode, header::RETRY_AFTER},
    response::IntoResponse,
    serve::Listener,
};
use hyper::{
    Request,
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use socket2::{Domain, SockRef, Socket, Type};
use std::{
    convert::Infallible,
    io,
    net::{IpAddr, SocketAddr},
    pin::pin,
    sync::Arc,
    time::Duration,
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::timeout,
};

/// Everyone comes back at once after a restart. The system cuts this to its own limit.
const BACKLOG: i32 = 65_535;
/// Connections being told that the server is full. Past this, they are just closed.
static TURNING_AWAY: Semaphore = Semaphore::const_new(32);

/// `::` takes IPv4 too.
pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // On Windows this would let a second server take the same port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

/// Only a socket that is already gone refuses any of this.
pub fn tune(stream: &TcpStream, patience: Duration) {
    let socket = SockRef::from(stream);
    let _ = socket.set_tcp_nodelay(true);
    cfg_select! {
        // For a client that takes nothing of what it is sent.
        target_os = "linux" => { _ = socket.set_tcp_user_timeout(Some(patience)); }
        _ => { _ = patience; }
    }
}

/// Until the server closes.
pub async fn accept(mut listener: impl Listener<Addr = SocketAddr>, router: Router, server: Arc<Server>) {
    let mut closed = pin!(server.closed());
    loop {
        let (io, peer) = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut closed => return,
        };
        let Some(slot) = server.capacity.accept(network_of(peer)) else {
            server.metrics.refuse(Refusal::ServerFull);
            if let Ok(permit) = TURNING_AWAY.try_acquire() {
                tokio::spawn(async move { (timeout(Duration::from_secs(5), turn_away(io)).await, permit) });
            }
            continue;
        };
        let (service, server) = (TowerToHyperService::new(router.clone()), server.clone());
        tokio::spawn(async move {
            let header = server.options.client_ip_header.clone();
            let service = service_fn(move |mut request: Request<Incoming>| {
                let client = header.as_ref().and_then(|header| client_address(request.headers(), header));
                request.extensions_mut().insert(ConnectInfo(client.map_or(peer, |client| SocketAddr::new(client, 0))));
                service.call(request)
            });
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(server.options.patience());
            let mut connection = pin!(http.serve_connection(TokioIo::new(io), service).with_upgrades());
            // A connection that fails is its client's affair.
            tokio::select! {
                _ = &mut connection => {}
                () = server.closed() => {
                    connection.as_mut().graceful_shutdown();
                    let _ = connection.await;
                }
            }
            drop(slot);
        });
    }
}

/// Waits for the request, since a client takes an answer that comes before it for a broken connection.
async fn turn_away(io: impl AsyncRead + AsyncWrite + Unpin) -> hyper::Result<()> {
    let full = service_fn(|request: Request<Incoming>| async {
        // Closing on an unread body would reset the connection, and take the answer with it.
        let _ = to_bytes(Body::new(request.into_body()), MAX_MESSAGE_BYTES).await;
        let answer = (StatusCode::SERVICE_UNAVAILABLE, [(RETRY_AFTER, "10")], Refusal::ServerFull.to_string());
        Ok::<_, Infallible>(answer.into_response())
    });
    http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(io), full).await
}

/// The last entry, which is the proxy's own. A repeated header may be the client's, so it counts as none.
fn client_address(headers: &HeaderMap, name: &HeaderName) -> Option<IpAddr> {
    let [only] = Vec::from_iter(headers.get_all(name))[..] else { return None };
    only.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_proxy_wrote_is_believed() {
        let name = HeaderName::from_static("x-forwarded-for");
        let read = |values: &[&str]| {
            let headers = values.iter().map(|value| (name.clone(), value.parse().unwrap())).collect();
            client_address(&headers, &name).map(|address| address.to_string())
        };
        assert_eq!(read(&["198.51.100.9, 192.0.2.1"]).as_deref(), Some("192.0.2.1"));
        assert_eq!(read(&["2001:db8::1"]).as_deref(), Some("2001:db8::1"));
        assert_eq!([read(&["192.0.2.1", "192.0.2.2"]), read(&["unknown"]), read(&[])], [None, None, None]);
    }
}
