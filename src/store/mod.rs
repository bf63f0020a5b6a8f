//! The database. Every query lives here, and every write goes through one batching writer.

mod history;
mod log;
mod open;
mod players;
mod puzzles;
mod reads;
mod results;
mod writer;
mod writes;

pub use history::{Played, Rival, Statistics, StoredGame};
pub use log::{Cursor, Entry, Logged};
pub use open::OpenError;
pub use players::Move;
pub use puzzles::{Entrant, Puzzle, SetChallenge, StoredAttempt};
pub use reads::{Queued, StoredRoom};
pub use results::{Finished, Kind, Outcome};
pub use writes::Write;

use crate::protocol::Refusal;
use sqlx::SqlitePool;
use std::{fmt, fs::File};

pub struct Store {
    readers: SqlitePool,
    writer: writer::Writer,
    /// Held to keep a second server off the same file.
    _lock: File,
}

/// A hash of the token in a player's cookie. The token itself is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlayerId(pub [u8; 16]);

/// Who sits in a seat.
#[derive(Clone, Debug, PartialEq)]
pub struct Holder {
    pub player: PlayerId,
    pub name: String,
}

/// The database failed, and the cause is logged. A write may or may not have happened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unavailable;

impl Unavailable {
    fn because(cause: impl fmt::Display) -> Self {
        tracing::error!("database: {cause}");
        Self
    }
}

impl From<sqlx::Error> for Unavailable {
    fn from(error: sqlx::Error) -> Self {
        Self::because(error)
    }
}

impl From<Unavailable> for Refusal {
    fn from(Unavailable: Unavailable) -> Self {
        Self::Unavailable
    }
}

impl PlayerId {
    fn to_hex(self) -> String {
        hex::encode(self.0)
    }

    fn from_hex(text: &str) -> Result<Self, Unavailable> {
        hex::FromHex::from_hex(text).map(Self).map_err(Unavailable::because)
    }
}
