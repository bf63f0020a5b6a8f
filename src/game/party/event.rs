use super::{Ending, Settings, Standing, Tally};
use crate::game::{Code, Seat, codec, secret::Secret};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// Begins a round. A party can be rebuilt from here without anything earlier.
    Opened(Box<Opening>),
    /// Fills the next seat.
    Joined {
        doubled: bool,
    },
    Stood(Seat, Standing),
    Reclaimed(Seat),
    Configured(Settings),
    Locked(bool),
    HandedOver(Seat),
    Deputised(Option<Seat>),
    Started {
        #[serde(with = "codec::secret")]
        secret: Secret,
        setter: Option<Seat>,
    },
    /// Puts a seat in the race, with the code that it has to break.
    Entered(Seat, #[serde(with = "codec::secret")] Secret),
    Guessed(Seat, Code),
    /// After the first solve, and again after an outage.
    CountdownBegan,
    Ended(Ending),
    Closed,
}

/// All that a party carries from one round into the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    /// Rounds are numbered from 1.
    pub(super) round: u32,
    pub(super) settings: Settings,
    pub(super) master: Seat,
    /// A breaker who holds the controls until the master returns.
    pub(super) deputy: Option<Seat>,
    pub(super) locked: bool,
    pub(super) doubled: bool,
    /// By seat. Seats are never reused.
    pub(super) seats: Vec<(Standing, Tally)>,
}
