//! Reactions as they are seen: each bursts from its sender's name, or beside it if that is out of sight.

use crate::{
    client::{Line, page},
    game::Seat,
    protocol::EMOJI,
};
use leptos::{html::Div, prelude::*};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlElement;

/// Any more would hide the game. The rest of a flood is not drawn.
const MAX_AT_ONCE: usize = 10;
/// Of those, with their name out of sight. They stand side by side in the bar.
const TAGS: usize = 3;
const LIFETIME_MS: u32 = 1_800;

pub fn layer(line: Line) -> AnyView {
    let layer = NodeRef::<Div>::new();
    page::effect(move || {
        line.talk.reactions.track();
        let reactions = std::mem::take(&mut *line.talk.reactions.write_untracked());
        let Some(layer) = layer.get_untracked() else { return };
        let room = MAX_AT_ONCE.saturating_sub(layer.child_element_count() as usize);
        // All measuring comes before any drawing, so the page is laid out once.
        let measured = reactions.into_iter().take(room).map(|(seat, emoji)| (seat, emoji, place_of(seat)));
        for (seat, emoji, place) in measured.collect::<Vec<_>>() {
            // It can fail only in a document that is going away.
            let _ = draw(&layer, &untrack(|| line.person(seat).name), EMOJI[usize::from(emoji)], place);
        }
    });
    view! { <div class="bursts" role="log" aria-label="Reactions" node_ref=layer></div> }.into_any()
}

/// The middle of the seat's name, if it can be seen.
fn place_of(seat: Seat) -> Option<(f64, f64)> {
    let name = document().query_selector(&format!("[data-seat='{}']", seat.0)).ok()??;
    let bounds = name.get_bounding_client_rect();
    let (x, y) = (bounds.left() + bounds.width() / 2.0, bounds.top() + bounds.height() / 2.0);
    name.contains(document().element_from_point(x as f32, y as f32).as_deref()).then_some((x, y))
}

fn draw(
    layer: &HtmlElement,
    name: &str,
    (emoji, meaning): (&str, &str),
    place: Option<(f64, f64)>,
) -> Result<(), JsValue> {
    let burst: HtmlElement = document().create_element("p")?.unchecked_into();
    let class = match place {
        Some((x, y)) => {
            burst.style().set_css_text(&format!("--x:{}px;--y:{}px", x as i32, y as i32));
            "burst"
        }
        None if layer.query_selector_all(".tag")?.length() as usize >= TAGS => "spoken",
        None => "burst tag",
    };
    burst.set_class_name(class);
    for (tag, text) in [("bdi", name), ("span", &format!(": {meaning}")), ("i", emoji)] {
        let part = document().create_element(tag)?;
        part.set_text_content(Some(text));
        part.set_attribute("aria-hidden", if tag == "i" { "true" } else { "false" })?;
        burst.append_child(&part)?;
    }
    layer.append_child(&burst)?;
    page::after(LIFETIME_MS, move || burst.remove());
    Ok(())
}
