//! Help against the computer: how many codes are left, and a hint.

use crate::{
    client::{chance::BrowserRng, page, think},
    solver::{Clue, Computer, Field, Level},
    ui::{
        compose::Draft,
        parts::{self, face},
    },
};
use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};
use rand::Rng;

pub fn aid(draft: Draft, clues: Memo<Vec<Clue>>) -> AnyView {
    let (left, is_asked, seed) = (RwSignal::new(None), RwSignal::new(false), BrowserRng.next_u64());
    // Each effect drops its unfinished thinking when a new clue comes.
    page::effect(move || {
        let clues = clues.get();
        spawn_local_scoped_with_cancellation(async move {
            left.set(Some(think::in_slices(Field::new(draft.rules, &clues)).await.count()));
        });
    });
    page::effect(move || {
        if !is_asked.get() {
            return;
        }
        let clues = clues.get();
        spawn_local_scoped_with_cancellation(async move {
            draft.start_from(think::in_slices(Computer::next(draft.rules, Level::Hard, seed, &clues)).await);
            is_asked.set(false);
        });
    });
    let words = move || left.get().map(|left| format!("{} left", parts::thousands(left))).unwrap_or_default();
    let hint = parts::button("tool", face("bulb", "Hint"), move || is_asked.get(), move || is_asked.set(true));
    parts::group("aid", vec![hint, parts::paragraph("codes-left", words)])
}
