//! Two panes with a divider between them. It moves by dragging, by its two buttons, or by arrow keys.

use crate::{
    client::page,
    ui::{
        live,
        parts::{self, face},
    },
};
use leptos::{
    ev::{KeyboardEvent, PointerEvent},
    html::Div,
    prelude::*,
};

/// The first pane's share, in percent.
const SHARES: (i32, i32) = (20, 80);
const STEP: i32 = 10;

pub fn split(first: AnyView, second: AnyView) -> AnyView {
    let (share, panes) = (RwSignal::new(55), NodeRef::<Div>::new());
    let set = move |wanted: i32| share.set(wanted.clamp(SHARES.0, SHARES.1));
    let nudge = move |by: i32| set(share.get_untracked() + by);
    // Set from here, since the page's policy forbids a style attribute in its HTML.
    page::effect(move || {
        let share = format!("{}%", share.get());
        panes.get().map(|panes| web_sys::HtmlElement::style(&panes).set_property("--share", &share));
    });
    let grab =
        |event: PointerEvent| drop(event_target::<web_sys::Element>(&event).set_pointer_capture(event.pointer_id()));
    let drag = move |event: PointerEvent| {
        if event_target::<web_sys::Element>(&event).has_pointer_capture(event.pointer_id())
            && let Some(bounds) = panes.get_untracked().map(|panes| panes.get_bounding_client_rect())
        {
            set(((f64::from(event.client_x()) - bounds.left()) * 100.0 / bounds.width()) as i32);
        }
    };
    let press = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" => nudge(-STEP),
        "ArrowRight" => nudge(STEP),
        _ => {}
    };
    let button = |class, words, by| parts::button(class, face("next", words), || false, move || nudge(by));
    view! {
        <div class="panes" node_ref=panes>
            {first}
            <div class="divider">
                {button("wordless back", "More room for the others", -STEP)}
                <div role="separator" tabindex="0" aria-label="Room for your guesses" aria-orientation="vertical"
                    aria-valuenow=live::text(move || share.get().to_string())
                    on:pointerdown=grab on:pointermove=drag on:keydown=press></div>
                {button("wordless", "More room for your guesses", STEP)}
            </div>
            {second}
        </div>
    }
    .into_any()
}
