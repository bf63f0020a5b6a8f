use super::{
    Change, Command, Event, Illegal, Matchup, Seat, Timestamp, View,
    attempt::{self, Attempt},
    party,
    party::Party,
    record::Record,
};
use rand::Rng;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// How long a room may go unused.
pub(super) const CLOSES_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// A room of any format, as whoever runs it needs to know it.
#[derive(Clone, Debug, PartialEq)]
pub enum Room {
    Matchup(Matchup),
    Party(Box<Party>),
    Attempt(Box<Attempt>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomView {
    Matchup(View),
    Party(party::View),
    Attempt(attempt::View),
}

/// When a command's events happened, and that command's number within the room.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    pub at: Timestamp,
    pub seq: u32,
}

impl Room {
    /// The room that a game's events lead to, or `None` if they do not begin with its opening.
    pub fn replay<'a>(events: impl IntoIterator<Item = (Moment, &'a Event)>) -> Option<Self> {
        let mut events = events.into_iter();
        let mut room = match events.next()? {
            (moment, Event::Party(party::Event::Opened(opening))) => Self::Party(Box::new(Party::new(opening, moment))),
            (moment, Event::Attempt(attempt::Event::Opened(opening))) => {
                Self::Attempt(Box::new(Attempt::new(opening, moment)))
            }
            (moment, opened) => Self::Matchup(Matchup::replay([(moment.at, opened)])?),
        };
        events.for_each(|(moment, event)| room.apply(moment, event));
        Some(room)
    }

    /// Changes nothing, so a failed commit leaves nothing to undo. No events means nothing to do.
    pub fn decide(&self, command: &Command, now: Timestamp, rng: &mut impl Rng) -> Result<Vec<Event>, Illegal> {
        match self {
            Self::Matchup(matchup) => matchup.decide(command, now, rng),
            Self::Party(party) => Ok(party.decide(command, now, rng)?.into_iter().map(Event::Party).collect()),
            Self::Attempt(attempt) => Ok(attempt.decide(command)?.into_iter().map(Event::Attempt).collect()),
        }
    }

    /// Cannot fail: the event has already happened.
    pub fn apply(&mut self, moment: Moment, event: &Event) {
        match (self, event) {
            (Self::Party(party), Event::Party(event)) => party.apply(moment, event),
            (Self::Attempt(attempt), Event::Attempt(event)) => attempt.apply(moment, event),
            (Self::Party(_) | Self::Attempt(_), _) => {}
            (Self::Matchup(matchup), _) => matchup.apply(moment.at, event),
        }
    }

    /// Everything this viewer may know, and nothing else. A spectator has no seat.
    pub fn view(&self, viewer: Option<Seat>) -> RoomView {
        match self {
            Self::Matchup(matchup) => RoomView::Matchup(matchup.view(viewer)),
            Self::Party(party) => RoomView::Party(party.view(viewer)),
            Self::Attempt(attempt) => RoomView::Attempt(attempt.view(viewer)),
        }
    }

    /// The game, once it has been played out. That of an attempt holds a code which others may yet play.
    pub fn record(&self) -> Option<Record> {
        match self {
            Self::Matchup(matchup) => matchup.record(),
            Self::Party(party) => party.record(),
            Self::Attempt(attempt) => attempt.record(),
        }
    }

    /// What brings up to date a view as of the command numbered `seen`, or no view at all.
    /// `missed` is every event since then, or empty if they are not at hand.
    pub fn change(&self, viewer: Option<Seat>, seen: Option<u32>, missed: &[Event]) -> Change {
        match self {
            Self::Matchup(matchup) => matchup.change(viewer, missed),
            Self::Party(party) => party.change(viewer, seen),
            Self::Attempt(attempt) => Change::Attempt(Box::new(attempt.view(viewer))),
        }
    }

    /// When to send [`Command::Tick`]: as a clock runs out, or else when the room is due to close.
    pub fn next_deadline(&self) -> Option<Timestamp> {
        match self {
            Self::Matchup(matchup) => matchup.next_deadline(),
            Self::Party(party) => party.next_deadline(),
            Self::Attempt(_) => None,
        }
    }

    pub fn is_closed(&self) -> bool {
        !matches!(self, Self::Attempt(_)) && self.next_deadline().is_none()
    }

    pub fn has_clock_running(&self) -> bool {
        match self {
            Self::Matchup(matchup) => matchup.phase().deadline().is_some(),
            Self::Party(party) => party.phase().deadline().is_some(),
            Self::Attempt(_) => false,
        }
    }

    /// Whether its players have something to come back to. A party lasts until it closes.
    pub fn is_unfinished(&self) -> bool {
        match self {
            Self::Matchup(matchup) => matchup.phase().is_unfinished(),
            Self::Party(_) => !self.is_closed(),
            Self::Attempt(attempt) => !attempt.is_over(),
        }
    }

    /// The number of the current game or round, and whether it counts in statistics.
    pub fn current_game(&self) -> (u32, bool) {
        match self {
            Self::Matchup(matchup) => (matchup.game(), matchup.counts()),
            Self::Party(party) => (party.round(), party.counts()),
            Self::Attempt(_) => (1, true),
        }
    }

    /// Who may let another browser into `seat`.
    pub fn doorkeeper(&self, seat: Seat) -> Seat {
        self.party().map_or(seat.opponent(), Party::controller)
    }

    pub fn is_among_strangers(&self) -> bool {
        matches!(self, Self::Matchup(matchup) if matchup.settings().strangers)
    }

    pub fn party(&self) -> Option<&Party> {
        match self {
            Self::Party(party) => Some(party),
            _ => None,
        }
    }

    /// Its format's name in tables.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Matchup(matchup) => matchup.settings().game.key(),
            Self::Party(_) => "party",
            Self::Attempt(_) => "attempt",
        }
    }
}
