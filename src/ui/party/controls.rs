//! Running a party: Stop and Reset, managing the room, taking the controls, and leaving.

use super::{setup, words};
use crate::{
    client::PartySession,
    game::{
        Seat, Timestamp,
        party::{Action, Control, Head, Phase, Standing, TAKEOVER_AFTER},
    },
    protocol::Invite,
    ui::{
        choices,
        dialog::{self, Closer},
        live,
        parts::{self, face},
        room::{self, invite},
    },
};
use leptos::prelude::*;

/// A second tap must not confirm the first, nor land on Reset after Stop and sweep the winners away.
const DOUBLE_TAP_MS: i64 = 700;
const ARMED_MS: i64 = 6_000;

pub fn is_in(party: PartySession) -> bool {
    party.phase() != Phase::Closed && party.you().is_some_and(|you| you.standing == Standing::In)
}

fn may_take_over(party: PartySession) -> bool {
    let (head, line) = (party.head(), party.line);
    let is_long_gone =
        |seat| line.person(seat).away_since.is_some_and(|since| line.clock.now().since(since) >= TAKEOVER_AFTER);
    is_in(party) && !head.settings.classroom && is_long_gone(head.master) && is_long_gone(head.controller())
}

/// Stop, which then becomes Reset. For a breaker, the offer to take over from an absent master.
pub fn main_button(party: PartySession) -> AnyView {
    #[derive(Clone, Copy, PartialEq)]
    enum Offer {
        Stop,
        Reset,
        TakeControls,
    }
    let offered = move || match party.phase() {
        Phase::Racing { .. } if party.is_in_control() => Some(Offer::Stop),
        Phase::Over(_) if party.is_in_control() => Some(Offer::Reset),
        _ => may_take_over(party).then_some(Offer::TakeControls),
    };
    let draw = move |offer| {
        let (words, class, action) = match offer {
            Offer::Stop => ("Stop", "button danger", Action::Control(Control::Stop)),
            Offer::Reset => ("Reset", "button primary", Action::Control(Control::Reset)),
            Offer::TakeControls => ("Take the controls", "button primary", Action::TakeControls),
        };
        let shown_at = party.line.clock.now();
        let is_too_soon = move || offer == Offer::Reset && party.line.clock.now().0 - shown_at.0 < DOUBLE_TAP_MS;
        let press = move || {
            if !untrack(is_too_soon) {
                party.act(action.clone());
            }
        };
        parts::button(class, face("", words), is_too_soon, press)
    };
    live::keyed(offered, move |offer| offer.map_or_else(live::nothing, draw)).into_any()
}

/// For the bar: Manage for whoever holds the controls, and Leave for everyone but the master.
pub fn tools(party: PartySession, invite: Invite) -> AnyView {
    let manage = move || {
        let invite = invite.clone();
        dialog::opener(
            "tool",
            face("friend", "Manage"),
            "Manage the room",
            Box::new(move |closer| manage(party, &invite, closer)),
        )
    };
    let leave = move || {
        let cost = || "You can come back by the same link, unless the room is locked.".to_owned();
        dialog::confirmed(face("flag", "Leave"), "Leave this party?", cost, ["Stay", "Yes, leave"], move || {
            party.act(Action::Leave)
        })
    };
    vec![
        live::when(move || is_in(party) && party.is_in_control(), manage).into_any(),
        live::when(move || is_in(party) && party.head().you != Some(party.head().master), leave).into_any(),
    ]
    .into_any()
}

fn manage(party: PartySession, invite: &Invite, closer: Closer) -> Vec<AnyView> {
    let is_master = party.head().you == Some(party.head().master);
    let others = move || {
        let Head { you, master, .. } = party.head();
        let seats =
            party.members().into_iter().filter(|member| member.standing == Standing::In).map(|member| member.seat);
        seats.filter(|seat| *seat != master && Some(*seat) != you).map(Seat::index).collect()
    };
    let entry = move |seat: usize| {
        let seat = Seat(seat as u16);
        let presence = move || if party.line.person(seat).is_online() { "" } else { "Away" }.to_owned();
        let mut children =
            vec![parts::paragraph("name", move || words::name(party, seat)), parts::paragraph("detail", presence)];
        children.extend(is_master.then(|| twice(party, ["Hand over", "Yes, hand over"], Control::HandOver(seat))));
        children.push(twice(party, ["Remove", "Yes, remove"], Control::Remove(seat)));
        parts::item(party.line.person(seat).name, children.into_any())
    };
    let is_locked = move || {
        party.sending().into_iter().fold(party.head().locked, |locked, action| match action {
            Action::Control(Control::Lock(wanted)) => wanted,
            _ => locked,
        })
    };
    let mut children = vec![
        invite::poster(invite),
        parts::new_tab_link(invite.code.watch_path(), face("screen", "Big screen")),
        choices::switch("Lock the room", "Nobody else can join.", is_locked, move |on| {
            party.control(Control::Lock(on))
        }),
        setup::open_guesses(party),
        parts::list("roster", "Players", live::list(others, entry)),
        room::refusal(party.line),
    ];
    children.extend(is_master.then(|| twice(party, ["Close room", "Yes, close it for everyone"], Control::Close)));
    children.push(closer.button("Done"));
    children
}

/// A button for what cannot be undone: the first press only changes its words, for a few seconds.
fn twice(party: PartySession, words: [&'static str; 2], control: Control) -> AnyView {
    let armed_at = RwSignal::new(None::<Timestamp>);
    let armed_for = move || armed_at.get().map(|at| party.line.clock.now().0 - at.0).filter(|ms| *ms < ARMED_MS);
    let is_too_soon = move || armed_for().is_some_and(|ms| ms < DOUBLE_TAP_MS);
    let press = move || match untrack(armed_for) {
        None => armed_at.set(Some(untrack(|| party.line.clock.now()))),
        Some(DOUBLE_TAP_MS..) => party.control(control.clone()),
        Some(_) => {}
    };
    let face = live::text(move || words[usize::from(armed_for().is_some())].to_owned());
    parts::button("button quiet", face.into_any(), is_too_soon, press)
}
