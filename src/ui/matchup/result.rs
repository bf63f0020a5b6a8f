//! Who won and why, both secrets, the score, and the rematch.

use super::{name, who};
use crate::{
    api::action,
    client::{Session, page},
    game::{Action, MAX_GUESSES, Outcome, Phase, Seat},
    ui::{
        live,
        parts::{self, count, face},
        problem, room, tiles,
    },
};
use leptos::prelude::*;

fn ending(session: Session) -> Option<(Outcome, [bool; 2])> {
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

fn reason(session: Session, outcome: Outcome) -> String {
    match outcome {
        Outcome::Cracked(winner) => {
            let guesses = count(session.rows_of(winner).len(), "guess", "guesses");
            format!("{} cracked the code in {guesses}.", who(session, winner))
        }
        Outcome::OpponentResigned(winner) => format!("{} resigned.", who(session, winner.opponent())),
        Outcome::OpponentTimedOut(winner) => {
            format!("{} ran out of time three turns in a row.", who(session, winner.opponent()))
        }
        Outcome::BothCracked => "The last reply cracked the code too.".to_owned(),
        Outcome::OutOfGuesses => format!("Neither code fell in {MAX_GUESSES} guesses."),
        Outcome::Abandoned => "Both players stopped playing.".to_owned(),
        Outcome::Aborted { left: Some(seat) } => format!("{} left before the game began.", who(session, seat)),
        Outcome::Aborted { left: None } => "A code wasn’t locked in within 60 seconds.".to_owned(),
    }
}

pub fn result(session: Session, near: Seat) -> AnyView {
    page::catch_focus(".reason");
    let reason = live::text(move || ending(session).map(|(outcome, _)| reason(session, outcome)).unwrap_or_default());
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
    let actions = match session.you() {
        Some(you) => next_steps(session, you),
        None => vec![problem::menu_link()],
    };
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

fn next_steps(session: Session, you: Seat) -> Vec<AnyView> {
    let wants = move |seat: Seat| ending(session).is_some_and(|(_, rematch)| rematch[seat.index()]);
    let has_asked = move || wants(you) || session.sending().contains(&Action::Rematch);
    let news = move || {
        let them = name(session, you.opponent());
        match room::refusal_words(session.line) {
            Some(refusal) => refusal,
            None if !session.line.person(you.opponent()).is_online() => format!("{them} has left."),
            None if wants(you.opponent()) => format!("{them} wants a rematch!"),
            None if has_asked() => format!("Waiting for {them} to accept…"),
            None => String::new(),
        }
    };
    let settings = session.settings();
    let mut steps = vec![
        parts::announcement("alert", "notice", news),
        parts::button("button primary", face("again", "Rematch"), has_asked, move || session.act(Action::Rematch)),
        problem::menu_link(),
    ];
    if settings.strangers {
        steps.push(parts::post_button(
            action::SEARCH_AGAIN,
            ("game", settings.game.key().to_owned()),
            "button quiet",
            face("bolt", "New opponent"),
        ));
    }
    steps
}
