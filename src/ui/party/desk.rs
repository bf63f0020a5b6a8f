//! The screen of whoever is not guessing: what the phase needs on one side, the breakers on the other.

use super::{breakers, controls, setup, winners, words};
use crate::{
    client::{PartySession, pace},
    game::party::Phase,
    protocol::Invite,
    ui::{
        live,
        parts::{self, face},
        pegs,
        room::{self, invite},
    },
};
use leptos::prelude::*;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    SettingUp,
    Gathering,
    Racing,
    Over,
}

pub fn desk(party: PartySession, invite: Invite) -> AnyView {
    let wanted = move || match party.phase() {
        Phase::Setup if party.is_in_control() => Stage::SettingUp,
        Phase::Setup => Stage::Gathering,
        Phase::Racing { .. } => Stage::Racing,
        Phase::Over(_) | Phase::Closed => Stage::Over,
    };
    let shown = RwSignal::new(wanted());
    let (wanted, stage) = (Memo::new(move |_| wanted()), move || shown.get());
    let show = move || {
        shown.set(wanted.get());
        (pace::SLICE, false)
    };
    pace::when_changed(Box::new(move || _ = wanted.get()), Rc::new(show));
    let panels = live::keyed(stage, move |stage| {
        match stage {
            Stage::SettingUp => {
                vec![welcome(party, &invite), parts::group("card panel setup", vec![setup::setup(party)])]
            }
            Stage::Gathering | Stage::Racing => vec![poster(party, &invite)],
            Stage::Over => vec![winners::winners(party)],
        }
        .into_any()
    });
    let class = live::text(move || {
        match stage() {
            Stage::SettingUp => "desk setting-up",
            Stage::Gathering => "desk gathering",
            Stage::Racing => "desk racing",
            Stage::Over if party.you().is_some_and(|you| you.titles.count() > 0) => "desk finished won",
            Stage::Over => "desk finished",
        }
        .to_owned()
    });
    let title = vec![
        parts::announcement("status", "status", move || words::status(party)),
        parts::announcement("alert", "solve", move || words::latest_solve(party)),
    ];
    let clock = live::when(move || stage() == Stage::Racing, move || words::clock(party));
    let refusal = live::when(move || stage() != Stage::SettingUp, move || room::refusal(party.line));
    let head =
        vec![clock.into_any(), parts::group("race-title", title), controls::main_button(party), refusal.into_any()];
    let children = vec![
        parts::heading("spoken", "Party".to_owned()),
        parts::group("race-head", head),
        panels.into_any(),
        parts::group("pane field-of-play", vec![breakers::breakers(party, None), pegs::legend()]),
    ];
    view! { <div class=class>{children}</div> }.into_any()
}

fn advice(party: PartySession, invite: &Invite) -> AnyView {
    invite::advice(party.line, invite.reach, Box::new(move || party.members().len() < 2))
}

fn poster(party: PartySession, invite: &Invite) -> AnyView {
    let size = parts::paragraph("detail", move || words::size(party));
    let call =
        parts::subheading(move || if party.head().locked { "The room is locked" } else { "Scan to join" }.to_owned());
    parts::group("card panel way-in", vec![call, invite::poster(invite), size, advice(party, invite)])
}

fn welcome(party: PartySession, invite: &Invite) -> AnyView {
    let children = vec![
        invite::ways(invite, "Join my Code Clash party and race to crack the code.".to_owned()),
        advice(party, invite),
        parts::new_tab_link(invite.code.watch_path(), face("screen", "Big screen")),
        room::join_as_another(invite.code),
    ];
    parts::group("card panel welcome", children)
}
