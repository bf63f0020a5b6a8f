//! Carries the relay's packets over UDP and TCP.

use super::switch::Switch;
use crate::server::{capacity, identity::network_of};
use bytes::{Bytes, BytesMut};
use parking_lot::Mutex;
use std::{collections::HashMap, io, net::SocketAddr, sync::Arc, time::Duration};
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream, UdpSocket, tcp::OwnedReadHalf},
    sync::mpsc,
    time::sleep,
};
use turn_server::{
    codec::Decoder,
    service::{Transport, session::Identifier},
};

pub const MAX_PACKET_BYTES: usize = 2_048;
/// Audio that has waited behind more than this is too late to matter.
const MAX_UNSENT_PACKETS: usize = 64;
const MAX_CONNECTIONS: usize = 8_192;
const MAX_CONNECTIONS_PER_NETWORK: usize = 512;
const TO_ALLOCATE: Duration = Duration::from_secs(10);

struct Sockets {
    switch: Switch,
    udp: UdpSocket,
    tcp: Mutex<HashMap<SocketAddr, mpsc::Sender<Bytes>>>,
}

pub fn serve(udp: std::net::UdpSocket, tcp: std::net::TcpListener, switch: Switch) -> io::Result<()> {
    udp.set_nonblocking(true)?;
    tcp.set_nonblocking(true)?;
    let sockets = Arc::new(Sockets { switch, udp: UdpSocket::from_std(udp)?, tcp: Mutex::default() });
    tokio::spawn(sockets.clone().accept(TcpListener::from_std(tcp)?));
    tokio::spawn(sockets.read_datagrams());
    Ok(())
}

impl Sockets {
    async fn handle(&self, from: Identifier, packet: &[u8]) {
        let mut out = BytesMut::with_capacity(MAX_PACKET_BYTES);
        let Some(to) = self.switch.route(from, packet, &mut out) else { return };
        // Calls are made to lose packets, so one that cannot be sent is dropped.
        if to.transport == Transport::Udp {
            let _ = self.udp.send_to(&out, to.source).await;
        } else if let Some(connection) = self.tcp.lock().get(&to.source) {
            out.resize(out.len().next_multiple_of(4), 0);
            let _ = connection.try_send(out.freeze());
        }
    }

    async fn read_datagrams(self: Arc<Self>) {
        let mut packet = [0; MAX_PACKET_BYTES];
        loop {
            if let Ok((length, from)) = self.udp.recv_from(&mut packet).await {
                self.handle(self.switch.identify(from, Transport::Udp), &packet[..length]).await;
            }
        }
    }

    async fn accept(self: Arc<Self>, listener: TcpListener) {
        loop {
            let Ok((stream, from)) = listener.accept().await else {
                sleep(Duration::from_millis(100)).await;
                continue;
            };
            let mut open = self.tcp.lock();
            let neighbours = open.keys().filter(|other| network_of(**other) == network_of(from));
            if open.len() < MAX_CONNECTIONS.min(capacity::relay_share())
                && neighbours.count() < MAX_CONNECTIONS_PER_NETWORK
            {
                let (sender, unsent) = mpsc::channel(MAX_UNSENT_PACKETS);
                open.insert(from, sender);
                tokio::spawn(self.clone().converse(stream, from, unsent));
            }
        }
    }

    async fn converse(self: Arc<Self>, stream: TcpStream, from: SocketAddr, mut unsent: mpsc::Receiver<Bytes>) {
        let _ = stream.set_nodelay(true);
        let ((reader, mut writer), id) = (stream.into_split(), self.switch.identify(from, Transport::Tcp));
        let write = async {
            while let Some(packet) = unsent.recv().await
                && writer.write_all(&packet).await.is_ok()
            {}
        };
        let has_no_allocation = async {
            sleep(TO_ALLOCATE).await;
            while self.switch.is_client(id) {
                sleep(TO_ALLOCATE).await;
            }
        };
        tokio::select! {
            () = has_no_allocation => {}
            () = self.read_stream(id, BufReader::with_capacity(MAX_PACKET_BYTES, reader)) => {}
            () = write => {}
        }
        self.tcp.lock().remove(&from);
        self.switch.forget(id);
    }

    async fn read_stream(&self, id: Identifier, mut reader: BufReader<OwnedReadHalf>) {
        let mut buffer = [0; MAX_PACKET_BYTES];
        while let Some(packet) = read_packet(&mut reader, &mut buffer).await {
            self.handle(id, packet).await;
        }
    }
}

/// `None` at the end of the stream, and at a packet that is malformed or too large.
pub async fn read_packet<'a>(
    stream: &mut (impl AsyncRead + Unpin),
    buffer: &'a mut [u8; MAX_PACKET_BYTES],
) -> Option<&'a [u8]> {
    stream.read_exact(&mut buffer[..4]).await.ok()?;
    // Checked first, since turn-server adds to it in 16 bits.
    buffer.get(usize::from(u16::from_be_bytes([buffer[2], buffer[3]])))?;
    let length = Decoder::message_size(buffer, true).ok()?;
    stream.read_exact(buffer.get_mut(4..length)?).await.ok()?;
    Some(&buffer[..length])
}
