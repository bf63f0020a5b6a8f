//! One viewer's line to a room of any format: who is there, and the requests on their way.
//!
//! Screens read its signals and queue requests. Whoever runs the room takes requests from the front
//! of `pending` and answers through [`Line::receive`], so the screens cannot tell who that is.

use super::{Connection, RoomClock, Talk, chance::BrowserRng, local::Mode, notice};
use crate::{
    game::{Change, Illegal, Seat, Timestamp},
    protocol::{Ask, People, Person, Push, Refusal, Request, RoomCode},
};
use leptos::prelude::*;
use rand::Rng;

/// Where a room runs.
#[derive(Clone, Copy)]
pub enum Place {
    Server(RoomCode),
    Device(Mode),
    /// A code is being put together with no room to send it to.
    Nowhere,
}

impl Place {
    /// Where this device keeps `what` of the room.
    pub fn key(self, what: &str) -> String {
        match self {
            Self::Server(code) => format!("codeclash:{what}:{code}"),
            Self::Device(mode) => format!("codeclash:{what}:{}", mode.path()),
            Self::Nowhere => format!("codeclash:{what}"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Line {
    pub place: Place,
    pub people: RwSignal<People>,
    pub connection: RwSignal<Connection>,
    pub clock: RoomClock,
    /// Requests not yet answered, oldest first.
    pub pending: RwSignal<Vec<Request>>,
    /// The latest refusal and what it refused, until the player does something else.
    pub refused: RwSignal<Option<(Refusal, Option<Ask>)>>,
    pub talk: Talk,
}

pub(super) fn request(ask: Ask) -> Request {
    // 53 bits, which any JSON reader keeps whole.
    Request { id: (BrowserRng.next_u64() >> 11) as i64, ask }
}

impl Line {
    pub fn new(place: Place, people: People, now: Timestamp) -> Self {
        Self {
            place,
            people: RwSignal::new(people),
            connection: RwSignal::new(Connection::Live),
            clock: RoomClock::new(now),
            pending: RwSignal::new(Vec::new()),
            refused: RwSignal::new(None),
            talk: Talk::new(place),
        }
    }

    /// Someone who is muted goes by their seat's number.
    pub fn person(self, seat: Seat) -> Person {
        let person = self.people.read().seats.get(seat.index()).cloned().unwrap_or_default();
        if self.talk.is_muted(seat) { Person { name: format!("Player {}", seat.0 + 1), ..person } } else { person }
    }

    pub fn ask(self, ask: Ask) {
        self.dismiss_refusal();
        let mut pending = self.pending.write();
        if pending.last().is_none_or(|last| last.ask != ask) {
            pending.push(request(ask));
        }
    }

    /// Shows a refusal just as if the room had made it.
    pub fn refuse(self, why: Illegal) {
        self.refused.set(Some((why.into(), None)));
    }

    pub fn dismiss_refusal(self) {
        self.refused.set(None);
    }

    pub fn receive(self, push: Push, apply: &dyn Fn(Change)) {
        match push {
            Push::Room { now, change, ack, .. } => {
                self.clock.set(now);
                untrack(|| apply(change));
                self.settle(ack);
            }
            Push::People(people) => self.people.write().merge(people),
            Push::Talk(talk) => self.talk.receive(*talk),
            Push::Done(id) => drop(self.settle(Some(id))),
            Push::Refused { id: None, refusal: Refusal::Unavailable } => {
                notice::say("The server can’t save just now. Moves wait until it can, and none is lost.".to_owned());
            }
            // The request stays pending, and is sent again.
            Push::Refused { refusal: Refusal::Unavailable, .. } => {}
            Push::Refused { id, refusal } => match self.settle(id) {
                ask @ Some(Ask::Say(..)) => self.talk.refused.set(Some((refusal, ask))),
                None if id.is_some() => {}
                ask => self.refused.set(Some((refusal, ask))),
            },
            Push::Beat | Push::Outdated | Push::Lobby(_) => {}
        }
    }

    fn settle(self, id: Option<i64>) -> Option<Ask> {
        [self.pending, self.talk.pending].into_iter().find_map(|pending| {
            let index = pending.read_untracked().iter().position(|request| Some(request.id) == id)?;
            Some(pending.write().remove(index).ask)
        })
    }
}
