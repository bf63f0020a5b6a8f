use super::{Code, Outcome, Score, Seat, Settings, TurnClock, attempt, codec, party, secret::Secret};
use serde::{Deserialize, Serialize};

/// Something that happened in a room. Events hold secrets: they go to storage, never to a viewer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// Begins a game. A room can be rebuilt from here without anything earlier.
    Opened(Opening),
    Joined {
        doubled: bool,
    },
    Reclaimed(Seat),
    Configured {
        clock: TurnClock,
        last_reply: bool,
    },
    LockedIn(Seat, #[serde(with = "codec::secret")] Secret),
    Started {
        starter: Seat,
    },
    Guessed(Code),
    Missed,
    ClockRestarted,
    Ended(Outcome),
    RematchOffered(Seat),
    Closed,
    Party(party::Event),
    Attempt(attempt::Event),
}

/// All that a room carries from one game into the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    pub(super) settings: Settings,
    /// Games are numbered from 1.
    pub(super) game: u32,
    pub(super) full: bool,
    pub(super) doubled: bool,
    pub(super) score: Score,
    /// `None` leaves it to a coin flip.
    pub(super) starter: Option<Seat>,
}

impl Event {
    pub fn opens_game(&self) -> bool {
        matches!(
            self,
            Self::Opened(_) | Self::Party(party::Event::Opened(_)) | Self::Attempt(attempt::Event::Opened(_))
        )
    }

    pub fn ends_game(&self) -> bool {
        matches!(self, Self::Ended(_) | Self::Party(party::Event::Ended(_)) | Self::Attempt(attempt::Event::Ended))
    }

    pub fn starts_play(&self) -> bool {
        matches!(
            self,
            Self::Started { .. } | Self::Party(party::Event::Started { .. }) | Self::Attempt(attempt::Event::Opened(_))
        )
    }

    /// Whether a seat gets a holder along with this.
    pub fn changes_seats(&self) -> bool {
        matches!(
            self,
            Self::Joined { .. }
                | Self::Reclaimed(_)
                | Self::Party(party::Event::Joined { .. } | party::Event::Reclaimed(_))
        )
    }

    /// Whether this only moves play along, leaving the phase as it was.
    pub fn is_move(&self) -> bool {
        matches!(
            self,
            Self::Guessed(_)
                | Self::Missed
                | Self::ClockRestarted
                | Self::Party(party::Event::Guessed(..))
                | Self::Attempt(attempt::Event::Guessed(_))
        )
    }
}
