//! Everything at a room's address, from the invitation to the rematch.

mod board;
mod calls;
mod composer;
mod countdown;
mod door;
mod draft;
mod hints;
mod invite;
mod notes;
mod numpad;
mod players;
mod resign;
mod result;
mod scratch;
mod settings;
mod table;

use super::{live, parts, problem};
use crate::{
    client::{Session, remote},
    game::{Illegal, Phase, Seat},
    protocol::{RoomPage, Stance},
};
use leptos::prelude::*;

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

pub fn room(RoomPage { code, stance, invite, form, seq, now, view, people }: RoomPage) -> AnyView {
    let session = Session::new(view, people, now);
    remote::follow_room(session, code, stance, seq);
    let screen = move || match (session.phase(), session.you()) {
        (Phase::Closed, _) => Screen::Closed,
        (Phase::Waiting, Some(_)) => Screen::Invite,
        (Phase::Waiting, None) if stance != Stance::Watch => Screen::Join,
        (_, None) if stance != Stance::Watch => Screen::Full,
        (_, you) => Screen::Table { game: session.view.read().game, you },
    };
    let main = live::keyed(screen, move |screen| match screen {
        Screen::Invite => invite::invite(session, code, invite.clone()),
        Screen::Join => door::join(session, code, form.clone()),
        Screen::Full => door::full(session, code),
        Screen::Table { game, you } => table::table(session, code, game, you),
        Screen::Closed => problem::refusal_card(Illegal::Closed.into()),
    });
    let tools = vec![
        parts::paragraph("bar-game", move || session.settings().game.title().to_owned()),
        calls::calls(session),
        resign::resign(session),
    ];
    let top = vec![parts::bar(tools), parts::connection_notice(session.connection), door::claim_prompt(session)];
    parts::frame("page room", top, main.into_any())
}

/// A player's name, ready for a sentence.
fn name(session: Session, seat: Seat) -> String {
    super::isolate(&session.person(seat).name)
}

/// The subject of a sentence about `seat`.
fn who(session: Session, seat: Seat) -> String {
    if session.you() == Some(seat) { "You".to_owned() } else { name(session, seat) }
}

/// The latest refusal, for screens that have no hint line.
fn refusal(session: Session) -> AnyView {
    parts::announcement("alert", "refusal", move || refusal_words(session).unwrap_or_default())
}

fn refusal_words(session: Session) -> Option<String> {
    session.refused.read().as_ref().map(|(refusal, _)| refusal.to_string())
}
