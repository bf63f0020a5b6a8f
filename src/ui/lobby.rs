//! Waiting for a stranger.

use super::{
    live,
    parts::{self, face},
    tiles,
};
use crate::{
    api::action,
    client::{Connection, RoomClock, local::Mode, page, remote},
    game::{Game, Seat, Timestamp},
    protocol::{Lobby, Topic},
};
use leptos::prelude::*;
use std::time::Duration;

/// How long a player waits among others before the computer is offered.
const PATIENCE: Duration = Duration::from_secs(10);

/// Keeps the player's place in the queue, and takes them to their game once there is one.
pub fn stay_in_queue(lobby: Lobby) -> (RwSignal<Lobby>, RwSignal<Connection>) {
    let (lobby, connection) = remote::follow_lobby(Topic::Queue, lobby);
    page::effect(move || {
        if let Some(code) = lobby.read().ticket.and_then(|ticket| ticket.matched) {
            page::replace(&code.path(Seat::HOST));
        }
    });
    (lobby, connection)
}

pub fn lobby(game: Game, lobby: Lobby, now: Timestamp) -> AnyView {
    let ((lobby, connection), clock) = (stay_in_queue(lobby), RoomClock::new(now));
    let card = live::keyed(
        move || lobby.read().ticket.map(|ticket| ticket.game),
        move |queued| queued.map_or_else(|| stopped(game), |game| searching(game, lobby, clock)),
    );
    parts::frame(
        "page",
        vec![
            parts::bar(vec![parts::group("spacer", Vec::new()), super::preferences::button()]),
            parts::connection_notice(connection),
        ],
        card.into_any(),
    )
}

pub fn headcount(lobby: RwSignal<Lobby>) -> AnyView {
    parts::paragraph("headcount", move || parts::count(lobby.read().online as usize, "player online", "players online"))
}

fn searching(game: Game, lobby: RwSignal<Lobby>, clock: RoomClock) -> AnyView {
    let waited = live::text(move || {
        parts::minutes(lobby.read().ticket.map_or(0, |ticket| clock.now().since(ticket.since).as_secs()))
    });
    let other_game = move || lobby.read().wanted.iter().copied().find(|wanted| *wanted != game);
    let offer = |other: Game| {
        let words = parts::paragraph("", move || format!("Someone is waiting for {}.", other.title()));
        parts::group("offer", vec![words, search(other, "Switch and play")])
    };
    let is_quiet = move || {
        let Lobby { online, ticket, .. } = *lobby.read();
        let has_waited = ticket.is_some_and(|ticket| clock.now().since(ticket.since) >= PATIENCE);
        online <= 1 || has_waited
    };
    let computer = move || {
        let address = format!("{}&new&queued", Mode::Computer(game).path());
        let words = parts::paragraph("", || "Keep your place, and play now.".to_owned());
        parts::group("offer", vec![words, parts::link("button primary", address, face("chip", "Play the computer"))])
    };
    let children = vec![
        tiles::spinner(),
        parts::announcement("status", "lead", || "Looking for an opponent…".to_owned()),
        view! { <p class="waited" role="timer" aria-label="Time waited">{waited}</p> }.into_any(),
        headcount(lobby),
        live::keyed(other_game, move |other| other.map_or_else(live::nothing, offer)).into_any(),
        live::when(is_quiet, computer).into_any(),
        parts::post_button(action::CANCEL_MATCH, ("", String::new()), "button", face("", "Cancel")),
    ];
    parts::card("centred", format!("Quick match: {}", game.title()), children)
}

fn stopped(game: Game) -> AnyView {
    let why = || "It was cancelled in another tab, or this page was away for too long.".to_owned();
    let children =
        vec![parts::announcement("alert", "lead", why), search(game, "Search again"), super::problem::menu_link()];
    parts::card("centred", "The search has stopped".to_owned(), children)
}

fn search(game: Game, words: &'static str) -> AnyView {
    parts::post_button(action::SEARCH_AGAIN, ("game", game.key().to_owned()), "button primary", face("bolt", words))
}
