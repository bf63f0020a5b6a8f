//! Pages and their parts. They hold no rules, and render alike on the server and in the browser.

mod choices;
mod compose;
mod dialog;
mod examples;
#[cfg(feature = "ssr")]
pub mod help;
mod live;
mod lobby;
mod matchup;
mod menu;
mod parts;
mod party;
mod pegs;
mod preferences;
pub mod problem;
mod room;
mod talk;
mod tiles;

use crate::{
    client::{Line, page},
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
        Some(_) => party_part().await,
        None => |page| room(page, matchup::matchup),
    };
    move || {
        live::provide_hydrated();
        page::once_hydrated(|| {
            page::reload_when_restored();
            page::ignore_double_submits();
        });
        draw(page)
    }
}

/// The part of the WASM that a page needs beside the main one, which holds the duels.
pub fn part(page: &Page) -> Option<&'static str> {
    let Page::Room(room) = page else { return Some("menu") };
    matches!(room.view, RoomView::Party(_)).then_some("party")
}

#[wasm_split(menu)]
fn menu_part() -> Draw {
    |page| match page {
        Page::Menu { form, lobby, games } => menu::menu(form, lobby, games),
        Page::Queue { game, lobby, now } => lobby::lobby(game, lobby, now),
        Page::Room(_) => live::nothing(),
    }
}

#[wasm_split(party)]
fn party_part() -> Draw {
    |page| room(page, party::party)
}

fn room(page: Page, draw: fn(RoomPage, Line) -> AnyView) -> AnyView {
    let Page::Room(mut room) = page else { return live::nothing() };
    let line = Line::new(room.invite.code, std::mem::take(&mut room.people), room.now);
    draw(*room, line)
}

pub fn tab_title(subject: &str) -> String {
    format!("{subject} · Code Clash")
}

/// A name for use inside a sentence, where a right-to-left one would otherwise reorder the words around it.
pub fn isolate(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { format!("\u{2068}{name}\u{2069}") }
}
