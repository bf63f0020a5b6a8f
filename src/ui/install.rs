//! The Install button, where there is a way to.

use super::{
    dialog, live,
    parts::{self, face},
};
use crate::client::{
    install::{self, Way},
    page,
};
use leptos::prelude::*;

pub fn button() -> AnyView {
    let way = RwSignal::new(None);
    page::once_hydrated(move || install::follow_offer(way));
    let steps = |closer: dialog::Closer| {
        let steps = view! {
            <ol class="points">
                <li>"Press Share "{parts::icon("share")}" in the browser’s toolbar or menu."</li>
                <li>"Choose "<b>"Add to Home Screen"</b>"."</li>
                <li>"Open it once with a connection. From then on it also works with none."</li>
            </ol>
        };
        vec![steps.into_any(), closer.button("Done")]
    };
    let draw = move |way| match way {
        Some(Way::Prompt) => parts::button("tool", face("install", "Install"), || false, install::prompt),
        Some(Way::ShareSheet) => {
            dialog::opener("tool", face("install", "Install"), "Install Code Clash", Box::new(steps))
        }
        None => live::nothing(),
    };
    live::keyed(move || way.get(), draw).into_any()
}
