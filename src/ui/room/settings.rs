//! The clock and Last reply: set by a room's creator, shown to everyone.

use crate::{
    client::Session,
    game::{Action, Settings, TurnClock},
    ui::{live, parts},
};
use leptos::prelude::*;

/// With any change that is still on its way, so that two quick changes both count.
fn wanted(session: Session) -> Settings {
    session.sending().into_iter().fold(session.settings(), |settings, action| match action {
        Action::Configure { clock, last_reply } => Settings { clock, last_reply, ..settings },
        _ => settings,
    })
}

fn length(clock: TurnClock) -> String {
    match clock.0 {
        0 => "Off".to_owned(),
        seconds @ ..=60 => format!("{seconds} s"),
        seconds => format!("{} min", seconds / 60),
    }
}

pub fn summary(session: Session) -> AnyView {
    parts::paragraph("rules-summary", move || {
        let Settings { clock, last_reply, .. } = session.settings();
        let clock = if clock == TurnClock::OFF { "No clock".to_owned() } else { format!("{} a turn", length(clock)) };
        if last_reply { clock + " · Last reply" } else { clock }
    })
}

pub fn controls(session: Session) -> AnyView {
    let choice = move |kind: &'static str,
                       words: AnyView,
                       is_on: Signal<bool>,
                       changed: Box<dyn Fn(Settings) -> Settings>| {
        let change = move |_| {
            let Settings { clock, last_reply, .. } = changed(untrack(|| wanted(session)));
            session.act(Action::Configure { clock, last_reply });
        };
        let on = live::flag(move || is_on.get());
        view! {
            <label class=kind>
                <input type=kind name=kind checked=is_on.get_untracked() prop:checked=on disabled=live::until_hydrated() on:change=change />
                {words}
            </label>
        }
        .into_any()
    };
    let clocks = TurnClock::CHOICES.map(|clock| {
        let is_on = Signal::derive(move || wanted(session).clock == clock);
        choice("radio", length(clock).into_any(), is_on, Box::new(move |settings| Settings { clock, ..settings }))
    });
    let last_reply = choice(
        "checkbox",
        view! { <span><b>"Last reply"</b><small>"If the starter cracks it, the other gets one guess to draw."</small></span> }.into_any(),
        Signal::derive(move || wanted(session).last_reply),
        Box::new(|settings| Settings { last_reply: !settings.last_reply, ..settings }),
    );
    view! {
        <div class="settings">
            <fieldset><legend>"Turn clock"</legend>{parts::group("segments", clocks.into())}</fieldset>
            {last_reply}
        </div>
    }
    .into_any()
}
