//! The review of a finished game. Only its button is in the main WASM.

mod chart;
mod review;

use super::{
    dialog, live,
    parts::{self, face},
};
use crate::{game::Rules, solver::Clue};
use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};
use wasm_split_helpers::{SplitLoaderError, wasm_split};

/// A name and the guesses made under it.
pub type Breaker = (String, Vec<Clue>);

type Draw = fn(Rules, Vec<Breaker>) -> AnyView;

#[wasm_split(coach, fallible)]
fn coach_part() -> Result<Draw, SplitLoaderError> {
    Ok(review::review)
}

/// Nothing, if nobody made a guess.
pub fn button(rules: Rules, mut breakers: Vec<Breaker>) -> AnyView {
    breakers.retain(|(_, clues)| !clues.is_empty());
    if breakers.is_empty() {
        return live::nothing();
    }
    let body = move |closer: dialog::Closer| {
        let (loaded, breakers) = (RwSignal::new(None::<Option<Draw>>), breakers.clone());
        spawn_local_scoped_with_cancellation(async move { loaded.set(Some(coach_part().await.ok())) });
        let failed = || "The coach couldn’t be loaded. Check the connection, or reload the page.".to_owned();
        let review = live::part(move || match loaded.get() {
            None => thinking(),
            Some(None) => parts::announcement("alert", "refusal", failed),
            Some(Some(draw)) => untrack(|| draw(rules, breakers.clone())),
        });
        vec![parts::scroller("review", "Guesses reviewed".to_owned(), vec![review.into_any()]), closer.button("Done")]
    };
    dialog::opener("button quiet", face("chart", "Review"), "Review", Box::new(body))
}

fn thinking() -> AnyView {
    parts::paragraph("lead", || "Weighing every guess…".to_owned())
}
