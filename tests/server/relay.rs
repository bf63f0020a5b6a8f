use crate::support::*;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpStream, UdpSocket},
};
use turn_server::codec::message::{
    attributes::XorPeerAddress,
    methods::{CREATE_PERMISSION_REQUEST, REFRESH_REQUEST},
};

/// Credentials for both players of a new room.
async fn passes(server: &TestServer) -> [Value; 2] {
    let mut party = Party::gather(server, 1).await;
    [party.join_voice(0).await, party.join_voice(1).await]
}

#[tokio::test]
async fn data_crosses_exactly_as_sent_whether_one_end_has_bound_a_channel_or_both() {
    let server = TestServer::start().await;
    let [one, other] = passes(&server).await;
    let ((ada, adas), (bob, bobs)) = (Turn::allocated(&one).await, Turn::allocated(&other).await);

    assert!(ada.bind(bobs).await);
    ada.send(b"hello").await;
    assert_eq!(bob.received().await, [b"hello"]);
    assert!(bob.bind(adas).await);
    bob.send(b"hi").await;
    assert_eq!(ada.received().await, [b"hi"]);
}

#[tokio::test]
async fn a_permission_for_the_relays_own_address_holds_for_every_port() {
    let server = TestServer::start().await;
    let [one, other] = passes(&server).await;
    let ((ada, _), (bob, bobs)) = (Turn::allocated(&one).await, Turn::allocated(&other).await);
    let no_client = std::net::SocketAddr::new(bobs.ip(), 9);

    let granted = ada.ask(CREATE_PERMISSION_REQUEST, |message| message.append::<XorPeerAddress>(no_client)).await;
    ada.indicate(bobs, b"hello").await;

    assert!(granted.is_some());
    assert_eq!(bob.received().await, [b"hello"]);
}

#[tokio::test]
async fn nothing_is_relayed_to_another_room_or_to_anyone_who_is_no_client() {
    let server = TestServer::start().await;
    let ([one, _], [other, _]) = (passes(&server).await, passes(&server).await);
    let ((ada, adas), (eve, _)) = (Turn::allocated(&one).await, Turn::allocated(&other).await);
    let bystander = UdpSocket::bind("127.0.0.1:0").await.unwrap();

    assert!(!eve.bind(bystander.local_addr().unwrap()).await);
    eve.bind(adas).await;
    eve.send(b"psst").await;
    for peer in [adas, bystander.local_addr().unwrap()] {
        eve.indicate(peer, b"psst").await;
    }

    assert!(ada.received().await.is_empty());
    assert!(bystander.try_recv(&mut [0; 64]).is_err());
}

#[tokio::test]
async fn wrong_altered_and_expired_credentials_get_no_allocation_but_a_call_outlasts_its_own() {
    let server = TestServer::start().await;
    let [pass, _] = passes(&server).await;
    let (ada, _) = Turn::allocated(&pass).await;
    for (field, wrong) in [("credential", "guess"), ("username", "99999999:1:1"), ("username", "ada")] {
        let mut forged = pass.clone();
        forged[field] = json!(wrong);
        assert_eq!(Turn::greet(&forged).await.allocate().await, None, "{wrong}");
    }
    let mut unchallenged = Turn::greet(&pass).await;
    unchallenged.nonce = "made up".into();
    assert_eq!(unchallenged.allocate().await, None);

    server.jump(299);
    assert!(Turn::greet(&pass).await.allocate().await.is_some());
    server.jump(1);
    assert_eq!(Turn::greet(&pass).await.allocate().await, None);
    assert!(ada.ask(REFRESH_REQUEST, |_| ()).await.is_some());
}

#[tokio::test]
async fn a_player_can_send_only_so_much_and_hold_only_so_many_allocations() {
    let server = TestServer::start().await;
    let [one, other] = passes(&server).await;
    let ((ada, _), (bob, bobs)) = (Turn::allocated(&one).await, Turn::allocated(&other).await);
    ada.bind(bobs).await;

    let mut relayed = 0;
    for _ in 0..300 {
        ada.send(&[7; 996]).await;
        relayed += bob.received().await.len();
    }
    assert_eq!(relayed, 199);

    server.jump(2);
    let mut others = Vec::new();
    for _ in 0..64 {
        others.push(Turn::allocated(&one).await.0);
    }
    assert!(!ada.bind(bobs).await, "the idlest has made way");
    assert!(others[0].bind(bobs).await);
}

#[tokio::test]
async fn malformed_packets_are_harmless() {
    let server = TestServer::start().await;
    let [one, other] = passes(&server).await;
    let ((ada, _), (bob, bobs)) = (Turn::allocated(&one).await, Turn::allocated(&other).await);
    let (stranger, mut rng) = (Turn::greet(&one).await, StdRng::seed_from_u64(1));

    for round in 0..2_000 {
        let mut packet: Vec<u8> = (0..rng.random_range(0..80)).map(|_| rng.random_range(0..40)).collect();
        if packet.len() >= 20 && round % 4 != 0 {
            let length = packet.len() as u8 - 20;
            packet[..8].copy_from_slice(&[0, [3, 4, 8, 9, 0x16][round % 5], 0, length, 0x21, 0x12, 0xA4, 0x42]);
            packet.iter_mut().skip(20).step_by(2).for_each(|byte| *byte = 0);
        }
        if round % 2 == 0 { &stranger } else { &ada }.exchange(&packet).await;
        server.jump(i64::from(round % 100 == 0));
    }
    let mut stream = TcpStream::connect(Turn::address(&one, "tcp")).await.unwrap();
    stream.write_all(&[0, 3, 0xFF, 0xFF]).await.unwrap();
    assert_eq!(stream.read(&mut [0; 8]).await.unwrap(), 0);

    assert!(ada.bind(bobs).await);
    ada.send(b"still here").await;
    assert_eq!(bob.received().await, [b"still here"]);
}

#[tokio::test]
async fn the_game_starts_with_a_relay_elsewhere_if_its_port_is_taken() {
    let taken = UdpSocket::bind("127.0.0.1:0").await.unwrap();
    let port = taken.local_addr().unwrap().port();
    let server = TestServer::with(&["--relay-port", &port.to_string()]).await;

    let [pass, _] = passes(&server).await;

    assert_ne!(Turn::address(&pass, "udp").port(), port);
    assert!(Turn::greet(&pass).await.allocate().await.is_some());
}

#[tokio::test]
async fn a_foreign_peer_is_refused_with_the_one_code_that_firefox_survives() {
    let server = TestServer::start().await;
    let (ada, _) = Turn::allocated(&passes(&server).await[0]).await;
    let elsewhere = ([127, 0, 0, 2], 5_000).into();

    let reply = ada.reply(CREATE_PERMISSION_REQUEST, |message| message.append::<XorPeerAddress>(elsewhere)).await;

    assert_eq!(reply.unwrap()[26..28], [4, 3]);
}
