//! The physical keyboard and the clipboard, which do what the keys on screen do.

use super::Draft;
use crate::client::{page, preferences::TYPE_ANYWHERE};
use gloo_events::{EventListener, EventListenerOptions};
use leptos::prelude::window;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Event, KeyboardEvent};

/// Types into `draft` from anywhere on the page, until the calling view goes away.
pub fn listen(draft: Draft, submit: impl Fn() + Copy + 'static) {
    let mut listeners = Vec::new();
    page::effect(move || {
        let listen = |name, handle: Box<dyn FnMut(&Event)>| {
            EventListener::new_with_options(&window(), name, EventListenerOptions::enable_prevent_default(), handle)
        };
        listeners.extend([
            listen("keydown", Box::new(move |event| on_key(event.unchecked_ref(), draft, &submit))),
            listen("paste", Box::new(move |event| on_paste(event.unchecked_ref(), draft))),
            // A clicked key that kept the focus would take the next Enter for itself.
            listen(
                "mousedown",
                Box::new(|event| {
                    if is_within(event, ".console button, .reuse") {
                        event.prevent_default();
                        focus_draft();
                    }
                }),
            ),
        ]);
    });
}

fn on_key(event: &KeyboardEvent, draft: Draft, submit: &dyn Fn()) {
    if event.ctrl_key() || event.meta_key() || event.alt_key() || is_within(event, "dialog, [name=name]") {
        return;
    }
    // Speech input and unsteady hands press keys by accident (WCAG 2.1.4).
    if !is_within(event, ".console") && !TYPE_ANYWHERE.is_on() {
        return;
    }
    let key = event.key();
    let initial = key.parse().ok().filter(|letter| draft.rules.symbol(*letter).is_ok());
    match (key.as_str(), digit_of(&key, &event.code()).or(initial)) {
        ("Enter", _) if is_within(event, "a, button, summary") => return,
        ("Backspace" | "Delete", _) => draft.delete(),
        ("Enter", _) | (_, Some(_)) if event.repeat() => {}
        ("Enter", _) => submit(),
        (_, Some(symbol)) => draft.type_symbol(symbol),
        _ => return,
    }
    event.prevent_default();
    focus_draft();
}

/// The digit on a key. Some layouts need Shift for it, and some type another script's numeral.
fn digit_of(key: &str, physical_key: &str) -> Option<char> {
    let only_char = |text: &str| text.chars().next().filter(|only| only.len_utf8() == text.len());
    let printed = || only_char(physical_key.strip_prefix("Digit").or(physical_key.strip_prefix("Numpad"))?);
    only_char(key).and_then(|typed| [Some(typed), printed()].into_iter().flatten().find(char::is_ascii_digit))
}

fn on_paste(event: &ClipboardEvent, draft: Draft) {
    if let Some(text) =
        event.clipboard_data().and_then(|data| data.get_data("text").ok()).filter(|_| !is_within(event, "[name=name]"))
    {
        draft.paste(&text);
        focus_draft();
    }
}

fn is_within(event: &Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

/// Enter then submits, whatever had the focus before.
fn focus_draft() {
    page::focus(".slots");
}

#[cfg(test)]
mod tests {
    use super::digit_of;

    #[test]
    fn a_digit_key_types_its_digit_in_any_layout() {
        assert_eq!(digit_of("7", "Numpad7"), Some('7'));
        assert_eq!(digit_of("é", "Digit2"), Some('2'));
        assert_eq!(digit_of("۳", "Digit3"), Some('3'));
        assert_eq!(digit_of("7", "Digit2"), Some('7'));
        assert_eq!(digit_of("ArrowUp", "Numpad8"), None);
        assert_eq!(digit_of("a", "KeyA"), None);
    }
}
