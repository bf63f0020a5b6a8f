//! How often each number of guesses was needed.

use super::{live, parts::count};
use crate::protocol::Tally;
use leptos::prelude::*;

/// The last one takes all that needed more.
const COLUMNS: u8 = 12;
const WIDTH: u32 = 24;
const HEIGHT: u32 = 44;
const TOP: u32 = 12;

/// `own` is picked out. Nothing, until a code has been cracked.
pub fn histogram(tally: &Tally, own: Option<u8>) -> AnyView {
    let total =
        |column| tally.iter().filter(|(guesses, _)| *guesses.min(&COLUMNS) == column).map(|(_, games)| games).sum();
    let columns: Vec<(u8, u32)> = (1..=COLUMNS).map(|column| (column, total(column))).collect();
    let Some(most) = columns.iter().map(|(_, games)| *games).max().filter(|most| *most > 0) else {
        return live::nothing();
    };
    let label = |column: u8| format!("{column}{}", if column == COLUMNS { "+" } else { "" });
    let bar = |&(column, games): &(u8, u32)| {
        let (x, height) =
            (u32::from(column) * WIDTH - WIDTH / 2, (u64::from(games * HEIGHT).div_ceil(most.into()) as u32).max(1));
        let (class, top) =
            (if own.map(|own| own.min(COLUMNS)) == Some(column) { "own" } else { "" }, TOP + HEIGHT - height);
        view! {
            <path class=class d=format!("M{} {top}h18v{height}h-18z", x - 9) />
            <text x=x.to_string() y=(top - 3).to_string()>{(games > 0).then(|| games.to_string())}</text>
            <text class="column" x=x.to_string() y="68">{label(column)}</text>
        }
    };
    let words = columns.iter().filter(|(_, games)| *games > 0);
    let words: Vec<_> = words
        .map(|&(column, games)| format!("{}: {}", label(column), count(games as usize, "time", "times")))
        .collect();
    view! {
        <figure class="histogram">
            <svg viewBox="0 0 288 72" role="img" aria-label=format!("Guesses needed. {}", words.join(", "))>
                {columns.iter().map(bar).collect_view()}
            </svg>
            <figcaption aria-hidden="true">"Guesses needed"</figcaption>
        </figure>
    }
    .into_any()
}
