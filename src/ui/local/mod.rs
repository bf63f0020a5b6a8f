//! Games on the device. A page is the same for every visitor, and reads its game from its address.

mod aid;
mod hand_over;
mod matchup;
mod solo;

use super::{
    live, lobby,
    parts::{self, face},
    preferences, tiles,
};
use crate::{
    client::{
        install,
        local::{Host, Mode},
        page,
    },
    game::Game,
    protocol::Lobby,
};
use leptos::prelude::*;

/// A kind of game's share of the page.
struct Screen {
    class: &'static str,
    tools: Vec<AnyView>,
    main: AnyView,
}

pub fn matchup() -> AnyView {
    page(matchup::screen)
}

pub fn solo() -> AnyView {
    page(solo::screen)
}

fn page(screen: fn(Host) -> Option<Screen>) -> AnyView {
    live::once_hydrated(
        move || open(screen),
        || {
            let children = vec![
                tiles::spinner(),
                parts::paragraph("lead", || "This game runs on your device, once its program has loaded.".to_owned()),
            ];
            parts::page(parts::card("centred", "Setting up".to_owned(), children))
        },
    )
}

fn open(screen: fn(Host) -> Option<Screen>) -> AnyView {
    install::take_up_copy();
    let key = page::parameter("game").unwrap_or_default();
    let game = Game::ALL.into_iter().find(|game| game.key().eq_ignore_ascii_case(&key)).unwrap_or_default();
    let mode = Mode::at(&page::path(), game).unwrap_or(Mode::Solo);
    let (host, is_queued) = (Host::open(mode), mode.game().is_some() && page::parameter("queued").is_some());
    if page::parameter("new").is_some() {
        host.play_again();
    }
    // A reload shows the result again, rather than starting another game.
    page::set_address(&format!("{}{}", mode.path(), if is_queued { "&queued" } else { "" }));
    let Some(Screen { class, mut tools, main }) = screen(host) else { return live::nothing() };
    tools.push(preferences::button());
    parts::frame(class, vec![parts::bar(tools), if is_queued { queue(mode) } else { live::nothing() }], main)
}

/// A ticket is matched only while a page follows it, so leaving the queue is leaving this address.
fn queue(mode: Mode) -> AnyView {
    let (lobby, _) = lobby::stay_in_queue(Lobby::default());
    let strip = move || {
        let words = parts::announcement("log", "", || "Still looking for an opponent…".to_owned());
        let stop = parts::link("", mode.path(), face("", "Stop looking"));
        view! { <aside class="queued" aria-label="Quick match">{words}{stop}</aside> }.into_any()
    };
    live::when(move || lobby.read().ticket.is_some(), strip).into_any()
}
