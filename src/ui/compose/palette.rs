//! The grey circles and the colours that fill them.

use crate::ui::{
    compose::{self, Draft, Notes},
    live, parts, pegs, tiles,
};
use leptos::prelude::*;

pub fn circles(draft: Draft, label: &'static str) -> AnyView {
    let circle = |place: usize| {
        let face = live::part(move || {
            let colour = draft.slots()[place];
            let class = if draft.cursor() == Some(place) { "next" } else { "" };
            let words = format!("Peg {}: {}", place + 1, colour.map_or("empty", pegs::name));
            tiles::described(class, words, vec![pegs::picture([colour].into_iter())])
        });
        parts::button("circle", face.into_any(), || false, move || draft.step(place))
    };
    compose::slots(label, (0..draft.rules.length()).map(circle).collect::<Vec<_>>().into_any())
}

pub fn colours(draft: Draft, notes: Option<Notes>) -> AnyView {
    let key = |colour: u8| {
        let face = live::part(move || {
            let is_ruled_out = notes.zip(draft.cursor()).is_some_and(|(notes, place)| notes.rules_out(place, colour));
            let peg = pegs::picture([Some(colour)].into_iter());
            tiles::described(if is_ruled_out { "ruled-out" } else { "" }, pegs::name(colour).to_owned(), vec![peg])
        });
        parts::button("key", face.into_any(), || false, move || draft.type_symbol(char::from(b'0' + colour)))
    };
    parts::group("palette", draft.rules.symbols().map(key).collect())
}

pub fn keys(draft: Draft, notes: Option<Notes>, submit: AnyView) -> AnyView {
    parts::group("numpad", vec![colours(draft, notes), compose::delete_key(draft), submit])
}
