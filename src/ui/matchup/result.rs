//! Who won and why, both secrets and the score.

use super::{name, who};
use crate::{
    client::{Place, Session, page},
    game::{MAX_GUESSES, Outcome, Phase, Seat},
    solver::Clue,
    ui::{
        afterwards::{afterwards, beat_my_score, replay_path},
        live,
        parts::{self, count},
        room, tiles,
    },
};
use leptos::prelude::*;

pub fn ending(session: Session) -> Option<(Outcome, [bool; 2])> {
    if let Phase::Over { outcome, rematch } = session.phase() { Some((outcome, rematch)) } else { None }
}

pub fn you_won(session: Session) -> bool {
    ending(session).and_then(|(outcome, _)| outcome.winner()).is_some_and(|winner| session.you() == Some(winner))
}

pub fn verdict(session: Session, outcome: Outcome) -> String {
    match outcome.winner() {
        Some(winner) if session.you() == Some(winner.opponent()) => "You lost".to_owned(),
        Some(winner) => format!("{} won", who(session, winner)),
        None if outcome.is_draw() => "Draw".to_owned(),
        None => "No result".to_owned(),
    }
}

/// `who` names a seat, and `made` counts its guesses.
pub fn reason(outcome: Outcome, who: &dyn Fn(Seat) -> String, made: &dyn Fn(Seat) -> usize) -> String {
    match outcome {
        Outcome::Cracked(winner) => {
            let guesses = parts::guesses(made(winner));
            format!("{} cracked the code in {guesses}.", who(winner))
        }
        Outcome::OpponentResigned(winner) => format!("{} resigned.", who(winner.opponent())),
        Outcome::OpponentTimedOut(winner) => {
            format!("{} ran out of time three turns in a row.", who(winner.opponent()))
        }
        Outcome::BothCracked => "The last reply cracked the code too.".to_owned(),
        Outcome::OutOfGuesses => format!("Neither code fell in {MAX_GUESSES} guesses."),
        Outcome::Abandoned => "Both players stopped playing.".to_owned(),
        Outcome::Aborted { left: Some(seat) } => format!("{} left before the game began.", who(seat)),
        Outcome::Aborted { left: None } => "A code wasn’t locked in within 60 seconds.".to_owned(),
    }
}

pub fn result(session: Session, near: Seat, mut actions: Vec<AnyView>) -> AnyView {
    page::catch_focus(".reason");
    let reason = live::text(move || {
        ending(session)
            .map(|(outcome, _)| reason(outcome, &|seat| who(session, seat), &|seat| session.rows_of(seat).len()))
            .unwrap_or_default()
    });
    let wins = move |seat: Seat| session.view.read().score.wins[seat.index()];
    let score = move || format!("{} – {}", wins(near), wins(near.opponent()));
    let draws = move || match session.view.read().score.draws {
        0 => "Score".to_owned(),
        draws => format!("Score, {}", count(draws as usize, "draw", "draws")),
    };
    let reveal = vec![
        secret(session, near),
        parts::group("score", vec![parts::paragraph("detail", draws), parts::paragraph("tally", score)]),
        secret(session, near.opponent()),
    ];
    let summary =
        vec![view! { <p class="reason" tabindex="-1">{reason}</p> }.into_any(), parts::group("reveal", reveal)];
    actions.push(links(session, near));
    let party = if you_won(session) { room::confetti() } else { live::nothing() };
    parts::group("result", vec![parts::group("summary", summary), parts::group("actions", actions), party])
}

fn secret(session: Session, seat: Seat) -> AnyView {
    let owner = move || {
        if session.you() == Some(seat) { "Your code".to_owned() } else { format!("{}’s code", name(session, seat)) }
    };
    let was_cracked =
        session.rows_of(seat.opponent()).last().is_some_and(|row| session.rules().is_solved(row.feedback));
    let code = match session.view.read().secrets[seat.index()].map(String::from) {
        Some(digits) => tiles::described(
            "",
            tiles::spell(&digits),
            vec![tiles::plain(if was_cracked { "tile hit" } else { "tile" }, &digits)],
        ),
        None => tiles::described("", "not shown".to_owned(), vec![tiles::plain("tile miss", "****")]),
    };
    parts::group("revealed", vec![parts::paragraph("detail", owner), code])
}

fn links(session: Session, near: Seat) -> AnyView {
    let (view, place) = (session.view.get(), session.line.place);
    let breakers = [near, near.opponent()].map(|seat| (who(session, seat), Clue::of_turns(&view, seat)));
    let was_played = view.secrets.iter().all(Option::is_some);
    // Two who share a device pass on the winner's score.
    let sharer = view
        .you
        .or(matches!(place, Place::Device(_)).then(|| ending(session)?.0.winner()).flatten())
        .filter(|_| was_played);
    let challenge = sharer.map_or_else(live::nothing, |seat| {
        beat_my_score(session.rules(), view.secrets[seat.opponent().index()], &Clue::of_turns(&view, seat))
    });
    afterwards(session.rules(), breakers.into(), sharer.and(replay_path(place, view.game)), challenge)
}
