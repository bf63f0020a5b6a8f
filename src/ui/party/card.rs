//! One breaker in the list: their name, how they stand, and their latest rows.

use super::words;
use crate::{
    client::{PartySession, pace},
    game::{
        MAX_GUESSES, Seat,
        party::{Member, Row, Standing},
    },
    ui::{live, parts, pegs},
};
use leptos::prelude::*;
use std::rc::Rc;

/// How every card is drawn.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    /// How many of the latest rows a card shows until it is opened.
    pub rows: usize,
    /// A class that says how many others there are to make room for.
    pub size: &'static str,
    pub pegs: bool,
}

#[derive(Clone, PartialEq)]
struct Face {
    class: String,
    name: String,
    state: String,
    length: usize,
    /// Each under a key that changes if it must be drawn again.
    rows: Vec<(usize, Row)>,
}

pub fn id(seat: Seat) -> String {
    format!("breaker-{}", seat.0)
}

pub fn card(party: PartySession, seat: Seat, look: Memo<Look>) -> AnyView {
    let is_open = RwSignal::new(false);
    let wanted = move || face(party, seat, look.get(), is_open.get());
    let shown = RwSignal::new(wanted());
    let person = Memo::new(move |_| party.line.person(seat));
    let watch = move || _ = (party.member(seat), party.head(), person.read(), look.get(), is_open.get());
    pace::when_changed(Box::new(watch), Rc::new(move || (show(shown, wanted()), false)));
    let row = move |key: usize| {
        let Face { length, rows, .. } = &*shown.read();
        let row = rows.iter().find(|(found, _)| *found == key);
        row.map_or_else(live::nothing, |(_, row)| pegs::row(*row, *length))
    };
    let rows = live::list(move || shown.read().rows.iter().map(|(key, _)| *key).collect(), row);
    let (name, state) = (live::text(move || shown.read().name.clone()), live::text(move || shown.read().state.clone()));
    let who = view! { <bdi class="name" data-seat=seat.0.to_string()>{name}</bdi>" "<small>{state}</small> };
    let class = live::text(move || shown.read().class.clone());
    view! { <li id=id(seat) class=class>{parts::toggle("who", who.into_any(), is_open)}{rows}</li> }.into_any()
}

/// Gives what the change costs to draw.
fn show(shown: RwSignal<Face>, face: Face) -> usize {
    let before = shown.get();
    if face == before {
        return 1;
    }
    let new_rows = face.rows.iter().filter(|row| !before.rows.contains(row));
    let cost = 3 + new_rows.map(|(_, row)| if row.pegs.is_some() { 4 } else { 1 }).sum::<usize>();
    shown.set(face);
    cost
}

fn face(party: PartySession, seat: Seat, look: Look, is_open: bool) -> Face {
    let (Member { standing, solved_in, late, racing, .. }, person) = (party.member(seat), party.line.person(seat));
    let presence = match standing {
        Standing::In if person.is_online() => "Online",
        Standing::In => "Away",
        _ => "Left",
    };
    let guesses = words::guesses(party, seat);
    let (class, state) = match (solved_in, presence) {
        (Some(time), _) => ("breaker done", format!("✓ {guesses} · {time}{}", if late { " · late" } else { "" })),
        (None, "Online") => ("breaker", if racing { guesses } else { presence.to_owned() }),
        (None, _) => ("breaker away", if racing { format!("{guesses} · {presence}") } else { presence.to_owned() }),
    };
    let (rows, first_key) = (party.rows(seat), party.head().round as usize * usize::from(MAX_GUESSES));
    let hidden = if is_open { 0 } else { rows.len().saturating_sub(look.rows) };
    let keyed = |(index, row): (usize, Row)| {
        let pegs = row.pegs.filter(|_| look.pegs);
        ((first_key + index) * 2 + usize::from(pegs.is_some()), Row { pegs, ..row })
    };
    let rows = rows.into_iter().enumerate().skip(hidden).map(keyed).collect();
    Face { class: format!("{class} {}", look.size), name: person.name, state, length: party.rules().length(), rows }
}
