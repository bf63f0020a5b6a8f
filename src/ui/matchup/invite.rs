//! The creator's screen while the other seat is empty.

use super::settings;
use crate::{
    client::Session,
    game::Action,
    protocol::Invite,
    ui::{
        parts::{self, face},
        room::{self, invite},
    },
};
use leptos::prelude::*;

pub fn invite(session: Session, invite: &Invite) -> AnyView {
    let close = parts::button("button quiet", face("", "Close room"), || false, move || session.act(Action::Resign));
    let children = vec![
        parts::announcement("status", "lead waiting", || "Waiting for your friend to join".to_owned()),
        invite::ways(invite, format!("Can you crack my code? Play {} with me.", session.settings().game.title())),
        invite::advice(session.line, invite.reach, Box::new(|| true)),
        settings::controls(session),
        room::refusal(session.line),
        parts::group("pair", vec![room::join_as_another(invite.code), close]),
    ];
    parts::card("invite", "Invite a friend".to_owned(), children)
}
