//! The embedded TURN relay. It opens no port for an allocation: a relayed address is only a name for
//! one of its own clients, so nothing can be sent anywhere else.

mod bearer;
mod sockets;
mod switch;

pub use bearer::{Bearer, disguise};
pub use sockets::{MAX_PACKET_BYTES, read_packet};
pub use switch::Switch;
pub use turn_server::service::Transport;

use super::{Clock, lan};
use std::{
    io,
    net::{IpAddr, SocketAddr},
};

/// Gives each transport's name and port. If the port is taken, any free one is better than none.
pub fn start((host, port): (&str, u16), secret: &str, clock: Clock) -> io::Result<[(&'static str, u16); 2]> {
    let udp = std::net::UdpSocket::bind((host, port)).or_else(|_| std::net::UdpSocket::bind((host, 0)))?;
    let tcp = std::net::TcpListener::bind((host, port)).or_else(|_| std::net::TcpListener::bind((host, 0)))?;
    let (listening, ports) =
        (udp.local_addr()?, [("udp", udp.local_addr()?.port()), ("tcp", tcp.local_addr()?.port())]);
    if port != 0 && ports.iter().any(|(_, bound)| *bound != port) {
        let [(_, udp), (_, tcp)] = ports;
        tracing::warn!(
            "port {port} is taken, so the voice relay is on UDP {udp} and TCP {tcp}. Pick one with --relay-port"
        );
    }
    let named = SocketAddr::new(name_for(listening.ip()), listening.port());
    sockets::serve(udp, tcp, Switch::new(named, secret, clock))?;
    Ok(ports)
}

/// Browsers ignore a candidate at the unspecified address, and some one on loopback.
fn name_for(listening: IpAddr) -> IpAddr {
    match listening.is_unspecified() {
        true => lan::addresses().first().map_or([127, 0, 0, 1].into(), |(_, address)| (*address).into()),
        false => listening,
    }
}
