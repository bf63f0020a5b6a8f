//! The changing parts of a view.
//!
//! Leptos compiles its update code anew for each closure in a view. These give all closures of a
//! kind one type, which keeps the WASM small.

use crate::client::page;
use leptos::prelude::*;
use std::sync::{Arc, Mutex};

pub type Live<T> = Arc<Mutex<dyn FnMut() -> T + Send>>;

pub fn text(read: impl Fn() -> String + Send + 'static) -> Live<String> {
    Arc::new(Mutex::new(read))
}

pub fn flag(read: impl Fn() -> bool + Send + 'static) -> Live<bool> {
    Arc::new(Mutex::new(read))
}

/// For ARIA states, which are spelled out.
pub fn state(read: impl Fn() -> bool + Send + 'static) -> Live<String> {
    text(move || read().to_string())
}

/// Drawn again whenever something it reads changes.
pub fn part(draw: impl Fn() -> AnyView + Send + 'static) -> Live<AnyView> {
    Arc::new(Mutex::new(draw))
}

/// Drawn afresh when `key` changes and at no other time, so that it keeps its state and focus.
pub fn keyed<K: Copy + PartialEq + Send + Sync + 'static>(
    key: impl Fn() -> K + Send + Sync + 'static,
    draw: impl Fn(K) -> AnyView + Send + 'static,
) -> Live<AnyView> {
    let key = Memo::new(move |_| key());
    part(move || {
        let key = key.get();
        untrack(|| draw(key))
    })
}

pub fn when(
    shown: impl Fn() -> bool + Send + Sync + 'static,
    draw: impl Fn() -> AnyView + Send + 'static,
) -> Live<AnyView> {
    keyed(shown, move |shown| if shown { draw() } else { nothing() })
}

/// An item for each key, drawn once: it stays as it is while others come, go or change places.
pub fn list(
    keys: impl Fn() -> Vec<usize> + Send + Sync + 'static,
    draw: impl Fn(usize) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn shared(keys: Memo<Vec<usize>>, draw: Arc<dyn Fn(usize) -> AnyView + Send + Sync>) -> AnyView {
        view! { <For each=move || keys.get() key=|key| *key children=move |key| untrack(|| draw(key)) /> }.into_any()
    }
    shared(Memo::new(move |_| keys()), Arc::new(draw))
}

pub fn nothing() -> AnyView {
    ().into_any()
}

#[derive(Clone, Copy)]
struct Hydrated(RwSignal<bool>);

pub fn provide_hydrated() {
    let hydrated = RwSignal::new(false);
    provide_context(Hydrated(hydrated));
    page::once_hydrated(move || hydrated.set(true));
}

/// The `disabled` of a control that needs the WASM, so that no tap is silently lost.
pub fn until_hydrated() -> Live<bool> {
    let Hydrated(hydrated) = expect_context();
    flag(move || !hydrated.get())
}

/// Drawn only in the browser, for what the server cannot know.
pub fn once_hydrated(draw: impl Fn() -> AnyView + Send + 'static, meanwhile: fn() -> AnyView) -> AnyView {
    let Hydrated(hydrated) = expect_context();
    keyed(move || hydrated.get(), move |hydrated| if hydrated { draw() } else { meanwhile() }).into_any()
}
