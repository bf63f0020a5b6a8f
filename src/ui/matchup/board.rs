//! One player's guesses.

use super::{composer, name};
use crate::{
    client::Session,
    game::{Game, Row, Seat},
    ui::{compose::Scratch, live, parts, tiles},
};
use leptos::prelude::*;

pub fn board(session: Session, seat: Seat, near: Seat, scratch: Option<Scratch>) -> AnyView {
    let title = move || match session.you() {
        Some(you) if you == seat => "Your guesses".to_owned(),
        Some(_) => "Their guesses".to_owned(),
        None => format!("{}’s guesses", name(session, seat)),
    };
    let own_scratch = scratch.filter(|_| seat == near);
    let item = move |index: usize| {
        let Row { guess, feedback, .. } = session.rows_of(seat)[index];
        let row = tiles::guess_row(guess, feedback);
        let row = match own_scratch {
            Some(scratch) => parts::button("reuse", row, || false, move || scratch.draft.start_from(guess)),
            None => row,
        };
        parts::item(tiles::row_words(guess, feedback), row)
    };
    let rows = live::list(move || (0..session.rows_of(seat).len()).collect(), item);
    let on_its_way = live::part(move || {
        let guess = composer::guess_on_its_way(session).filter(|_| own_scratch.is_some());
        guess.map_or_else(live::nothing, |guess| {
            parts::group("row sending", vec![tiles::plain("tile", &guess.to_string())])
        })
    });
    let key = match session.settings().game {
        Game::Clash => live::part(move || revealed_so_far(session, seat)).into_any(),
        Game::Duel => tiles::legend(),
    };
    let list = view! { <ol aria-label=live::text(title)>{rows}</ol> };
    view! {
        <div class=if seat == near { "board near" } else { "board far" }>
            {parts::subheading(title)}
            {key}
            {parts::scroller("scroller", untrack(title), vec![list.into_any(), on_its_way.into_any()])}
        </div>
    }
    .into_any()
}

/// Every digit that `seat` has turned green so far.
fn revealed_so_far(session: Session, seat: Seat) -> AnyView {
    let mut known = vec![None; session.rules().length()];
    for Row { guess, feedback, .. } in session.rows_of(seat) {
        known.iter_mut().zip(tiles::hits(guess, feedback)).for_each(|(known, hit)| *known = known.or(hit));
    }
    tiles::described(
        "row strip",
        format!("Found so far: {}", tiles::known_words(&known)),
        vec![tiles::revealed(&known)],
    )
}
