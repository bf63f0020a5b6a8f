//! Picking a reaction, and muting players. The tray opens over the bar, so it covers no keys or clock.

use crate::{
    client::{Connection, Line},
    game::Seat,
    protocol::{EMOJI, Refusal, Say},
    ui::{
        choices,
        dialog::{self, Closer},
        live,
        parts::{self, face},
    },
};
use leptos::{html::Div, prelude::*};

pub fn tray(line: Line, seat: Seat) -> AnyView {
    let tray = NodeRef::<Div>::new();
    let key = |(emoji, name): (&'static str, &'static str)| {
        let react = move || {
            tray.get_untracked().map(|tray| tray.hide_popover());
            line.talk.refused.set(None);
            // Sent late, it would seem to be about something else.
            match line.connection.get_untracked() {
                Connection::Live => line.talk.say(seat, Say::React(emoji.to_owned())),
                _ => line.talk.refused.set(Some((Refusal::Unavailable, None))),
            }
        };
        parts::button("emoji", view! { <span role="img" aria-label=name>{emoji}</span> }.into_any(), || false, react)
    };
    let players = Box::new(move |closer| players(line, closer));
    view! {
        <button type="button" class="tool wordless" popovertarget="tray" disabled=live::until_hydrated()>{face("smile", "React")}</button>
        <div id="tray" class="tray" popover="auto" role="group" aria-label="Reactions" node_ref=tray>
            {Vec::from(EMOJI.map(key))}
            {dialog::opener("tool wordless", face("hush", "Mute a player"), "Mute a player", players)}
        </div>
    }
    .into_any()
}

fn players(line: Line, closer: Closer) -> Vec<AnyView> {
    let others = move || {
        let people = line.people.read();
        people
            .seats
            .iter()
            .filter(|person| !person.yours && !person.name.is_empty())
            .map(|person| person.seat.index())
            .collect()
    };
    let entry = move |seat: usize| {
        let (seat, talk) = (Seat(seat as u16), line.talk);
        let name = view! { <bdi class="name">{live::text(move || line.person(seat).name)}</bdi> };
        let toggle =
            choices::checkbox(name.into_any(), move || talk.is_muted(seat), move |on| talk.set_muted(seat, on));
        view! { <li>{toggle}</li> }.into_any()
    };
    vec![
        parts::paragraph("lead", || "Hides their reactions, voice and name, for you alone.".to_owned()),
        parts::list("roster", "Players", live::list(others, entry)),
        closer.button("Done"),
    ]
}
