//! Codes and guesses under any rules, as tiles or as pegs.

use super::{parts, pegs, tiles};
use crate::game::{Code, Feedback, Rules, party::Row};
use leptos::prelude::*;

pub fn code(rules: Rules, code: Code) -> AnyView {
    match rules.is_coloured() {
        true => pegs::code(code),
        false => {
            tiles::described("code", tiles::spell(&code.to_string()), vec![tiles::plain("tile hit", &code.to_string())])
        }
    }
}

/// With no guess, only its marks.
pub fn row(rules: Rules, guess: Option<Code>, feedback: Feedback) -> AnyView {
    match guess.filter(|_| !rules.is_coloured()) {
        Some(guess) => tiles::guess_row(guess, feedback),
        None => pegs::row(Row { feedback, pegs: guess }, rules.length()),
    }
}

pub fn row_words(rules: Rules, guess: Option<Code>, feedback: Feedback) -> String {
    match guess.filter(|_| !rules.is_coloured()) {
        Some(guess) => tiles::row_words(guess, feedback),
        None => pegs::row_words(Row { feedback, pegs: guess }),
    }
}

pub fn explain(rules: Rules, guess: Code, feedback: Feedback) -> String {
    if rules.is_coloured() { pegs::explain(Row { feedback, pegs: None }) } else { tiles::explain(guess, feedback) }
}

/// What the code looks like, and what a guess is told.
pub fn rules_words(rules: Rules) -> String {
    match rules.game() {
        Some(_) if rules.shows_places() => {
            "Four digits, which may repeat. Each one in its place turns green.".to_owned()
        }
        Some(_) => {
            "Four different digits. You learn how many are in the code, and how many are in position.".to_owned()
        }
        None => format!(
            "{} pegs from {} colours. You learn how many are in their place, and how many are misplaced.",
            rules.length(),
            rules.symbols().end()
        ),
    }
}

/// What an answer's shapes mean, where they do not speak for themselves.
pub fn legend(rules: Rules) -> AnyView {
    match rules.game() {
        None => pegs::legend(),
        Some(_) if rules.shows_places() => super::live::nothing(),
        Some(_) => tiles::legend(),
    }
}

pub fn hidden(rules: Rules) -> AnyView {
    let blanks = match rules.is_coloured() {
        true => pegs::picture(std::iter::repeat_n(None, rules.length())),
        false => tiles::plain("tile miss", "****"),
    };
    parts::group("emblem", vec![blanks])
}
