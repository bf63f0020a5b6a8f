//! Everything at a party's address.

pub mod board;
mod breakers;
mod card;
mod controls;
mod desk;
mod divider;
mod door;
pub mod setup;
mod winners;
pub mod words;

use super::{
    live, parts, preferences, problem,
    room::{alerts, claims},
    talk,
};
use crate::{
    client::{Line, PartySession, remote, sound::Chime},
    game::{
        Illegal, RoomView, Rules, Seat,
        party::{Head, Phase, Standing},
    },
    protocol::{RoomPage, Stance},
};
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    Door,
    /// A new round, seat or size gets a new board, so nothing of the last one carries over.
    Board {
        round: u32,
        you: Seat,
        rules: Rules,
    },
    /// For whoever is not guessing: the master, the big screen, and everyone once the round is over.
    Desk,
    Closed,
}

fn screen(party: PartySession, stance: Stance) -> Screen {
    let Head { round, phase, .. } = party.head();
    match (phase, party.you().filter(|you| you.standing == Standing::In)) {
        (Phase::Closed, _) => Screen::Closed,
        (_, None) if stance != Stance::Watch => Screen::Door,
        (Phase::Setup, Some(you)) if !party.is_in_control() => {
            Screen::Board { round, you: you.seat, rules: party.rules() }
        }
        (Phase::Racing { .. }, Some(you)) if you.racing => Screen::Board { round, you: you.seat, rules: party.rules() },
        _ => Screen::Desk,
    }
}

pub fn party(RoomPage { invite, stance, form, seq, view, has_voice, .. }: RoomPage, line: Line) -> AnyView {
    let RoomView::Party(view) = view else { return live::nothing() };
    let party = PartySession::new(line, view);
    remote::follow_room(line, invite.code, stance, seq, Box::new(move |change| party.apply(change)));
    let status = move || party.head().you.map(|_| words::status(party));
    let is_playing = Signal::derive(move || matches!(party.phase(), Phase::Setup | Phase::Racing { .. }));
    alerts::start(Signal::derive(move || occasion(party)), is_playing, Box::new(status));
    let may_talk = move || controls::is_in(party) && !party.head().settings.classroom;
    let talk = talk::talk(line, has_voice, Box::new(move || party.head().you.filter(|_| may_talk())));
    let tools = vec![
        parts::paragraph("bar-game", move || format!("Round {}", party.head().round)),
        controls::tools(party, invite.clone()),
        talk.tools,
        preferences::button(),
    ];
    let top = vec![
        parts::bar(tools),
        talk.strip,
        parts::connection_notice(party.line.connection),
        parts::announcement("log", "spoken", move || words::turning_point(party).to_owned()),
        claims::prompt(party.line, Box::new(move |_| party.is_in_control())),
    ];
    let main = live::keyed(
        move || screen(party, stance),
        move |screen| match screen {
            Screen::Door => door::door(party, invite.code, form.clone()),
            Screen::Board { round, you, .. } => board::board(party, invite.code, round, you),
            Screen::Desk => desk::desk(party, invite.clone()),
            Screen::Closed => problem::refusal_card(Illegal::Closed.into()),
        },
    );
    parts::frame(if stance == Stance::Watch { "page party big" } else { "page party" }, top, main.into_any())
}

fn occasion(party: PartySession) -> Option<alerts::Occasion> {
    let (you, round) = (party.you().filter(|you| you.standing == Standing::In)?, party.head().round);
    match party.phase() {
        Phase::Racing { .. } | Phase::Over(_) if you.solved_in.is_some() => Some((Chime::Won, round, 0)),
        Phase::Racing { .. } if you.racing => Some((Chime::Call, round, 0)),
        Phase::Racing { .. } => {
            Some(words::solvers(party).len() as u16).filter(|count| *count > 0).map(|count| (Chime::Won, round, count))
        }
        Phase::Over(_) => Some((Chime::Ended, round, 0)),
        _ => None,
    }
}
