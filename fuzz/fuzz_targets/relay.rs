//! A stream from someone with no credentials is cut into packets, none of which gets to anybody else.
#![no_main]

use bytes::BytesMut;
use codeclash::server::{
    Clock,
    relay::{MAX_PACKET_BYTES, Switch, Transport, read_packet},
};
use futures::FutureExt;
use std::sync::LazyLock;

static SWITCH: LazyLock<Switch> = LazyLock::new(|| Switch::new(([192, 0, 2, 1], 3478).into(), "key", Clock::system()));

libfuzzer_sys::fuzz_target!(|datagram: &[u8]| {
    let route = |transport, packet: &[u8]| {
        let from = SWITCH.identify(([192, 0, 2, 2], 5000).into(), transport);
        assert!(SWITCH.route(from, packet, &mut BytesMut::new()).is_none_or(|to| to == from));
        assert!(!SWITCH.is_client(from));
    };
    route(Transport::Udp, datagram);
    let (mut stream, mut buffer) = (datagram, [0; MAX_PACKET_BYTES]);
    while let Some(packet) = read_packet(&mut stream, &mut buffer).now_or_never().flatten() {
        route(Transport::Tcp, packet);
    }
});
