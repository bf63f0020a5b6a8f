//! Keeping the screen on, where the browser allows it.

use super::page;
use gloo_events::EventListener;
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::prelude::*;

// web-sys has these only as unstable.
#[wasm_bindgen]
extern "C" {
    type Sentinel;

    #[wasm_bindgen(catch, js_namespace = ["navigator", "wakeLock"])]
    async fn request(kind: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method)]
    fn release(this: &Sentinel);
}

struct Lock(Sentinel);

impl Drop for Lock {
    fn drop(&mut self) {
        self.0.release();
    }
}

pub fn keep_awake(wanted: Signal<bool>) {
    let (wanted, shown_again) = (Memo::new(move |_| wanted.get()), ArcTrigger::new());
    let mut listener = None;
    page::effect(move || {
        // The browser lets go whenever the page is hidden.
        let notify = shown_again.clone();
        listener.get_or_insert_with(|| EventListener::new(&window(), "visibilitychange", move |_| notify.notify()));
        shown_again.track();
        if wanted.get() && !document().hidden() {
            // Dropped, and so released, when this effect runs again.
            let held = StoredValue::new_local(None);
            spawn_local(async move {
                let lock = request("screen").await.map(|sentinel| Lock(sentinel.unchecked_into()));
                held.try_set_value(lock.ok());
            });
        }
    });
}
