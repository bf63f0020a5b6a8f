//! What someone outside a party sees, and the ways in.

use super::words;
use crate::{
    client::PartySession,
    game::{
        Illegal, Seat,
        party::{MAX_BREAKERS, Standing},
    },
    protocol::{Form, RoomCode},
    ui::{
        live,
        parts::{self, face},
        pegs,
        room::{self, claims},
    },
};
use leptos::prelude::*;

fn obstacle(party: PartySession) -> Option<Illegal> {
    let present = party.members().iter().filter(|member| member.standing == Standing::In).count();
    match party.you() {
        Some(you) if you.standing == Standing::Removed => Some(Illegal::Removed),
        _ if party.head().locked => Some(Illegal::Locked),
        _ => (present > MAX_BREAKERS).then_some(Illegal::PartyFull),
    }
}

pub fn door(party: PartySession, code: RoomCode, form: Form) -> AnyView {
    let has_seat = move || party.head().you.is_some();
    let way_in = live::keyed(
        move || (obstacle(party), party.head().settings.classroom || has_seat()),
        move |(obstacle, has_name)| match obstacle {
            Some(obstacle) => parts::form_refusal(Some(obstacle.into())),
            None => room::join_form(code, form.clone(), if has_name { "unshown" } else { "" }),
        },
    );
    let about = move || match party.head().settings.classroom {
        true => format!("Race to crack a code of {}. You will get a made-up name.", words::size(party)),
        false => format!("Race everyone to crack a code of {}.", words::size(party)),
    };
    let absent = move || {
        let members = party.members().into_iter().filter(|member| member.standing == Standing::In && !has_seat());
        let is_claimable = |seat: &Seat| {
            ![party.head().master, party.head().controller()].contains(seat) && !party.line.person(*seat).is_online()
        };
        members.map(|member| member.seat).filter(is_claimable).map(Seat::index).collect::<Vec<_>>()
    };
    let claims = move || {
        let rows = live::list(absent, move |seat| claims::seat_row(party.line, Seat(seat as u16), true));
        parts::disclosure("Already joined in another browser?", parts::group("stack", vec![rows]))
    };
    let children = vec![
        parts::group("emblem", vec![pegs::picture(party.rules().symbols().map(Some))]),
        parts::paragraph("lead", about),
        way_in.into_any(),
        live::when(move || !absent().is_empty(), claims).into_any(),
        room::refusal(party.line),
        parts::link("button", code.watch_path(), face("eye", "Watch")),
        parts::link("plain-link", "/how-to-play#party".to_owned(), face("", "How to play")),
    ];
    parts::card("centred", format!("{}’s party", words::name(party, party.head().master)), children)
}
