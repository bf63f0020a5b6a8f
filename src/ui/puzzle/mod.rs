//! Everything at the address of a daily code or a challenge.

mod board;
mod grid;
pub mod new;
mod results;

use super::{
    codes, live,
    parts::{self, count, face},
    preferences,
};
use crate::{
    api::action,
    client::{calendar, page},
    protocol::{Form, PuzzlePage, Stage},
};
use leptos::prelude::*;

pub fn puzzle(puzzle: PuzzlePage) -> AnyView {
    // Until the WASM has given the time zone, this may be the wrong day's code.
    let is_daily = puzzle.daily.is_some();
    let is_in_doubt = RwSignal::new(is_daily);
    page::once_hydrated(move || {
        // The menu's form has put a name there, which should not travel on with a copied address.
        page::set_address(&page::path());
        if calendar::remember_zone() && is_daily { page::reload() } else { is_in_doubt.set(false) }
    });
    let card = match puzzle.stage.clone() {
        Stage::Door(form) => door(&puzzle, form, is_in_doubt),
        Stage::Playing { room, seq, view } => return board::board(&puzzle, room, seq, view),
        Stage::Finished { view, replay, par, tally } => results::finished(&puzzle, &view, replay, par, &tally),
        Stage::Set { code, attempts, older, tally } => results::set(&puzzle, code, attempts, older, &tally),
    };
    preferences::page_with_tools(card)
}

fn door(puzzle: &PuzzlePage, form: Form, is_in_doubt: RwSignal<bool>) -> AnyView {
    let rules = puzzle.rules;
    let terms = match (puzzle.daily.map(|daily| daily.streak), puzzle.to_beat) {
        (Some(0), _) => "One code for everybody, and one attempt.".to_owned(),
        (Some(streak), _) => format!(
            "One code for everybody, and one attempt. Your streak is {}.",
            count(streak as usize, "day", "days")
        ),
        (None, Some(guesses)) => {
            format!("They cracked it in {}. You get one attempt, and they see how you did.", parts::guesses(guesses))
        }
        (None, None) => "You get one attempt, and they see how you did.".to_owned(),
    };
    let is_unready = live::flag(move || is_in_doubt.get());
    let form = view! {
        <form class="stack" method="post" action=action::BEGIN_ATTEMPT>
            {parts::form_refusal(form.refusal)}
            {parts::name_field(form.name)}
            <button class="button primary" name="puzzle" value=puzzle.id.clone() disabled=is_unready>{face("bolt", "Start")}</button>
        </form>
    };
    let children = vec![
        codes::hidden(rules),
        parts::paragraph("lead", move || codes::rules_words(rules)),
        parts::paragraph("detail", move || terms.clone()),
        form.into_any(),
    ];
    parts::card("centred", puzzle.title.clone(), children)
}
