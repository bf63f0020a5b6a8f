//! One viewer's room, as the screens see it.
//!
//! Screens read its signals and queue requests. Whoever runs the room takes requests from the front
//! of `pending` and answers through [`Session::receive`], so the screens cannot tell who that is.

use super::{Connection, RoomClock, chance::BrowserRng};
use crate::{
    game::{Action, Phase, Play, Row, Rules, Seat, Settings, Timestamp, View},
    protocol::{Ask, People, Person, Push, Refusal, Request},
};
use leptos::prelude::*;
use rand::RngCore;

#[derive(Clone, Copy)]
pub struct Session {
    pub view: RwSignal<View>,
    pub people: RwSignal<People>,
    pub connection: RwSignal<Connection>,
    pub clock: RoomClock,
    /// Requests not yet answered, oldest first.
    pub pending: RwSignal<Vec<Request>>,
    /// The latest refusal and what it refused, until the player does something else.
    pub refused: RwSignal<Option<(Refusal, Option<Ask>)>>,
}

impl Session {
    pub fn new(view: View, people: People, now: Timestamp) -> Self {
        Self {
            view: RwSignal::new(view),
            people: RwSignal::new(people),
            connection: RwSignal::new(Connection::Live),
            clock: RoomClock::new(now),
            pending: RwSignal::new(Vec::new()),
            refused: RwSignal::new(None),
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

    pub fn person(self, seat: Seat) -> Person {
        self.people.read().seats.get(seat.index()).cloned().unwrap_or_default()
    }

    /// This game's actions that are on their way, oldest first.
    pub fn sending(self) -> Vec<Action> {
        let game = self.view.read().game;
        let action = |request: &Request| match &request.ask {
            Ask::Play(_, play) if play.game == game => Some(play.action.clone()),
            _ => None,
        };
        self.pending.read().iter().filter_map(action).collect()
    }

    /// Acts in the game and turn now on screen.
    pub fn act(self, action: Action) {
        let view = self.view.read_untracked();
        let play = Play { game: view.game, turn: view.phase.turn().map_or(0, |turn| turn.number), action };
        if let Some(seat) = view.you {
            self.ask(Ask::Play(seat, play));
        }
    }

    pub fn ask(self, ask: Ask) {
        self.refused.set(None);
        let mut pending = self.pending.write();
        if pending.last().is_none_or(|last| last.ask != ask) {
            // 53 bits, which any JSON reader keeps whole.
            pending.push(Request { id: (BrowserRng.next_u64() >> 11) as i64, ask });
        }
    }

    pub fn receive(self, push: Push) {
        match push {
            Push::Room { now, change, ack, .. } => {
                let (game, phase) = untrack(|| (self.view.read().game, self.phase()));
                self.clock.set(now);
                self.view.write().apply(change);
                if untrack(|| self.view.read().game != game || self.phase().is_unfinished() != phase.is_unfinished()) {
                    self.refused.set(None);
                }
                self.settle(ack);
            }
            Push::People(people) => self.people.set(people),
            Push::Done(id) => drop(self.settle(Some(id))),
            // The request stays pending, and is sent again.
            Push::Refused { refusal: Refusal::Unavailable, .. } => {}
            Push::Refused { id, refusal } => {
                let ask = self.settle(id);
                if ask.is_some() || id.is_none() {
                    self.refused.set(Some((refusal, ask)));
                }
            }
            Push::Beat | Push::Outdated | Push::Lobby(_) => {}
        }
    }

    fn settle(self, id: Option<i64>) -> Option<Ask> {
        let index = self.pending.read_untracked().iter().position(|request| Some(request.id) == id)?;
        Some(self.pending.write().remove(index).ask)
    }
}
