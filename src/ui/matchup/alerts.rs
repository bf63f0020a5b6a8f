//! What a player who is not looking at the board is called back for, and what a screen reader hears.

use super::{hints, name, result, who};
use crate::{
    client::{Place, Session, local::Mode, sound::Chime},
    game::{Phase, Row},
    ui::{
        live,
        room::alerts::{self, Occasion},
        tiles,
    },
};
use leptos::prelude::*;

pub fn alerts(session: Session) -> AnyView {
    alerts::start(
        Signal::derive(move || occasion(session)),
        Signal::derive(move || matches!(session.phase(), Phase::Choosing { .. } | Phase::Playing(_))),
        Box::new(move || session.you().map(|_| hints::status(session))),
    );
    view! { <p class="spoken" aria-live="polite">{live::text(move || latest_news(session))}</p> }.into_any()
}

fn occasion(session: Session) -> Option<Occasion> {
    let (you, game) = (session.you()?, session.view.read().game);
    match session.phase() {
        Phase::Choosing { ready, .. } if !ready[you.index()] => Some((Chime::Call, game, 0)),
        Phase::Playing(turn) if turn.seat == you => Some((Chime::Call, game, turn.number)),
        Phase::Over { .. } if result::you_won(session) => Some((Chime::Won, game, 0)),
        Phase::Over { .. } => Some((Chime::Ended, game, 0)),
        _ => None,
    }
}

fn latest_news(session: Session) -> String {
    let words = |&Row { seat, guess, feedback }: &Row| {
        format!("{} guessed {}", who(session, seat), tiles::row_words(guess, feedback))
    };
    let rows = &session.view.read().rows;
    // The computer replies before the answer to your own guess can have been read out.
    let is_instant = matches!(session.line.place, Place::Device(Mode::Computer(_)));
    let latest = match rows.as_slice() {
        [.., own, reply] if is_instant && Some(own.seat) == session.you() => {
            Some(format!("{}. {}", words(own), words(reply)))
        }
        rows => rows.last().map(words),
    };
    match (latest, session.you(), session.phase()) {
        (Some(latest), ..) => latest,
        (None, Some(you), Phase::Choosing { .. }) => format!("A new game against {}", name(session, you.opponent())),
        _ => String::new(),
    }
}
