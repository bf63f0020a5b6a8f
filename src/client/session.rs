//! One viewer's game of Clash or Duel, as the screens see it.

use super::Line;
use crate::{
    game::{Action, Change, Phase, Play, Row, Rules, Seat, Settings, View},
    protocol::{Ask, Request},
};
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Session {
    pub line: Line,
    pub view: RwSignal<View>,
}

impl Session {
    pub fn new(line: Line, view: View) -> Self {
        Self { line, view: RwSignal::new(view) }
    }

    pub fn apply(self, change: Change) {
        let stage = || (self.view.read().game, self.phase().is_unfinished());
        let before = stage();
        self.view.write().apply(change);
        if stage() != before {
            self.line.dismiss_refusal();
        }
    }

    pub fn phase(self) -> Phase {
        self.view.read().phase
    }

    pub fn you(self) -> Option<Seat> {
        self.view.read().you
    }

    pub fn settings(self) -> Settings {
        self.view.read().settings
    }

    pub fn rules(self) -> Rules {
        self.view.read_untracked().settings.game.rules()
    }

    pub fn rows_of(self, seat: Seat) -> Vec<Row> {
        self.view.read().rows_of(seat).collect()
    }

    pub fn is_turn_of(self, seat: Seat) -> bool {
        self.phase().turn().is_some_and(|turn| turn.seat == seat)
    }

    pub fn is_your_turn(self) -> bool {
        self.you().is_some_and(|you| self.is_turn_of(you))
    }

    /// This game's actions that are on their way, oldest first.
    pub fn sending(self) -> Vec<Action> {
        let game = self.view.read().game;
        let action = |request: &Request| match &request.ask {
            Ask::Play(_, play) if play.game == game => Some(play.action.clone()),
            _ => None,
        };
        self.line.pending.read().iter().filter_map(action).collect()
    }

    /// Acts in the game and turn now on screen.
    pub fn act(self, action: Action) {
        let view = self.view.read_untracked();
        let play = Play { game: view.game, turn: view.phase.turn().map_or(0, |turn| turn.number), action };
        if let Some(seat) = view.you {
            self.line.ask(Ask::Play(seat, play));
        }
    }
}
