//! A passing word about the device itself, from anywhere in the client.

use super::page;
use leptos::prelude::*;
use std::cell::RefCell;

const SHOWN_MS: u32 = 8_000;

thread_local! {
    static SHOWN: RefCell<Option<RwSignal<String>>> = const { RefCell::new(None) };
    static SAID: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

pub fn show_in(signal: RwSignal<String>) {
    SHOWN.set(Some(signal));
}

/// Says each thing once per page.
pub fn say(words: String) {
    let Some(shown) = SHOWN.with_borrow(|shown| *shown).filter(|_| SAID.with_borrow(|said| !said.contains(&words)))
    else {
        return;
    };
    SAID.with_borrow_mut(|said| said.push(words.clone()));
    shown.write().push_str(&format!("{words} "));
    page::after(SHOWN_MS, move || _ = shown.write().drain(..=words.len()));
}
