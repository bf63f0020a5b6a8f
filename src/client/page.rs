//! The document itself.

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::future::TimeoutFuture;
use leptos::{
    prelude::{Effect, document, untrack, window},
    task::spawn_local,
};
use std::{cell::Cell, rc::Rc};
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{FocusOptions, MutationObserver, MutationObserverInit, PageTransitionEvent};

const DOUBLE_TAP_MS: f64 = 700.0;
/// Where a focus goes that nothing has caught, best first.
const LANDINGS: [&str; 3] = ["dialog[open] h2", ".slots", "h1"];
/// Time for a new screen to catch the focus itself.
const CATCH_MS: u32 = 50;

/// Runs `work` in the browser, now and whenever a signal it reads changes.
pub fn effect(work: impl FnMut() + 'static) {
    // Boxed, so that the WASM holds one copy of the effect's machinery rather than one per caller.
    fn boxed(work: Box<dyn FnMut()>) {
        Effect::new(work);
    }
    boxed(Box::new(work));
}

/// Runs `work` once, in the browser, after the first render.
pub fn once_hydrated(work: impl FnOnce() + 'static) {
    let mut work = Some(work);
    effect(move || work.take().into_iter().for_each(untrack));
}

/// Runs `work` once, `millis` from now, and keeps nothing of it.
pub fn after(millis: u32, work: impl FnOnce() + 'static) {
    fn boxed(due: TimeoutFuture, work: Box<dyn FnOnce()>) {
        spawn_local(async {
            due.await;
            work();
        });
    }
    boxed(TimeoutFuture::new(millis), Box::new(work));
}

/// A `data-` attribute that the server put on the body.
pub fn data(name: &str) -> String {
    document().body().and_then(|body| body.get_attribute(&format!("data-{name}"))).unwrap_or_default()
}

pub(super) fn navigator_has(feature: &str) -> bool {
    js_sys::Reflect::has(&window().navigator(), &feature.into()).unwrap_or(false)
}

pub fn reload() {
    // Only a page of another origin may not do this.
    let _ = window().location().reload();
}

/// Goes to `path`, leaving this page out of the history.
pub fn replace(path: &str) {
    let _ = window().location().replace(path);
}

/// Back can bring a page out of the browser's memory, as it was when it was left.
pub fn reload_when_restored() {
    let reload_if_restored = |event: &web_sys::Event| {
        if event.unchecked_ref::<PageTransitionEvent>().persisted() {
            reload();
        }
    };
    EventListener::new(&window(), "pageshow", reload_if_restored).forget();
}

/// For a page that has no live updates.
pub fn reload_when_shown_again() {
    once_hydrated(|| {
        EventListener::new(&window(), "visibilitychange", |_| _ = (!document().hidden()).then(reload)).forget()
    });
}

/// Makes a double tap on any form's button submit once.
pub fn ignore_double_submits() {
    let last = Cell::new(f64::MIN);
    let ignore_second = move |event: &web_sys::Event| {
        if event.time_stamp() - last.get() < DOUBLE_TAP_MS {
            event.prevent_default();
        } else {
            last.set(event.time_stamp());
        }
    };
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "submit", options, ignore_second).forget();
}

pub fn focus(selector: &str) {
    if let Ok(Some(element)) = document().query_selector(selector) {
        // An element that cannot take the focus just leaves it where it was.
        let _ = element.unchecked_into::<web_sys::HtmlElement>().focus();
    }
}

/// An element that moves within the document would otherwise lose the focus.
pub fn keeping_focus(moving: impl FnOnce()) {
    let focused = document().active_element();
    moving();
    if let Some(focused) = focused.filter(|focused| document().active_element().as_ref() != Some(focused)) {
        let _ = focused.unchecked_into::<web_sys::HtmlElement>().focus();
    }
}

/// The focus is idle on the body, and on the heading that stands in for it. The page stays where it is scrolled to.
fn focus_if_idle(selector: &str) {
    if document().active_element().is_none_or(|active| matches!(active.tag_name().as_str(), "BODY" | "H1"))
        && let Ok(Some(element)) = document().query_selector(selector)
    {
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        let _ = element.unchecked_into::<web_sys::HtmlElement>().focus_with_options(&options);
    }
}

/// Focuses an element once it is drawn, if the focus has gone with whatever it replaced.
pub fn catch_focus(selector: &'static str) {
    // Focusing forces a layout, which would double the length of the task that drew the screen.
    once_hydrated(move || after(0, move || focus_if_idle(selector)));
}

/// Gives the focus a new place whenever its element is removed, which not every browser has an event for.
pub fn never_lose_focus() {
    let focused = Rc::new(Cell::new(document().active_element()));
    let latest = focused.clone();
    EventListener::new(&window(), "focusin", move |_| latest.set(document().active_element())).forget();
    let check = Closure::<dyn FnMut()>::new(move || match focused.take() {
        Some(element) if !element.is_connected() => after(CATCH_MS, || LANDINGS.into_iter().for_each(focus_if_idle)),
        kept => focused.set(kept),
    });
    let removals = MutationObserverInit::new();
    removals.set_child_list(true);
    removals.set_subtree(true);
    // Neither fails, given a function and something to watch for.
    let _ = MutationObserver::new(check.into_js_value().unchecked_ref())
        .and_then(|observer| observer.observe_with_options(&document(), &removals));
}

pub fn path() -> String {
    window().location().pathname().unwrap_or_default()
}

/// A value from the address's query.
pub fn parameter(name: &str) -> Option<String> {
    web_sys::UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(name)
}

/// Changes the address that a reload would open, and nothing else.
pub fn set_address(path: &str) {
    let state = wasm_bindgen::JsValue::NULL;
    let _ = window().history().and_then(|history| history.replace_state_with_url(&state, "", Some(path)));
}
