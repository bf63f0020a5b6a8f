//! Reaching a player who is not touching the board: a screen that stays on, the tab's title, a chime and a buzz.

use crate::{
    client::{
        page,
        sound::{self, Chime},
        wake,
    },
    ui::{self, dialog::Behind},
};
use leptos::prelude::*;

/// What there is to chime about, with the game and turn, so that each occasion chimes once.
pub type Occasion = (Chime, u32, u16);

/// `status` is the tab's title, for a viewer who has a seat.
pub fn start(occasion: Signal<Option<Occasion>>, is_playing: Signal<bool>, status: Box<dyn Fn() -> Option<String>>) {
    wake::keep_awake(is_playing);
    page::once_hydrated(sound::unlock_on_touch);
    let Behind(behind_dialogs) = expect_context();
    page::effect(move || {
        if let Some(status) = status() {
            let mark = if matches!(occasion.get(), Some((Chime::Call, ..))) { "● " } else { "" };
            document().set_title(&ui::tab_title(&format!("{mark}{status}")));
            behind_dialogs.set(status);
        }
    });
    let mut last = occasion.get_untracked();
    page::effect(move || {
        let now = occasion.get();
        let is_new = std::mem::replace(&mut last, now) != now;
        if let Some((chime, ..)) = now.filter(|_| is_new) {
            sound::play(chime);
        }
    });
}
