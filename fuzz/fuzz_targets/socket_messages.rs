//! Each line is a message. Those that parse go to a duel and a party, which must take them without a panic.
#![no_main]

use codeclash::{
    game::{Command, Game, Matchup, Moment, Room, Seat, Settings, Timestamp, party},
    protocol::{Ask, Say, ToServer},
    server::without_addresses,
};
use rand::{SeedableRng, rngs::StdRng};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut commands = vec![Command::Join { doubled: false }; 2];
    for message in text.lines().filter_map(|line| serde_json::from_str::<ToServer>(line).ok()) {
        assert_eq!(serde_json::from_str(&serde_json::to_string(&message).unwrap()).ok().as_ref(), Some(&message));
        let ToServer::Request(request) = message else { continue };
        // The server lets through only a seat that the sender holds.
        match request.ask {
            Ask::Play(seat, play) if Seat::BOTH.contains(&seat) => commands.push(Command::Play(seat, play)),
            Ask::Party(seat, play) => commands.push(Command::Party { seat, play, unattended_since: None }),
            Ask::Say(_, Say::Signal(signal)) => drop(without_addresses(&signal.sdp)),
            _ => {}
        }
    }
    let party = party::Party::open(party::Settings::default()).unwrap();
    for opened in [Matchup::open(Settings::among_friends(Game::Duel)), party] {
        let (mut room, mut rng) = (Room::replay([(Moment::default(), &opened)]).unwrap(), StdRng::seed_from_u64(0));
        for (seq, command) in (1..).zip(&commands) {
            let events = room.decide(command, Timestamp(0), &mut rng).unwrap_or_default();
            events.iter().for_each(|event| room.apply(Moment { at: Timestamp(0), seq }, event));
            room.change(Some(Seat::GUEST), Some(seq - 1), &events);
            room.record();
        }
    }
});
