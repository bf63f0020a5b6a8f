//! A private grid of places by digits, to rule digits out or mark them certain.

use crate::{
    game::Rules,
    ui::{live, parts},
};
use leptos::prelude::*;
use std::ops::Range;

const DIGITS: usize = 10;
const OPEN: u8 = b'.';
const RULED_OUT: u8 = b'x';
const CERTAIN: u8 = b'o';

#[derive(Clone, Copy)]
pub struct Notes {
    places: usize,
    /// One character per cell, place by place.
    marks: RwSignal<String>,
}

impl Notes {
    pub fn new(rules: Rules) -> Self {
        let places = rules.length();
        Self { places, marks: RwSignal::new(char::from(OPEN).to_string().repeat(places * DIGITS)) }
    }

    pub fn marks(self) -> String {
        self.marks.get()
    }

    pub fn load(self, marks: String) {
        if marks.is_ascii() && marks.len() == self.places * DIGITS {
            self.marks.set(marks);
        }
    }

    pub fn rules_out(self, place: usize, digit: usize) -> bool {
        self.mark(place, digit) == RULED_OUT
    }

    fn mark(self, place: usize, digit: usize) -> u8 {
        self.marks.read().as_bytes().get(place * DIGITS + digit).copied().unwrap_or(OPEN)
    }

    fn is_out_everywhere(self, digit: usize) -> bool {
        (0..self.places).all(|place| self.rules_out(place, digit))
    }

    fn set(self, places: Range<usize>, digit: usize, mark: u8) {
        let is_target = |cell: usize| cell % DIGITS == digit && places.contains(&(cell / DIGITS));
        let marks = self.marks.get_untracked();
        self.marks.set(
            marks.bytes().enumerate().map(|(cell, old)| char::from(if is_target(cell) { mark } else { old })).collect(),
        );
    }

    /// The cell of `digit` in one place, or in all of them.
    fn cell(self, place: Option<usize>, digit: usize) -> AnyView {
        let mark = move || match place {
            Some(place) => self.mark(place, digit),
            None if self.is_out_everywhere(digit) => RULED_OUT,
            None => OPEN,
        };
        let next = move |_| {
            let next = match untrack(mark) {
                OPEN => RULED_OUT,
                RULED_OUT if place.is_some() => CERTAIN,
                _ => OPEN,
            };
            self.set(place.map_or(0..self.places, |place| place..place + 1), digit, next);
        };
        let look = move || match mark() {
            RULED_OUT => ("note out", "ruled out"),
            CERTAIN => ("note certain", "certain"),
            _ => ("note", "possible"),
        };
        let label = live::text(move || match place {
            Some(place) => format!("Place {}, digit {digit}: {}", place + 1, look().1),
            None => format!("All places, digit {digit}: {}", look().1),
        });
        let class = live::text(move || look().0.to_owned());
        view! { <button type="button" class=class aria-label=label disabled=live::until_hydrated() on:click=next>{digit.to_string()}</button> }.into_any()
    }

    pub fn grid(self) -> AnyView {
        let row = |place: Option<usize>| {
            let heading = place.map_or("All".to_owned(), |place| format!("#{}", place + 1));
            let heading = view! { <b aria-hidden="true">{heading}</b> }.into_any();
            let cells = (0..DIGITS).map(|column| self.cell(place, (column + 1) % DIGITS));
            parts::group("notes-row", [heading].into_iter().chain(cells).collect())
        };
        let rows: Vec<_> = (0..self.places).map(Some).chain([None]).map(row).collect();
        view! { <div class="notes" role="group" aria-label="Your private notes">{rows}</div> }.into_any()
    }
}
