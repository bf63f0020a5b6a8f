//! That's me: asking for an absent seat, and answering whoever asks.

use super::name;
use crate::{
    client::Line,
    game::Seat,
    protocol::{Ask, Claim},
    ui::{
        live,
        parts::{self, face},
    },
};
use leptos::prelude::*;

/// A seat and its holder, with the button to ask for it while they are away.
pub fn seat_row(line: Line, seat: Seat, can_change_hands: bool) -> AnyView {
    let is_asking = move || line.people.read().claim.is_some_and(|claim| claim.yours && claim.seat == seat);
    let presence = move || match (is_asking(), line.person(seat).is_online()) {
        (true, _) => "Waiting to be let in…".to_owned(),
        (false, true) => "Online".to_owned(),
        (false, false) => "Away".to_owned(),
    };
    let ask =
        move || parts::button("button primary", face("", "That's me"), is_asking, move || line.ask(Ask::Claim(seat)));
    let who = vec![parts::paragraph("name", move || name(line, seat)), parts::paragraph("detail", presence)];
    let ask = live::when(move || can_change_hands && !line.person(seat).is_online(), ask);
    parts::group("seat", vec![parts::group("", who), ask.into_any()])
}

/// Asks whether a newcomer really is an absent player, if the viewer `decides` on that seat.
pub fn prompt(line: Line, decides: Box<dyn Fn(Seat) -> bool + Send + Sync>) -> AnyView {
    let claim = move || line.people.read().claim.filter(|claim| decides(claim.seat));
    let prompt = move |Claim { id, seat, .. }| {
        let answer = |class, words, admit| {
            parts::button(class, face("", words), || false, move || line.ask(Ask::Answer { claim: id, admit }))
        };
        let question =
            move || format!("Someone in another browser says they are {}. Give them the seat?", name(line, seat));
        let answers = vec![answer("button primary", "Let them in", true), answer("button", "No", false)];
        parts::group("card claim", vec![parts::announcement("alert", "", question), parts::group("pair", answers)])
    };
    live::keyed(claim, move |claim| claim.map_or_else(live::nothing, prompt)).into_any()
}
