//! What every breaker's screen has: the console, and in a race their own guesses.

use super::{Draft, Notes, Scratch, keyboard};
use crate::{
    client::Line,
    game::{Action, Code, Feedback, Play, Rules, party},
    protocol::Ask,
    ui::{
        codes, dialog, live,
        parts::{self, face},
    },
};
use leptos::prelude::*;

/// Passed in, so that a game of digits does not download the palette.
pub type Keys = fn(Draft, Option<Notes>, AnyView) -> AnyView;

pub fn guessed(ask: &Ask) -> Option<&str> {
    match ask {
        Ask::Play(_, Play { action: Action::Guess(typed), .. })
        | Ask::Party(_, party::Play { action: party::Action::Guess(typed), .. }) => Some(&typed.0),
        _ => None,
    }
}

/// `field` shows the draft. `guess` is called even when it `may_not` be made, so that it can say why.
pub fn console(
    (line, Scratch { draft, notes }): (Line, Scratch),
    advice: impl Fn() -> String + Send + 'static,
    (field, keys): (AnyView, Keys),
    may_not: impl Fn() -> bool + Send + 'static,
    guess: impl Fn() + Copy + 'static,
) -> AnyView {
    keyboard::listen(draft, guess);
    draft.take_back_refused(guessed);
    let submit = parts::button("key submit", face("", "Guess"), move || may_not() || draft.code().is_none(), guess);
    let children = vec![
        super::hint(line, advice),
        parts::group("compose", vec![field, Notes::toggle()]),
        parts::group("pads", vec![keys(draft, Some(notes), submit), notes.grid()]),
    ];
    parts::group("console", children)
}

pub type Guesses = Signal<Vec<(Option<Code>, Feedback)>>;

pub fn own_guesses(draft: Draft, made: Guesses, on_its_way: Signal<Option<Code>>) -> AnyView {
    let rules = draft.rules;
    let item = move |index: usize| {
        let (guess, feedback) = made.read()[index];
        let reuse = move || guess.into_iter().for_each(|code| draft.start_from(code));
        let row = parts::button("reuse", codes::row(rules, guess, feedback), || false, reuse);
        parts::item(codes::row_words(rules, guess, feedback), row)
    };
    let sending = move |guess| parts::group("peg-row sending", vec![codes::code(rules, guess)]);
    let sending = live::keyed(move || on_its_way.get(), move |guess| guess.map_or_else(live::nothing, sending));
    let rows = parts::list("", "Your guesses", live::list(move || (0..made.read().len()).collect(), item));
    let scroller = parts::scroller("scroller", "Your guesses".to_owned(), vec![rows, sending.into_any()]);
    parts::group("pane own", vec![parts::subheading(|| "Your guesses".to_owned()), scroller])
}

/// For screen readers.
pub fn latest_guess(rules: Rules, made: Guesses) -> AnyView {
    let words = move |&(guess, feedback): &_| format!("You guessed {}", codes::row_words(rules, guess, feedback));
    parts::announcement("log", "spoken", move || made.read().last().map(words).unwrap_or_default())
}

pub fn give_up(cost: &'static str, confirm: impl Fn() + Copy + Send + Sync + 'static) -> AnyView {
    let answers = ["Keep playing", "Yes, give up"];
    dialog::confirmed(face("flag", "Give up"), "Give up this code?", move || cost.to_owned(), answers, confirm)
}
