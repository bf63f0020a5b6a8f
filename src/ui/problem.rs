//! Addresses that lead nowhere, each with the reason and a way on.

use super::{parts, tiles};
use crate::{game::Illegal, protocol::Refusal};
use leptos::prelude::*;

pub fn headline(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::Illegal(Illegal::Closed) => "This room has closed",
        Refusal::NoSuchRoom | Refusal::RoomCodeLength | Refusal::RoomCodeCharacter(_) => "No such room",
        Refusal::ServerFull => "This server is full",
        _ => "Try again in a moment",
    }
}

pub fn refusal_card(refusal: Refusal) -> AnyView {
    let why = match refusal {
        Refusal::Illegal(Illegal::Closed) => "Its creator closed it, or it went unused for 24 hours.".to_owned(),
        _ => refusal.to_string(),
    };
    card(headline(refusal), why)
}

pub fn card(headline: &str, why: String) -> AnyView {
    let children = vec![
        parts::group("emblem", vec![tiles::plain("tile miss", "****")]),
        parts::paragraph("lead", move || why.clone()),
        menu_link(),
    ];
    parts::card("centred", headline.to_owned(), children)
}

pub fn menu_link() -> AnyView {
    parts::link("button", "/".to_owned(), parts::face("", "Back to the menu"))
}
