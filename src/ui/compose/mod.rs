//! Putting a code together, in any game: the draft, the keyboard, notes, and the hint above them.

mod draft;
pub mod guessing;
pub mod keyboard;
mod notes;
pub mod numpad;
pub mod palette;
mod scratch;

pub use draft::Draft;
pub use notes::Notes;
pub use scratch::Scratch;

use super::{live, parts, room};
use crate::client::Line;
use leptos::prelude::*;

/// A refusal, while there is one, covers the advice.
pub fn hint(line: Line, advice: impl Fn() -> String + Send + 'static) -> AnyView {
    fn draw(line: Line, advice: live::Live<String>) -> AnyView {
        parts::group("hint", vec![room::refusal(line), view! { <p aria-live="polite">{advice}</p> }.into_any()])
    }
    draw(line, live::text(advice))
}

/// Where the keyboard's focus rests while a code is typed.
pub fn slots(label: &'static str, filled: AnyView) -> AnyView {
    crate::client::page::catch_focus(".slots");
    view! { <div class="slots" role="group" aria-label=label aria-live="polite" tabindex="-1">{filled}</div> }
        .into_any()
}

/// The draft, as digits or as circles.
pub fn field(draft: Draft, label: &'static str) -> AnyView {
    if draft.rules.is_coloured() { palette::circles(draft, label) } else { numpad::slots(draft, label) }
}

pub fn keys(draft: Draft, notes: Option<Notes>, submit: AnyView) -> AnyView {
    if draft.rules.is_coloured() { palette::keys(draft, notes, submit) } else { numpad::numpad(draft, notes, submit) }
}

pub fn delete_key(draft: Draft) -> AnyView {
    parts::button("key delete", parts::face("delete", "Delete"), || false, move || draft.delete())
}
