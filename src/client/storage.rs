//! What this device remembers. Where it is full or blocked, the page remembers instead, and says so.

use super::notice;
use leptos::prelude::window;
use std::cell::RefCell;
use web_sys::Storage;

thread_local! {
    static UNSAVED: RefCell<Vec<(String, String)>> = const { RefCell::new(Vec::new()) };
}

fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

pub fn get(key: &str) -> Option<String> {
    let unsaved = UNSAVED.with_borrow(|unsaved| unsaved.iter().find(|(name, _)| name == key).cloned());
    unsaved.map(|(_, value)| value).or_else(|| storage()?.get_item(key).ok().flatten())
}

/// `None` forgets the key. `what` is the player's name for it, should it not be kept.
pub fn set(key: &str, value: Option<&str>, what: &str) {
    UNSAVED.with_borrow_mut(|unsaved| unsaved.retain(|(name, _)| name != key));
    if value.is_some_and(|value| storage().is_some_and(|storage| storage.set_item(key, value).is_ok())) {
        return;
    }
    // After a failed write, an older value would come back as if it were the latest.
    let _ = storage().map(|storage| storage.remove_item(key));
    if let Some(value) = value {
        UNSAVED.with_borrow_mut(|unsaved| unsaved.push((key.to_owned(), value.to_owned())));
        notice::say(format!("Storage is full or blocked, so {what} won’t outlast this page."));
    }
}

/// Whether a reload would lose anything.
pub fn has_unsaved() -> bool {
    UNSAVED.with_borrow(|unsaved| !unsaved.is_empty())
}
