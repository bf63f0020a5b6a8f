//! What rooms of every format have in common.

pub mod alerts;
pub mod claims;
pub mod invite;
pub mod ring;

use super::{isolate, live, parts, tiles};
use crate::{
    api::action,
    client::Line,
    game::Seat,
    protocol::{Form, RoomCode},
};
use leptos::prelude::*;

const CONFETTI: &str = "5*28*1*70*39*46*8*2*05*7";

/// A player's name, ready for a sentence.
pub fn name(line: Line, seat: Seat) -> String {
    isolate(&line.person(seat).name)
}

/// The latest refusal.
pub fn refusal(line: Line) -> AnyView {
    parts::announcement("alert", "refusal", move || refusal_words(line).unwrap_or_default())
}

pub fn refusal_words(line: Line) -> Option<String> {
    line.refused.read().as_ref().map(|(refusal, _)| refusal.to_string())
}

pub fn confetti() -> AnyView {
    parts::group("confetti", vec![tiles::plain("", CONFETTI)])
}

/// `name_class` can hide the name field, which then passes the remembered name on untouched.
pub fn join_form(code: RoomCode, form: Form, name_class: &'static str) -> AnyView {
    view! {
        <form class="stack" method="post" action=action::JOIN_INVITE>
            {parts::form_refusal(form.refusal)}
            {parts::group(name_class, vec![parts::name_field(form.name)])}
            <button class="button primary" name="code" value=code.to_string()>"Join"</button>
        </form>
    }
    .into_any()
}

pub fn join_as_another(code: RoomCode) -> AnyView {
    let face = parts::face("", "Join as another player");
    parts::post_button(action::JOIN_AS_ANOTHER, ("code", code.to_string()), "button quiet", face)
}

/// For someone who plays several seats: a link to one of them that no tab is showing.
pub fn other_seat_link(line: Line, code: RoomCode) -> AnyView {
    let unshown = move || {
        let people = line.people.read();
        people.seats.iter().find(|person| person.yours && !person.is_online()).map(|person| person.seat)
    };
    let link = move |seat| parts::new_tab_link(code.path(seat), parts::face("", "Open the other seat in a new tab"));
    live::keyed(unshown, move |seat| seat.map_or_else(live::nothing, link)).into_any()
}
