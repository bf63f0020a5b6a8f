//! One viewer's party, as the screens see it.

use super::Line;
use crate::{
    game::{
        Change, Rules, Seat,
        party::{Action, Control, Head, Member, Phase, Play, Row, Settings, View},
    },
    protocol::{Ask, Request},
};
use leptos::prelude::*;

/// Each part of the view is tracked on its own, so that one guess redraws one breaker of a hundred.
#[derive(Clone, Copy)]
pub struct PartySession {
    pub line: Line,
    state: StoredValue<State>,
}

struct State {
    view: View,
    head: ArcTrigger,
    members: ArcTrigger,
    /// By seat: that member and their rows.
    lanes: Vec<ArcTrigger>,
}

impl PartySession {
    pub fn new(line: Line, view: View) -> Self {
        let lanes = view.members.iter().map(|_| ArcTrigger::new()).collect();
        Self {
            line,
            state: StoredValue::new(State { view, head: ArcTrigger::new(), members: ArcTrigger::new(), lanes }),
        }
    }

    pub fn apply(self, change: Change) {
        let mut state = self.state.write_value();
        let before = state.view.head;
        let changed: Vec<_> = match &change {
            Change::Patch(patch) => patch
                .members
                .iter()
                .map(|member| member.seat)
                .chain(patch.rows.iter().map(|(seat, ..)| *seat))
                .collect(),
            _ => state.view.members.iter().map(|member| member.seat).collect(),
        };
        if !matches!(&change, Change::Patch(patch) if patch.members.is_empty()) {
            state.members.notify();
        }
        state.view.apply(change);
        let (head, seats) = (state.view.head, state.view.members.len());
        state.lanes.resize_with(seats, ArcTrigger::new);
        changed.into_iter().filter_map(|seat| state.lanes.get(seat.index())).for_each(|lane| lane.notify());
        if head != before {
            state.head.notify();
        }
        if head.round != before.round {
            // Their refusals would put them back in the circles of the new round.
            let is_guess = |ask: &Ask| matches!(ask, Ask::Party(_, Play { action: Action::Guess(_), .. }));
            self.line.pending.write().retain(|request| !is_guess(&request.ask));
        }
        if head.round != before.round || std::mem::discriminant(&head.phase) != std::mem::discriminant(&before.phase) {
            self.line.dismiss_refusal();
        }
    }

    pub fn head(self) -> Head {
        let state = self.state.read_value();
        state.head.track();
        state.view.head
    }

    pub fn phase(self) -> Phase {
        self.head().phase
    }

    pub fn rules(self) -> Rules {
        self.head().settings.rules()
    }

    pub fn is_in_control(self) -> bool {
        self.head().you == Some(self.head().controller())
    }

    pub fn members(self) -> Vec<Member> {
        let state = self.state.read_value();
        state.members.track();
        state.view.members.clone()
    }

    pub fn member(self, seat: Seat) -> Member {
        let state = self.state.read_value();
        state.lanes.get(seat.index()).inspect(|lane| lane.track());
        state.view.members.get(seat.index()).copied().unwrap_or_default()
    }

    /// The viewer, if they have a seat.
    pub fn you(self) -> Option<Member> {
        self.head().you.map(|seat| self.member(seat))
    }

    pub fn rows(self, seat: Seat) -> Vec<Row> {
        let state = self.state.read_value();
        state.lanes.get(seat.index()).inspect(|lane| lane.track());
        state.view.rows.get(seat.index()).cloned().unwrap_or_default()
    }

    /// As of now, but tracking only arrivals, solves and the phase, not each guess.
    pub fn standings(self) -> Vec<Seat> {
        let state = self.state.read_value();
        state.members.track();
        state.head.track();
        state.view.standings()
    }

    /// This round's actions that are on their way, oldest first.
    pub fn sending(self) -> Vec<Action> {
        let round = self.head().round;
        let action = |request: &Request| match &request.ask {
            Ask::Party(_, play) if play.round == round => Some(play.action.clone()),
            _ => None,
        };
        self.line.pending.read().iter().filter_map(action).collect()
    }

    /// With any change that is still on its way, so that two quick changes both count.
    pub fn wanted_settings(self) -> Settings {
        self.sending().into_iter().fold(self.head().settings, |settings, action| match action {
            Action::Control(Control::Configure(wanted)) => wanted,
            _ => settings,
        })
    }

    /// Acts in the round now on screen.
    pub fn act(self, action: Action) {
        let Head { you, round, .. } = self.state.read_value().view.head;
        if let Some(seat) = you {
            self.line.ask(Ask::Party(seat, Play { round, action }));
        }
    }

    pub fn control(self, control: Control) {
        self.act(Action::Control(control));
    }
}
