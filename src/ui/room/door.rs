//! What someone with no seat sees, and the ways to get one.

use super::{name, settings};
use crate::{
    api::action,
    client::Session,
    game::Seat,
    protocol::{Ask, Claim, Form, RoomCode},
    ui::{
        examples, live,
        parts::{self, face},
        problem,
    },
};
use leptos::prelude::*;

pub fn join(session: Session, code: RoomCode, form: Form) -> AnyView {
    let game = session.settings().game;
    let fields = view! {
        <form class="stack" method="post" action=action::JOIN_INVITE>
            {parts::form_refusal(form.refusal)}
            {parts::name_field(form.name)}
            <button class="button primary" name="code" value=code.to_string()>"Join"</button>
        </form>
    };
    let children = vec![
        parts::paragraph("lead", move || {
            format!("Hide four digits, then race to crack theirs. {}", examples::pitch(game))
        }),
        examples::example(game),
        settings::summary(session),
        fields.into_any(),
        parts::link("plain-link", "/how-to-play".to_owned(), face("", "How to play")),
    ];
    parts::card("centred", format!("{} challenges you to {}", name(session, Seat::HOST), game.title()), children)
}

pub fn full(session: Session, code: RoomCode) -> AnyView {
    let is_asking = move |seat| session.people.read().claim.is_some_and(|claim| claim.yours && claim.seat == seat);
    let can_claim = move |seat| !session.person(seat).online && !session.settings().strangers;
    let seat_row = move |seat: Seat| {
        let presence = move || match (is_asking(seat), session.person(seat).online) {
            (true, _) => format!("Waiting for {} to let you in…", name(session, seat.opponent())),
            (false, true) => "Online".to_owned(),
            (false, false) => "Away".to_owned(),
        };
        let claim = move || {
            parts::button(
                "button primary",
                face("", "That's me"),
                move || is_asking(seat),
                move || session.ask(Ask::Claim(seat)),
            )
        };
        let who = vec![parts::paragraph("name", move || name(session, seat)), parts::paragraph("detail", presence)];
        parts::group("seat", vec![parts::group("", who), live::when(move || can_claim(seat), claim).into_any()])
    };
    let advice = move || {
        let own_seat =
            "Both seats are taken. If one is yours, close the game in your other browser and ask for it here.";
        if session.settings().strangers { "Both seats are taken." } else { own_seat }.to_owned()
    };
    let children = vec![
        parts::paragraph("lead", advice),
        parts::group("stack", Seat::BOTH.map(seat_row).into()),
        super::refusal(session),
        parts::link("button", format!("/r/{code}/watch"), face("eye", "Watch")),
        problem::menu_link(),
    ];
    parts::card("centred", "This room is full".to_owned(), children)
}

/// Asks a player whether a newcomer really is their absent opponent.
pub fn claim_prompt(session: Session) -> AnyView {
    let claim = move || session.people.read().claim.filter(|claim| session.you() == Some(claim.seat.opponent()));
    let prompt = move |Claim { id, seat, .. }| {
        let answer = |class, words, admit| {
            parts::button(class, face("", words), || false, move || session.ask(Ask::Answer { claim: id, admit }))
        };
        let question =
            move || format!("Someone in another browser says they are {}. Give them the seat?", name(session, seat));
        let answers = vec![answer("button primary", "Let them in", true), answer("button", "No", false)];
        parts::group("card claim", vec![parts::announcement("alert", "", question), parts::group("pair", answers)])
    };
    live::keyed(claim, move |claim| claim.map_or_else(live::nothing, prompt)).into_any()
}
