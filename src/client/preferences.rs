//! What a player has chosen for this device.

use super::{cookies, storage};
use crate::protocol::Theme;
use leptos::prelude::document;

/// Something that is on until the player turns it off.
#[derive(Clone, Copy)]
pub struct Switch(&'static str);

pub const SOUND: Switch = Switch("codeclash:no-sound");
pub const VIBRATION: Switch = Switch("codeclash:no-vibration");
pub const TYPE_ANYWHERE: Switch = Switch("codeclash:no-type-anywhere");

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
    // Only a name that is no attribute's is refused.
    let _ = document().document_element().map(|root| root.set_attribute("data-theme", theme.key()));
    cookies::set(Theme::COOKIE, theme.key());
}

/// For a page from the device's copy, which was rendered for nobody in particular.
pub fn restore_theme() {
    if let Some(key) = cookies::get(Theme::COOKIE) {
        set_theme(Theme::from_key(&key));
    }
}
