//! A table on the server, with an opponent who may be elsewhere.

use super::{Venue, name, result::ending};
use crate::{
    api::action,
    client::Session,
    game::{Action, Seat},
    protocol::Invite,
    ui::{
        parts::{self, face},
        problem,
        room::{self, invite},
    },
};
use leptos::prelude::*;

pub struct Online(pub Session, pub Invite);

impl Venue for Online {
    fn briefing(&self) -> AnyView {
        room::other_seat_link(self.0.line, self.1.code)
    }

    fn poster(&self) -> AnyView {
        invite::poster(&self.1)
    }

    fn next_steps(&self) -> Vec<AnyView> {
        self.0.you().map_or_else(|| vec![problem::menu_link()], |you| next_steps(self.0, you))
    }
}

fn next_steps(session: Session, you: Seat) -> Vec<AnyView> {
    let wants = move |seat: Seat| ending(session).is_some_and(|(_, rematch)| rematch[seat.index()]);
    let has_asked = move || wants(you) || session.sending().contains(&Action::Rematch);
    let news = move || {
        let them = name(session, you.opponent());
        match room::refusal_words(session.line) {
            Some(refusal) => refusal,
            None if !session.line.person(you.opponent()).is_online() => format!("{them} has left."),
            None if wants(you.opponent()) => format!("{them} wants a rematch!"),
            None if has_asked() => format!("Waiting for {them} to accept…"),
            None => String::new(),
        }
    };
    let settings = session.settings();
    let mut steps = vec![
        parts::announcement("alert", "notice", news),
        parts::button("button primary", face("again", "Rematch"), has_asked, move || session.act(Action::Rematch)),
        problem::menu_link(),
    ];
    if settings.strangers {
        steps.push(parts::post_button(
            action::SEARCH_AGAIN,
            ("game", settings.game.key().to_owned()),
            "button quiet",
            face("bolt", "New opponent"),
        ));
    }
    steps
}
