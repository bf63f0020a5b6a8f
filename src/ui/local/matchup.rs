//! Clash and Duel against the computer, or between two who share the device.

use super::{Screen, aid::aid, hand_over::hand_over};
use crate::{
    client::{
        Session,
        local::{Host, Mode, computer},
    },
    game::{Phase, RoomView, Seat},
    solver::{Clue, Level},
    ui::{
        choices,
        compose::Draft,
        live,
        matchup::{Venue, alerts::alerts, resign::resign, table::table},
        parts::{self, face},
        problem,
    },
};
use leptos::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
enum Showing {
    HandOver { to: Seat, turn: Option<u16> },
    Table { game: u32, you: Option<Seat> },
}

#[derive(Clone, Copy)]
struct OnDevice(Host, Session);

pub fn screen(host: Host) -> Option<Screen> {
    let RoomView::Matchup(view) = host.view() else { return None };
    let session = Session::new(host.line, view);
    host.run(Box::new(move |change| session.apply(change)));
    let showing = move || match (session.you(), untrack(|| host.awaited()), session.phase().turn()) {
        (None, Some(to), turn) => Showing::HandOver { to, turn: turn.map(|turn| turn.number) },
        (you, ..) => Showing::Table { game: session.view.read().game, you },
    };
    let main = live::keyed(showing, move |showing| match showing {
        Showing::HandOver { to, .. } => hand_over(host, session, to),
        Showing::Table { game, you } => table(session, Arc::new(OnDevice(host, session)), game, you),
    });
    let game = parts::paragraph("bar-game", move || session.settings().game.title().to_owned());
    Some(Screen { class: "page room", tools: vec![game, alerts(session), resign(session)], main: main.into_any() })
}

impl OnDevice {
    fn has_computer(self) -> bool {
        matches!(self.0.mode, Mode::Computer(_))
    }
}

impl Venue for OnDevice {
    fn briefing(&self) -> AnyView {
        let Self(host, session) = *self;
        let has_computer = self.has_computer();
        let levels = move || {
            let names = Level::ALL.map(|level| level.title().to_owned()).into();
            let is_on = move |index: usize| Level::ALL[index] == host.level();
            let levels =
                choices::segments("Computer’s level", names, is_on, move |index| host.set_level(Level::ALL[index]));
            parts::group("levels", vec![levels])
        };
        live::when(move || has_computer && matches!(session.phase(), Phase::Choosing { ready: [false, _], .. }), levels)
            .into_any()
    }

    fn next_steps(&self) -> Vec<AnyView> {
        let host = self.0;
        vec![
            parts::button("button primary", face("again", "Rematch"), || false, move || host.play_again()),
            problem::menu_link(),
        ]
    }

    fn aid(&self, draft: Draft) -> AnyView {
        let session = self.1;
        match self.has_computer() {
            true => aid(draft, Memo::new(move |_| Clue::of_turns(&session.view.read(), Seat::HOST))),
            false => live::nothing(),
        }
    }

    fn label(&self, seat: Seat) -> Option<AnyView> {
        let (host, is_computer) = (self.0, self.has_computer() && seat == computer::SEAT);
        Some(parts::paragraph("presence", move || if is_computer { host.level().title() } else { "" }.to_owned()))
    }
}
