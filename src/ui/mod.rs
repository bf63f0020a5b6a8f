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

/// Draws a room's page. Each format's is in a part of the WASM that only its rooms load.
type DrawRoom = fn(RoomPage, Line) -> AnyView;

/// Loads what the page needs, and gives what draws it.
pub async fn load(page: Page) -> impl FnOnce() -> AnyView + Clone + Send {
    let draw_room = match part(&page) {
        Some("party") => party::load().await,
        Some(_) => matchup::load().await,
        None => |_, _| live::nothing(),
    };
    move || draw(page, draw_room)
}

/// The part of the WASM that a page needs beside the main one.
pub fn part(page: &Page) -> Option<&'static str> {
    let Page::Room(room) = page else { return None };
    Some(if matches!(room.view, RoomView::Party(_)) { "party" } else { "matchup" })
}

fn draw(page: Page, draw_room: DrawRoom) -> AnyView {
    live::provide_hydrated();
    page::once_hydrated(|| {
        page::reload_when_restored();
        page::ignore_double_submits();
    });
    match page {
        Page::Menu { form, lobby, games } => menu::menu(form, lobby, games),
        Page::Queue { game, lobby, now } => lobby::lobby(game, lobby, now),
        Page::Room(mut room) => {
            let line = Line::new(room.invite.code, std::mem::take(&mut room.people), room.now);
            draw_room(*room, line)
        }
    }
}

pub fn tab_title(subject: &str) -> String {
    format!("{subject} · Code Clash")
}

/// A name for use inside a sentence, where a right-to-left one would otherwise reorder the words around it.
pub fn isolate(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { format!("\u{2068}{name}\u{2069}") }
}
