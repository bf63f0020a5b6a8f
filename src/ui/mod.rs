//! Pages and their parts. They hold no rules, and render alike on the server and in the browser.

mod afterwards;
mod choices;
mod coach;
mod codes;
mod compose;
mod dialog;
mod examples;
#[cfg(feature = "ssr")]
pub mod help;
mod histogram;
mod install;
mod live;
mod lobby;
mod local;
mod matchup;
#[cfg(feature = "ssr")]
pub mod me;
mod menu;
mod offline;
mod parts;
mod party;
mod pegs;
mod preferences;
pub mod problem;
mod puzzle;
mod replay;
mod room;
mod sharing;
mod talk;
mod tiles;

pub use codes::rules_words;
pub use matchup::reason;
pub use parts::{count, guesses, page as plain_page};
pub use replay::verdict_words;

use crate::{
    client::{self, Line, Place, notice, page},
    game::RoomView,
    protocol::{Page, RoomPage},
};
use leptos::prelude::*;
use wasm_split_helpers::wasm_split;

type Draw = fn(Page) -> AnyView;

/// Loads what the page needs, and gives what draws it.
pub async fn load(page: Page) -> impl FnOnce() -> AnyView + Clone + Send {
    let draw = match part(&page) {
        Some("menu") => menu_part().await,
        Some("local") => local_part().await,
        Some("solo") => solo_part().await,
        Some("archive") => archive_part().await,
        Some("party") => party_part().await,
        Some(part) => unreachable!("{part} is no part"),
        None => |page| room(page, matchup::matchup),
    };
    move || {
        live::provide_hydrated();
        provide_context(dialog::Behind::default());
        let (said, is_at_door, is_local) =
            (RwSignal::new(String::new()), is_at_door(&page), matches!(page, Page::Local | Page::Solo));
        page::once_hydrated(move || {
            notice::show_in(said);
            page::reload_when_restored();
            page::ignore_double_submits();
            page::never_lose_focus();
            // The download would compete with the game that is one tap away.
            if !is_at_door {
                client::install::keep_for_offline(is_local);
            }
        });
        vec![draw(page), parts::announcement("alert", "toast", move || said.get())].into_any()
    }
}

fn is_at_door(page: &Page) -> bool {
    let Page::Room(room) = page else { return false };
    match &room.view {
        RoomView::Matchup(view) => view.you.is_none(),
        RoomView::Party(view) => view.head.you.is_none(),
        RoomView::Attempt(_) => false,
    }
}

/// The part of the WASM that a page needs beside the main one, which holds the duels.
pub fn part(page: &Page) -> Option<&'static str> {
    match page {
        Page::Room(room) => matches!(room.view, RoomView::Party(_)).then_some("party"),
        Page::Local => Some("local"),
        Page::Solo => Some("solo"),
        Page::Replay(_) | Page::Puzzle(_) | Page::NewChallenge(_) => Some("archive"),
        Page::Menu { .. } | Page::Queue { .. } | Page::OfflineMenu | Page::Offline => Some("menu"),
    }
}

#[wasm_split(local)]
fn local_part() -> Draw {
    |_| local::matchup()
}

#[wasm_split(solo)]
fn solo_part() -> Draw {
    |_| local::solo()
}

#[wasm_split(menu)]
fn menu_part() -> Draw {
    |page| match page {
        Page::Menu { form, lobby, games, has_quick_match } => menu::menu(form, lobby, games, has_quick_match),
        Page::Queue { game, lobby, now } => lobby::lobby(game, lobby, now),
        Page::OfflineMenu => menu::without_server(),
        Page::Offline => offline::offline(),
        _ => live::nothing(),
    }
}

#[wasm_split(archive)]
fn archive_part() -> Draw {
    |page| match page {
        Page::Replay(replay) => replay::replay(replay.open()),
        Page::Puzzle(puzzle) => puzzle::puzzle(puzzle.open()),
        Page::NewChallenge(form) => puzzle::new::new_challenge(form),
        _ => live::nothing(),
    }
}

#[wasm_split(party)]
fn party_part() -> Draw {
    |page| room(page, party::party)
}

fn room(page: Page, draw: fn(RoomPage, Line) -> AnyView) -> AnyView {
    let Page::Room(mut room) = page else { return live::nothing() };
    let line = Line::new(Place::Server(room.invite.code), std::mem::take(&mut room.people), room.now);
    draw(*room, line)
}

pub fn tab_title(subject: &str) -> String {
    format!("{subject} · Code Clash")
}

/// A name for use inside a sentence, where a right-to-left one would otherwise reorder the words around it.
pub fn isolate(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { format!("\u{2068}{name}\u{2069}") }
}
