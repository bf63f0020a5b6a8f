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
mod tiles;

use crate::{
    client::{Line, PartySession, Session, page, remote},
    game::RoomView,
    protocol::{Page, RoomPage},
};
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
        Page::Room(room) => self::room(*room),
    }
}

fn room(RoomPage { invite, stance, form, seq, now, view, people }: RoomPage) -> AnyView {
    let line = Line::new(people, now);
    match view {
        RoomView::Matchup(view) => {
            let session = Session::new(line, view);
            remote::follow_room(line, invite.code, stance, seq, Box::new(move |change| session.apply(change)));
            matchup::matchup(session, invite, stance, form)
        }
        RoomView::Party(view) => {
            let session = PartySession::new(line, view);
            remote::follow_room(line, invite.code, stance, seq, Box::new(move |change| session.apply(change)));
            party::party(session, invite, stance, form)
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
