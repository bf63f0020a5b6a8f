//! Pages and their parts. They hold no rules, and render alike on the server and in the browser.

mod examples;
#[cfg(feature = "ssr")]
pub mod help;
mod live;
mod lobby;
mod menu;
mod parts;
pub mod problem;
mod room;
mod tiles;

use crate::{client::page, protocol::Page};
use leptos::prelude::*;

pub fn page(page: Page) -> AnyView {
    live::provide_hydrated();
    page::once_hydrated(|| {
        page::reload_when_restored();
        page::ignore_double_submits();
    });
    match page {
        Page::Menu { form, lobby, games } => menu::menu(form, lobby, games),
        Page::Queue { game, lobby, now } => lobby::lobby(game, lobby, now),
        Page::Room(room) => room::room(*room),
    }
}

pub fn tab_title(subject: &str) -> String {
    format!("{subject} · Code Clash")
}

/// A name for use inside a sentence, where a right-to-left one would otherwise reorder the words around it.
pub fn isolate(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { format!("\u{2068}{name}\u{2069}") }
}
