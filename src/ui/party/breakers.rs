//! Everyone's progress, best first.

use super::card::{self, Look};
use crate::{
    client::{PartySession, pace},
    game::{Seat, party::Phase},
    ui::{live, parts, pegs},
};
use leptos::prelude::*;
use std::rc::Rc;

/// `beside` is the seat whose own guesses have a pane of their own.
pub fn breakers(party: PartySession, beside: Option<Seat>) -> AnyView {
    let peeking = RwSignal::new(false);
    let knows_code = move || matches!(party.phase(), Phase::Racing { .. }) && party.head().secret.is_some();
    let crowd = Memo::new(move |_| party.standings().len());
    let look = Memo::new(move |_| Look {
        rows: match (crowd.get(), beside) {
            (..=2, _) | (..=8, None) => 8,
            (..=4, _) | (..=30, None) => 3,
            _ => 1,
        },
        size: match crowd.get() {
            ..=3 => "few",
            4..=12 => "several",
            13..=50 => "many",
            _ => "throng",
        },
        pegs: !knows_code() || peeking.get(),
    });
    let heading = move || match party.phase() {
        Phase::Over(_) => "Standings".to_owned(),
        _ if beside.is_some() => "The others".to_owned(),
        _ => parts::count(crowd.get(), "breaker", "breakers"),
    };
    let peek = move || {
        peeking.set(false);
        let secret = live::keyed(
            move || party.head().secret.filter(|_| peeking.get()),
            |code| code.map_or_else(live::nothing, pegs::code),
        );
        vec![secret.into_any(), parts::toggle("secret", parts::face("eye", "Show code and pegs"), peeking)].into_any()
    };
    let cards = cards(party, beside, look);
    vec![
        parts::group("pane-head", vec![parts::subheading(heading), live::when(knows_code, peek).into_any()]),
        parts::scroller("roll", "Breakers".to_owned(), vec![parts::list("breakers", "Breakers", cards)]),
    ]
    .into_any()
}

fn cards(party: PartySession, beside: Option<Seat>, look: Memo<Look>) -> AnyView {
    // Guesses reshuffle the list once a second at most, so that it can be read.
    let second = Memo::new(move |_| party.line.clock.now().0 / 1_000);
    let order = Memo::new(move |_| {
        second.read();
        party.standings().into_iter().filter(|seat| Some(*seat) != beside).map(Seat::index).collect::<Vec<_>>()
    });
    // Leptos would move every card that an overtaker passes, so it only adds and removes them.
    let by_arrival = Memo::new(move |before: Option<&Vec<usize>>| {
        let (before, now) = (before.map_or(&[][..], Vec::as_slice), order.read());
        let stayed = before.iter().filter(|seat| now.contains(seat));
        stayed.chain(now.iter().filter(|seat| !before.contains(seat))).copied().collect()
    });
    let ids = move || order.read().iter().map(|seat| card::id(Seat(*seat as u16))).collect::<Vec<_>>();
    pace::when_changed(Box::new(move || order.track()), Rc::new(move || pace::arrange(&ids())));
    live::list(move || by_arrival.get(), move |seat| card::card(party, Seat(seat as u16), look))
}
