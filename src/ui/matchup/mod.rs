//! Everything at the address of a Clash or Duel room, from the invitation to the rematch.

pub mod alerts;
mod board;
mod composer;
mod door;
mod hints;
mod invite;
mod online;
mod players;
pub mod resign;
mod result;
mod settings;
pub mod table;
mod venue;

pub use result::reason;
pub use venue::Venue;

use super::{
    live, parts, preferences, problem,
    room::{self, claims},
    talk,
};
use crate::{
    client::{Line, Session, remote},
    game::{Illegal, Phase, RoomView, Seat},
    protocol::{RoomPage, Stance},
};
use leptos::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Invite,
    Join,
    Full,
    /// A new game or a new seat gets a new table, so nothing of the last one carries over.
    Table {
        game: u32,
        you: Option<Seat>,
    },
    Closed,
}

pub fn matchup(RoomPage { invite, stance, form, seq, view, has_voice, .. }: RoomPage, line: Line) -> AnyView {
    let RoomView::Matchup(view) = view else { return live::nothing() };
    let session = Session::new(line, view);
    remote::follow_room(line, invite.code, stance, seq, Box::new(move |change| session.apply(change)));
    let code = invite.code;
    let screen = move || match (session.phase(), session.you()) {
        (Phase::Closed, _) => Screen::Closed,
        (Phase::Waiting, Some(_)) => Screen::Invite,
        (Phase::Waiting, None) if stance != Stance::Watch => Screen::Join,
        (_, None) if stance != Stance::Watch => Screen::Full,
        (_, you) => Screen::Table { game: session.view.read().game, you },
    };
    let main = live::keyed(screen, move |screen| match screen {
        Screen::Invite => invite::invite(session, &invite),
        Screen::Join => door::join(session, code, form.clone()),
        Screen::Full => door::full(session, code),
        Screen::Table { game, you } => {
            table::table(session, Arc::new(online::Online(session, invite.clone())), game, you)
        }
        Screen::Closed => problem::refusal_card(Illegal::Closed.into()),
    });
    let talk =
        talk::talk(line, has_voice, Box::new(move || session.you().filter(|_| session.phase() != Phase::Closed)));
    let tools = vec![
        parts::paragraph("bar-game", move || session.settings().game.title().to_owned()),
        alerts::alerts(session),
        resign::resign(session),
        talk.tools,
        preferences::button(),
    ];
    let prompt = claims::prompt(session.line, Box::new(move |seat| session.you() == Some(seat.opponent())));
    let top = vec![parts::bar(tools), talk.strip, parts::connection_notice(session.line.connection), prompt];
    parts::frame("page room", top, main.into_any())
}

fn name(session: Session, seat: Seat) -> String {
    room::name(session.line, seat)
}

/// The subject of a sentence about `seat`.
fn who(session: Session, seat: Seat) -> String {
    if session.you() == Some(seat) { "You".to_owned() } else { name(session, seat) }
}
