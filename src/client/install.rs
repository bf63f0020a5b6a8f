//! The app on the device: the service worker that keeps it there, and the offer to install it.

use super::{
    clock::page_age_ms,
    notice,
    page::{self, navigator_has},
    preferences, storage,
};
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::future::TimeoutFuture;
use js_sys::{Function, Reflect};
use leptos::{prelude::*, task::spawn_local};
use std::cell::Cell;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{ServiceWorkerRegistration, ServiceWorkerState};

pub const WORKER: &str = "/service-worker.js";
/// The page's own downloads go first.
const HEAD_START_MS: u32 = 500;
const PROBE_MS: u32 = 2_000;
/// Less than the service worker waits for the menu, so that a reload does not land on the copy again.
const PROMPT_ANSWER_MS: i64 = 2_500;

/// Plain HTTP pages have no service worker.
pub fn can_work_offline() -> bool {
    navigator_has("serviceWorker")
}

/// Has the browser store the app, or look for a newer one. A failure is worth a word only if `is_asked_for`.
pub fn keep_for_offline(is_asked_for: bool) {
    if !can_work_offline() {
        return;
    }
    let workers = window().navigator().service_worker();
    let report = move || {
        if is_asked_for && window().navigator().service_worker().controller().is_none() {
            notice::say("The app couldn’t be stored, so it needs a connection for now.".to_owned());
        }
    };
    spawn_local(async move {
        TimeoutFuture::new(HEAD_START_MS).await;
        let Ok(registration) = JsFuture::from(workers.register(WORKER)).await else { return report() };
        let registration: ServiceWorkerRegistration = registration.unchecked_into();
        if let Some(worker) = registration.is_object().then(|| registration.installing()).flatten() {
            let failed = move |_: &web_sys::Event, state| _ = (state == ServiceWorkerState::Redundant).then(report);
            EventListener::new(&worker.clone(), "statechange", move |event| failed(event, worker.state())).forget();
        }
    });
}

/// For a page that comes from the device's copy: the server has told it of neither the theme nor a new build.
pub fn take_up_copy() {
    preferences::restore_theme();
    if !can_work_offline() {
        return;
    }
    let workers = window().navigator().service_worker();
    // The first worker to take charge is this page's own build.
    let mut has_worker = workers.controller().is_some();
    let take_over = move |_: &web_sys::Event| {
        if std::mem::replace(&mut has_worker, true) && !storage::has_unsaved() {
            page::reload();
        }
    };
    EventListener::new(&workers, "controllerchange", take_over).forget();
    for event in ["visibilitychange", "online"] {
        let look = |_: &web_sys::Event| {
            spawn_local(async {
                // It fails with no network, and then there is nothing to do.
                let _ = look_for_new_build().await;
            });
        };
        EventListener::new(&window(), event, look).forget();
    }
}

async fn look_for_new_build() -> Result<JsValue, JsValue> {
    let registration = JsFuture::from(window().navigator().service_worker().ready()?).await?;
    JsFuture::from(registration.unchecked_into::<ServiceWorkerRegistration>().update()?).await
}

/// For a page that stands in for one that needs the server: brings the real one as soon as it can be had.
pub fn return_when_online() {
    let path = page::path();
    let address = if path.starts_with("/offline") { "/" } else { &path }.to_owned();
    spawn_local(async move {
        loop {
            TimeoutFuture::new(PROBE_MS).await;
            let asked_at = page_age_ms();
            let Ok(reply) = JsFuture::from(window().fetch_with_str(&address)).await else { continue };
            let is_in_time = address != "/" || page_age_ms() - asked_at < PROMPT_ANSWER_MS;
            if is_in_time && reply.unchecked_into::<web_sys::Response>().status() < 500 {
                return if address == path { page::reload() } else { page::replace(&address) };
            }
        }
    });
}

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// The browser has a dialog of its own.
    Prompt,
    /// iOS: through the share sheet, by hand.
    ShareSheet,
}

thread_local! {
    static PROMPT: Cell<Option<web_sys::Event>> = const { Cell::new(None) };
}

/// Keeps `way` saying how the app can be installed from this page, if it can.
pub fn follow_offer(way: RwSignal<Option<Way>>) {
    let navigator = window().navigator();
    let is_ios_tab = Reflect::get(&navigator, &"standalone".into()).is_ok_and(|standalone| standalone == false);
    if is_ios_tab && navigator.max_touch_points() > 0 {
        way.set(Some(Way::ShareSheet));
    }
    let offer = move |event: &web_sys::Event| {
        event.prevent_default();
        PROMPT.set(Some(event.clone()));
        way.set(Some(Way::Prompt));
    };
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "beforeinstallprompt", options, offer).forget();
    EventListener::new(&window(), "appinstalled", move |_| way.set(None)).forget();
    // The offer may have come before the WASM did. Chromium makes it again for a manifest that is new to it.
    if let (Ok(Some(link)), Some(head)) = (document().query_selector("link[rel=manifest]"), document().head()) {
        link.remove();
        let _ = head.append_child(&link);
    }
}

/// Each offer works once. If it is declined, the browser makes another.
pub fn prompt() {
    if let Some(offer) = PROMPT.take() {
        let _ = Reflect::get(&offer, &"prompt".into()).and_then(|prompt| Function::from(prompt).call0(&offer));
    }
}
