use bytes::BytesMut;
use serde_json::Value;
use std::{net::SocketAddr, time::Duration};
use tokio::{net::UdpSocket, time::timeout};
use turn_server::codec::{
    Decoder,
    crypto::generate_password,
    message::{
        MessageEncoder,
        attributes::*,
        methods::{ALLOCATE_REQUEST, BINDING_REQUEST, BINDING_RESPONSE, CHANNEL_BIND_REQUEST, Method, SEND_INDICATION},
    },
};

const CHANNEL: u16 = 0x4000;

/// A TURN client on UDP, with the credentials of an `ice` push.
pub struct Turn {
    socket: UdpSocket,
    pub nonce: String,
    username: String,
    password: String,
}

impl Turn {
    pub fn address(ice: &Value, transport: &str) -> SocketAddr {
        let urls = ice["urls"].as_array().unwrap().iter().map(|url| url.as_str().unwrap());
        let mut ports =
            urls.filter_map(|url| url.strip_prefix("turn:{host}:")?.strip_suffix(&format!("?transport={transport}")));
        ([127, 0, 0, 1], ports.next().unwrap().parse().unwrap()).into()
    }

    /// Has the relay send its challenge.
    pub async fn greet(ice: &Value) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").await.unwrap();
        socket.connect(Self::address(ice, "udp")).await.unwrap();
        let [username, password] = ["username", "credential"].map(|field| ice[field].as_str().unwrap().to_owned());
        let mut turn = Self { socket, nonce: String::new(), username, password };
        let mut packet = BytesMut::new();
        let mut message = MessageEncoder::new(ALLOCATE_REQUEST, &[1; 12], &mut packet);
        message.append::<RequestedTransport>(RequestedTransport::Udp);
        message.flush(None).unwrap();
        let challenge = turn.exchange(&packet).await.remove(0);
        turn.nonce =
            Decoder::default().decode(&challenge).unwrap().into_message().unwrap().get::<Nonce>().unwrap().into();
        turn
    }

    /// The client, and its relayed address.
    pub async fn allocated(ice: &Value) -> (Self, SocketAddr) {
        let turn = Self::greet(ice).await;
        let address = turn.allocate().await.expect("an allocation");
        (turn, address)
    }

    pub async fn allocate(&self) -> Option<SocketAddr> {
        let reply =
            self.ask(ALLOCATE_REQUEST, |message| message.append::<RequestedTransport>(RequestedTransport::Udp)).await?;
        Decoder::default().decode(&reply).unwrap().into_message()?.get::<XorRelayedAddress>()
    }

    pub async fn bind(&self, peer: SocketAddr) -> bool {
        let attributes = |message: &mut MessageEncoder| {
            message.append::<ChannelNumber>(CHANNEL);
            message.append::<XorPeerAddress>(peer);
        };
        self.ask(CHANNEL_BIND_REQUEST, attributes).await.is_some()
    }

    /// Gives the reply, if it is a success.
    pub async fn ask(&self, method: Method, attributes: impl Fn(&mut MessageEncoder)) -> Option<Vec<u8>> {
        let succeeded = |reply: &Vec<u8>| {
            Decoder::default().decode(reply).unwrap().into_message().unwrap().get::<ErrorCode>().is_none()
        };
        self.reply(method, attributes).await.filter(succeeded)
    }

    pub async fn reply(&self, method: Method, attributes: impl Fn(&mut MessageEncoder)) -> Option<Vec<u8>> {
        let mut packet = BytesMut::new();
        let mut message = MessageEncoder::new(method, &[2; 12], &mut packet);
        attributes(&mut message);
        message.append::<UserName>(&self.username);
        message.append::<Nonce>(&self.nonce);
        message
            .flush(Some(&generate_password(&self.username, &self.password, "codeclash", PasswordAlgorithm::Md5)))
            .unwrap();
        self.exchange(&packet).await.pop()
    }

    /// Sends on the bound channel, padded as browsers do.
    pub async fn send(&self, data: &[u8]) {
        let mut packet = [&CHANNEL.to_be_bytes(), &(data.len() as u16).to_be_bytes(), data].concat();
        packet.resize(packet.len().next_multiple_of(4), 0xAA);
        self.socket.send(&packet).await.unwrap();
    }

    /// Sends with no channel.
    pub async fn indicate(&self, peer: SocketAddr, data: &[u8]) {
        let mut packet = BytesMut::new();
        let mut message = MessageEncoder::new(SEND_INDICATION, &[3; 12], &mut packet);
        message.append::<XorPeerAddress>(peer);
        message.append::<Data>(data);
        message.flush(None).unwrap();
        self.socket.send(&packet).await.unwrap();
    }

    /// The data relayed to it so far.
    pub async fn received(&self) -> Vec<Vec<u8>> {
        let data = |packet: Vec<u8>| match packet[0] >> 6 {
            0 => Decoder::default().decode(&packet).unwrap().into_message().unwrap().get::<Data>().unwrap().to_vec(),
            _ => packet[4..].to_vec(),
        };
        self.exchange(&[]).await.into_iter().map(data).collect()
    }

    /// All that the relay sends up to the answer to `packet`. It works in order, so a binding request
    /// that follows marks the end, and silence needs no waiting for.
    pub async fn exchange(&self, packet: &[u8]) -> Vec<Vec<u8>> {
        let mut marker = BytesMut::new();
        MessageEncoder::new(BINDING_REQUEST, &[9; 12], &mut marker).flush(None).unwrap();
        for packet in [packet, &marker] {
            self.socket.send(packet).await.unwrap();
        }
        let (mut replies, mut buffer) = (Vec::new(), [0; 2_048]);
        loop {
            let length = timeout(Duration::from_secs(20), self.socket.recv(&mut buffer)).await.unwrap().unwrap();
            let is_marker = |message: turn_server::codec::message::Message| {
                message.method() == BINDING_RESPONSE && message.transaction_id() == [9; 12]
            };
            if Decoder::default().decode(&buffer[..length]).unwrap().into_message().is_some_and(is_marker) {
                return replies;
            }
            replies.push(buffer[..length].to_vec());
        }
    }
}
