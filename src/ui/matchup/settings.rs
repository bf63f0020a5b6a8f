//! The clock and Last reply: set by a room's creator, shown to everyone.

use crate::{
    client::Session,
    game::{Action, Settings, TurnClock},
    ui::{choices, parts},
};
use leptos::prelude::*;

/// With any change that is still on its way, so that two quick changes both count.
fn wanted(session: Session) -> Settings {
    session.sending().into_iter().fold(session.settings(), |settings, action| match action {
        Action::Configure { clock, last_reply } => Settings { clock, last_reply, ..settings },
        _ => settings,
    })
}

pub fn summary(session: Session) -> AnyView {
    parts::paragraph("rules-summary", move || {
        let Settings { clock, last_reply, .. } = session.settings();
        let clock = if clock == TurnClock::OFF {
            "No clock".to_owned()
        } else {
            format!("{} a turn", choices::duration(clock.0))
        };
        if last_reply { clock + " · Last reply" } else { clock }
    })
}

pub fn controls(session: Session) -> AnyView {
    let clock = choices::segments(
        "Turn clock",
        TurnClock::CHOICES.map(|clock| choices::duration(clock.0)).into(),
        move |index| wanted(session).clock == TurnClock::CHOICES[index],
        move |index| {
            session.act(Action::Configure { clock: TurnClock::CHOICES[index], last_reply: wanted(session).last_reply })
        },
    );
    let last_reply = choices::switch(
        "Last reply",
        "If the starter cracks it, the other gets one guess to draw.",
        move || wanted(session).last_reply,
        move |last_reply| session.act(Action::Configure { clock: wanted(session).clock, last_reply }),
    );
    parts::group("settings", vec![clock, last_reply])
}
