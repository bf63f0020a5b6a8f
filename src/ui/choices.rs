//! Radios and checkboxes that show a value held elsewhere.

use super::{live, parts};
use crate::game::Rules;
use leptos::prelude::*;

fn choice(
    kind: &'static str,
    group: &'static str,
    words: AnyView,
    is_on: Signal<bool>,
    pick: Box<dyn Fn()>,
) -> AnyView {
    let on = live::flag(move || is_on.get());
    view! {
        <label class=kind>
            <input type=kind name=group checked=is_on.get_untracked() prop:checked=on disabled=live::until_hydrated() on:change=move |_| untrack(&pick) />
            {words}
        </label>
    }
    .into_any()
}

/// A row of radios, one for each of `options`. `pick` gets the index of the one pressed.
pub fn segments(
    legend: &'static str,
    options: Vec<String>,
    is_on: impl Fn(usize) -> bool + Copy + Send + Sync + 'static,
    pick: impl Fn(usize) + Copy + 'static,
) -> AnyView {
    fn draw(legend: &'static str, radios: Vec<AnyView>) -> AnyView {
        view! { <fieldset><legend>{legend}</legend>{parts::group("segments", radios)}</fieldset> }.into_any()
    }
    let radio = |(index, words): (usize, String)| {
        choice("radio", legend, words.into_any(), Signal::derive(move || is_on(index)), Box::new(move || pick(index)))
    };
    draw(legend, options.into_iter().enumerate().map(radio).collect())
}

/// The code's length, which is side 0, beside its colours.
pub fn sizes(
    size: impl Fn(usize) -> u8 + Copy + Send + Sync + 'static,
    set: impl Fn(usize, u8) + Copy + 'static,
) -> AnyView {
    let radios = |(side, legend)| {
        let names = Rules::SIZES.iter().map(u8::to_string).collect();
        segments(
            legend,
            names,
            move |index| size(side) == Rules::SIZES[index],
            move |index| set(side, Rules::SIZES[index]),
        )
    };
    parts::group("pair", ["Code length", "Colours"].into_iter().enumerate().map(radios).collect())
}

/// `set` gets the new value.
pub fn switch(
    name: &'static str,
    meaning: &'static str,
    is_on: impl Fn() -> bool + Copy + Send + Sync + 'static,
    set: impl Fn(bool) + 'static,
) -> AnyView {
    fn words(name: &'static str, meaning: &'static str) -> AnyView {
        view! { <span><b>{name}</b>" "<small>{meaning}</small></span> }.into_any()
    }
    checkbox(words(name, meaning), is_on, set)
}

pub fn checkbox(
    words: AnyView,
    is_on: impl Fn() -> bool + Copy + Send + Sync + 'static,
    set: impl Fn(bool) + 'static,
) -> AnyView {
    choice("checkbox", "switch", words, Signal::derive(is_on), Box::new(move || set(!is_on())))
}

/// A length of time as a choice.
pub fn duration(seconds: u16) -> String {
    match seconds {
        0 => "Off".to_owned(),
        1..=60 => format!("{seconds} s"),
        _ => format!("{} min", seconds / 60),
    }
}
