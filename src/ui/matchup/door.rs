//! What someone with no seat sees, and the ways to get one.

use super::{name, settings};
use crate::{
    client::Session,
    game::Seat,
    protocol::{Form, RoomCode},
    ui::{
        examples,
        parts::{self, face},
        problem,
        room::{self, claims},
    },
};
use leptos::prelude::*;

pub fn join(session: Session, code: RoomCode, form: Form) -> AnyView {
    let game = session.settings().game;
    let children = vec![
        parts::paragraph("lead", move || {
            format!("Hide four digits, then race to crack theirs. {}", examples::pitch(game))
        }),
        examples::example(game),
        settings::summary(session),
        room::join_form(code, form, ""),
        parts::link("plain-link", "/how-to-play".to_owned(), face("", "How to play")),
    ];
    parts::card("centred", format!("{} challenges you to {}", name(session, Seat::HOST), game.title()), children)
}

pub fn full(session: Session, code: RoomCode) -> AnyView {
    let among_friends = !session.settings().strangers;
    let advice = move || {
        let own_seat =
            "Both seats are taken. If one is yours, close the game in your other browser and ask for it here.";
        if among_friends { own_seat } else { "Both seats are taken." }.to_owned()
    };
    let children = vec![
        parts::paragraph("lead", advice),
        parts::group("stack", Seat::BOTH.map(|seat| claims::seat_row(session.line, seat, among_friends)).into()),
        room::refusal(session.line),
        parts::link("button", code.watch_path(), face("eye", "Watch")),
        problem::menu_link(),
    ];
    parts::card("centred", "This room is full".to_owned(), children)
}
