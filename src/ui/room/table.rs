//! One game: the players and the clock above, the boards, and below them whatever the phase needs.

use super::{board, composer, countdown, hints, players, result, scratch::Scratch, settings};
use crate::{
    client::Session,
    game::{Action, Game, Phase, Seat},
    protocol::RoomCode,
    ui::{live, parts},
};
use leptos::prelude::*;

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

pub fn table(session: Session, code: RoomCode, game: u32, you: Option<Seat>) -> AnyView {
    // A spectator sits behind the host.
    let near = you.unwrap_or(Seat::HOST);
    let scratch = you.map(|you| Scratch::restore(session, code, game, you));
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
            true => briefing(session, code),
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
            (Stage::Play, Some(scratch)) => composer::for_guesses(session, scratch),
            (Stage::Over, _) => result::result(session, near),
            (Stage::AwaitStart, _) | (Stage::Play, None) => parts::group(
                "console idle",
                vec![
                    parts::icon(if you.is_some() { "lock" } else { "eye" }),
                    parts::paragraph("lead", move || hints::idle(session)),
                ],
            ),
        },
    );
    view! {
        <section class=class>
            <h1 class="spoken">{format!("{}, game {game}", session.settings().game.title())}</h1>
            <div class="versus">
                {players::player(session, near, "player near")}
                {countdown::countdown(session)}
                {players::player(session, near.opponent(), "player far")}
            </div>
            {parts::announcement("status", "status", move || hints::status(session))}
            {middle}
            {console}
        </section>
    }
    .into_any()
}

/// What stands in for the boards while codes are chosen.
fn briefing(session: Session, code: RoomCode) -> AnyView {
    let rule = move || match session.settings().game {
        Game::Clash => "Any four digits. They may repeat.".to_owned(),
        Game::Duel => "Four different digits.".to_owned(),
    };
    let may_configure =
        move || session.you().is_some_and(|you| session.phase().lets_configure(session.settings(), you));
    let configure = move || {
        view! { <details><summary>"Change the rules"</summary>{settings::controls(session)}</details> }.into_any()
    };
    let other_seat = move || {
        session.you().map(Seat::opponent).filter(|seat| session.person(*seat).yours && !session.person(*seat).online)
    };
    let open_other = move |seat: Seat| {
        view! { <a class="button" href=code.path(seat) target="_blank">"Open the other seat in a new tab"</a> }
            .into_any()
    };
    parts::group(
        "briefing",
        vec![
            parts::paragraph("lead", rule),
            settings::summary(session),
            live::when(may_configure, configure).into_any(),
            live::keyed(other_seat, move |seat| seat.map_or_else(live::nothing, open_other)).into_any(),
        ],
    )
}
