use crate::ui::{
    compose::{Draft, Notes},
    live, parts, tiles,
};
use leptos::prelude::*;

/// Buttons rather than a text field, so that a phone's own keyboard stays closed.
pub fn numpad(draft: Draft, notes: Option<Notes>, submit: AnyView) -> AnyView {
    let key = |digit: u8| {
        let symbol = char::from(b'0' + digit);
        let is_ruled_out =
            move || notes.zip(draft.cursor()).is_some_and(|(notes, place)| notes.rules_out(place, digit));
        let face = view! { <span data-ruled-out=live::flag(is_ruled_out)>{symbol.to_string()}</span> }.into_any();
        parts::button("key", face, move || draft.forbids(digit), move || draft.type_symbol(symbol))
    };
    let mut keys = Vec::from([1, 2, 3, 4, 5, 6, 7, 8, 9, 0].map(key));
    keys.extend([super::delete_key(draft), submit]);
    parts::group("numpad", keys)
}

pub fn slots(draft: Draft, label: &'static str) -> AnyView {
    let filled = live::part(move || {
        let slot = |(place, digit): (usize, Option<u8>)| match digit {
            Some(digit) => ("slot filled", char::from(b'0' + digit)),
            None if Some(place) == draft.cursor() => ("slot next", ' '),
            None => ("slot", ' '),
        };
        let typed: String = draft.text().chars().filter(char::is_ascii_digit).collect();
        let words = if typed.is_empty() { "empty".to_owned() } else { tiles::spell(&typed) };
        tiles::described("", words, vec![tiles::tiles(draft.slots().into_iter().enumerate().map(slot).collect())])
    });
    super::slots(label, filled.into_any())
}
