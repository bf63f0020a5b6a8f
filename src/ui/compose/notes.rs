//! A private grid of places by symbols, to rule symbols out or mark them certain.

use crate::{
    game::Rules,
    ui::{live, parts, pegs},
};
use leptos::prelude::*;
use std::ops::Range;

/// Cells per place. A symbol is its own column.
const COLUMNS: usize = 10;
const OPEN: u8 = b'.';
const RULED_OUT: u8 = b'x';
const CERTAIN: u8 = b'o';

#[derive(Clone, Copy)]
pub struct Notes {
    rules: Rules,
    /// One character per cell, place by place.
    marks: RwSignal<String>,
}

impl Notes {
    pub fn new(rules: Rules) -> Self {
        Self { rules, marks: RwSignal::new(char::from(OPEN).to_string().repeat(rules.length() * COLUMNS)) }
    }

    pub fn marks(self) -> String {
        self.marks.get()
    }

    pub fn load(self, marks: String) {
        if marks.is_ascii() && marks.len() == self.rules.length() * COLUMNS {
            self.marks.set(marks);
        }
    }

    pub fn rules_out(self, place: usize, symbol: u8) -> bool {
        self.mark(place, symbol) == RULED_OUT
    }

    fn mark(self, place: usize, symbol: u8) -> u8 {
        self.marks.read().as_bytes().get(place * COLUMNS + usize::from(symbol)).copied().unwrap_or(OPEN)
    }

    fn set(self, places: Range<usize>, symbol: u8, mark: u8) {
        let is_target = |cell: usize| cell % COLUMNS == usize::from(symbol) && places.contains(&(cell / COLUMNS));
        let marked = |(cell, old)| char::from(if is_target(cell) { mark } else { old });
        self.marks.set(self.marks.get_untracked().bytes().enumerate().map(marked).collect());
    }

    /// The cell of `symbol` in one place, or in all of them.
    fn cell(self, place: Option<usize>, symbol: u8) -> AnyView {
        let everywhere = move || 0..self.rules.length();
        let mark = move || match place {
            Some(place) => self.mark(place, symbol),
            None if everywhere().all(|place| self.rules_out(place, symbol)) => RULED_OUT,
            None => OPEN,
        };
        let next = move |_| {
            let next = match untrack(mark) {
                OPEN => RULED_OUT,
                RULED_OUT if place.is_some() => CERTAIN,
                _ => OPEN,
            };
            self.set(place.map_or(everywhere(), |place| place..place + 1), symbol, next);
        };
        let look = move || match mark() {
            RULED_OUT => ("note out", "ruled out"),
            CERTAIN => ("note certain", "certain"),
            _ => ("note", "possible"),
        };
        let (name, face) = match self.rules.is_coloured() {
            true => (pegs::name(symbol).to_owned(), pegs::picture([Some(symbol)].into_iter())),
            false => (format!("digit {symbol}"), symbol.to_string().into_any()),
        };
        let label = live::text(move || match place {
            Some(place) => format!("Place {}, {name}: {}", place + 1, look().1),
            None => format!("All places, {name}: {}", look().1),
        });
        let class = live::text(move || look().0.to_owned());
        view! { <button type="button" class=class aria-label=label disabled=live::until_hydrated() on:click=next>{face}</button> }.into_any()
    }

    pub fn grid(self) -> AnyView {
        let row = |place: Option<usize>| {
            let heading = place.map_or("All".to_owned(), |place| format!("#{}", place + 1));
            let heading = view! { <b aria-hidden="true">{heading}</b> }.into_any();
            // In the order of the keys, where 0 comes last.
            let symbols = (1..=9).chain([0]).filter(|symbol| self.rules.symbols().contains(symbol));
            parts::group(
                "notes-row",
                [heading].into_iter().chain(symbols.map(|symbol| self.cell(place, symbol))).collect(),
            )
        };
        let rows: Vec<_> = (0..self.rules.length()).map(Some).chain([None]).map(row).collect();
        view! { <div class="notes" role="group" aria-label="Your private notes">{rows}</div> }.into_any()
    }

    /// On a small screen, swaps the keys for the notes.
    pub fn toggle() -> AnyView {
        let noting = RwSignal::new(false);
        parts::toggle("tool notes-toggle", parts::face("notes", "Notes"), noting)
    }
}
