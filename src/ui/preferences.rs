//! Settings: the theme, sound, vibration and keys of this device.

use super::{choices, dialog, live, parts};
use crate::{
    client::{
        install,
        preferences::{self, SOUND, Switch, TYPE_ANYWHERE, VIBRATION},
    },
    protocol::Theme,
};
use leptos::prelude::AnyView;

pub fn button() -> AnyView {
    let body = |closer: dialog::Closer| {
        let names = Theme::ALL.iter().map(|theme| theme.title().to_owned()).collect();
        let is_on = |index: usize| Theme::ALL[index] == preferences::theme();
        let themes = choices::segments("Theme", names, is_on, |index| preferences::set_theme(Theme::ALL[index]));
        let switch = |name, meaning, switch: Switch| {
            choices::switch(name, meaning, move || switch.is_on(), move |on| switch.set(on))
        };
        vec![
            parts::group("themes", vec![themes]),
            switch("Sound", "A chime when it is your turn, and at the end.", SOUND),
            switch("Vibration", "A buzz at the same moments, on phones that allow it.", VIBRATION),
            switch(
                "Type anywhere",
                "Off, a keyboard types only while the code or its keys have the focus.",
                TYPE_ANYWHERE,
            ),
            match install::can_work_offline() {
                true => live::nothing(),
                false => {
                    parts::paragraph("advice", || "Installing and playing offline need an HTTPS address.".to_owned())
                }
            },
            closer.button("Done"),
        ]
    };
    dialog::opener("tool wordless", parts::face("settings", "Settings"), "Settings", Box::new(body))
}

/// A page whose bar has My games and Settings.
pub fn page_with_tools(main: AnyView) -> AnyView {
    let my_games = parts::link("tool", "/me".to_owned(), parts::face("", "My games"));
    parts::frame("page", vec![parts::bar(vec![parts::group("spacer", Vec::new()), my_games, button()])], main)
}
