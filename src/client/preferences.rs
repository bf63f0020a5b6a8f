//! What a player has chosen for this device.

use super::storage;
use crate::protocol::Theme;
use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::HtmlDocument;

/// Something that is on until the player turns it off.
#[derive(Clone, Copy)]
pub struct Switch(&'static str);

pub const SOUND: Switch = Switch("codeclash:no-sound");
pub const VIBRATION: Switch = Switch("codeclash:no-vibration");

impl Switch {
    pub fn is_on(self) -> bool {
        storage::get(self.0).is_none()
    }

    pub fn set(self, on: bool) {
        storage::set(self.0, (!on).then_some("yes"), "this setting");
    }
}

pub fn theme() -> Theme {
    let key = document().document_element().and_then(|root| root.get_attribute("data-theme"));
    Theme::from_key(&key.unwrap_or_default())
}

/// Shows it at once, and leaves the cookie from which the server renders later pages.
pub fn set_theme(theme: Theme) {
    // Neither can fail on a page that has its cookie.
    let _ = document().document_element().map(|root| root.set_attribute("data-theme", theme.key()));
    let cookie = format!("{}={}; Path=/; Max-Age=31536000; SameSite=Lax", Theme::COOKIE, theme.key());
    let _ = document().unchecked_into::<HtmlDocument>().set_cookie(&cookie);
}

/// For a page from the device's copy, which was rendered for nobody in particular.
pub fn restore_theme() {
    let cookies = document().unchecked_into::<HtmlDocument>().cookie().unwrap_or_default();
    if let Some(key) = cookies.split("; ").find_map(|cookie| cookie.strip_prefix(Theme::COOKIE)?.strip_prefix('=')) {
        set_theme(Theme::from_key(key));
    }
}
