//! What any finished game offers: its review, its replay, and a challenge on its code.

use super::{
    coach::{self, Breaker},
    live,
    parts::{self, face},
};
use crate::{
    api::action,
    client::Place,
    game::{Code, Rules},
    protocol,
    solver::Clue,
};
use leptos::prelude::*;

pub fn afterwards(rules: Rules, breakers: Vec<Breaker>, replay: Option<String>, challenge: AnyView) -> AnyView {
    let replay = replay.map_or_else(live::nothing, |path| parts::link("button quiet", path, face("play", "Replay")));
    parts::group("afterwards", vec![coach::button(rules, breakers), replay, challenge])
}

/// It leads one of its players on to the replay. A game on the device has none.
pub fn replay_path(place: Place, game: u32) -> Option<String> {
    if let Place::Server(room) = place { Some(format!("/r/{room}/games/{game}")) } else { None }
}

/// For whoever made `clues` against `code`.
pub fn beat_my_score(rules: Rules, code: Option<Code>, clues: &[Clue]) -> AnyView {
    let Some(code) = code else { return live::nothing() };
    let to_beat = if clues.last().is_some_and(|last| last.guess == code) { clues.len() } else { 0 };
    let dare = ("dare", protocol::dare(rules, code, to_beat));
    parts::post_button(action::CREATE_CHALLENGE, dare, "button quiet", face("target", "Beat my score"))
}
