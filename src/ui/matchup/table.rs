//! One game: the players and the clock above, the boards, and below them whatever the phase needs.

use super::{Venue, board, composer, hints, players, result, settings};
use crate::{
    client::Session,
    game::{Action, Game, Phase, Seat},
    ui::{compose::Scratch, live, parts, room::ring},
};
use leptos::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Choose,
    AwaitStart,
    Play,
    Over,
}

fn stage(session: Session) -> Stage {
    let is_locking = || session.sending().iter().any(|action| matches!(action, Action::LockIn(_)));
    match (session.phase(), session.you()) {
        (Phase::Choosing { ready, .. }, Some(you)) if !ready[you.index()] && !is_locking() => Stage::Choose,
        (Phase::Waiting | Phase::Choosing { .. }, _) => Stage::AwaitStart,
        (Phase::Playing(_), _) => Stage::Play,
        (Phase::Over { .. } | Phase::Closed, _) => Stage::Over,
    }
}

pub fn table(session: Session, venue: Arc<dyn Venue>, game: u32, you: Option<Seat>) -> AnyView {
    let venue = StoredValue::new(venue);
    // A spectator sits behind the host.
    let near = you.unwrap_or(Seat::HOST);
    let scratch = you.map(|you| {
        let progress =
            move || session.phase().turn().map(|_| (session.rows_of(you).len(), composer::guess_on_its_way(session)));
        Scratch::restore(session.line, session.rules(), (game, you), Box::new(progress))
    });
    let class = live::text(move || {
        let stage = match stage(session) {
            Stage::Choose | Stage::AwaitStart => "choosing",
            Stage::Play if session.is_turn_of(near) => "playing near-turn",
            Stage::Play => "playing far-turn",
            Stage::Over if result::you_won(session) => "over won",
            Stage::Over => "over",
        };
        format!("table {} {stage}{}", session.settings().game.key(), if you.is_none() { " watching" } else { "" })
    });
    let middle = live::keyed(
        move || matches!(stage(session), Stage::Choose | Stage::AwaitStart),
        move |choosing| match choosing {
            true => briefing(session, &*venue.get_value()),
            false => parts::group(
                "boards",
                [near, near.opponent()].map(|seat| board::board(session, seat, near, scratch)).into(),
            ),
        },
    );
    let console = live::keyed(
        move || stage(session),
        move |stage| match (stage, scratch) {
            (Stage::Choose, _) => composer::for_secret(session),
            (Stage::Play, Some(scratch)) => {
                composer::for_guesses(session, scratch, venue.get_value().aid(scratch.draft))
            }
            (Stage::Over, _) => result::result(session, near, venue.get_value().next_steps()),
            (Stage::AwaitStart, _) | (Stage::Play, None) => parts::group(
                "console idle",
                vec![
                    if you.is_some() { parts::icon("lock") } else { venue.get_value().poster() },
                    parts::paragraph("lead", move || hints::idle(session)),
                ],
            ),
        },
    );
    view! {
        <section class=class>
            {parts::heading("spoken", format!("{}, game {game}", session.settings().game.title()))}
            <div class="versus">
                {players::player(session, venue.get_value(), near, "player near")}
                {ring::ring(Signal::derive(move || clock_face(session)))}
                {players::player(session, venue.get_value(), near.opponent(), "player far")}
            </div>
            {parts::announcement("status", "status", move || hints::status(session))}
            {middle}
            {console}
        </section>
    }
    .into_any()
}

/// With no clock running, the ring just stands between the players.
fn clock_face(session: Session) -> ring::Face {
    let phase = session.phase();
    match phase.deadline().zip(phase.time_limit(session.settings())) {
        Some((deadline, limit)) => ring::Face::Countdown { left: deadline.since(session.line.clock.now()), limit },
        None => ring::Face::Still("No clock", if phase.turn().is_some() { "∞" } else { "VS" }.to_owned()),
    }
}

/// What stands in for the boards while codes are chosen.
fn briefing(session: Session, venue: &dyn Venue) -> AnyView {
    let rule = move || match session.settings().game {
        Game::Clash => "Any four digits. They may repeat.".to_owned(),
        Game::Duel => "Four different digits.".to_owned(),
    };
    let may_configure =
        move || session.you().is_some_and(|you| session.phase().lets_configure(session.settings(), you));
    let configure = move || parts::disclosure("Change the rules", settings::controls(session));
    parts::group(
        "briefing",
        vec![
            parts::paragraph("lead", rule),
            settings::summary(session),
            live::when(may_configure, configure).into_any(),
            venue.briefing(),
        ],
    )
}
