//! The database. Every query lives here, and is written once for SQLite and PostgreSQL.
//! Every write of a game goes through one batching writer.

mod assets;
mod bus;
mod copy;
mod decode;
mod expiry;
mod history;
mod log;
mod open;
mod players;
mod puzzles;
mod reads;
mod results;
mod rows;
mod wal;
mod writer;
mod writes;

pub use assets::StoredAsset;
pub use bus::{Bus, Heard};
pub use copy::{CopyError, backup, copy};
pub use history::{Played, Rival, Statistics, StoredGame};
pub use log::{Cursor, Entry, Logged};
pub use open::{Location, OpenError};
pub use players::Move;
pub use puzzles::{Entrant, Puzzle, SetChallenge, StoredAttempt};
pub use reads::{Queued, StoredRoom};
pub use results::{Finished, Kind, Outcome};
pub use writes::Write;

use crate::protocol::Refusal;
use serde::{Deserialize, Serialize};
use sqlx::AnyPool;
use std::{fmt, fs::File};

pub struct Store {
    readers: AnyPool,
    writer: writer::Writer,
    /// Only on PostgreSQL, where other instances may write too.
    bus: Option<Bus>,
    /// Held to keep a second server off the same file.
    _lock: Option<File>,
}

#[derive(Clone, Copy, PartialEq)]
enum Engine {
    Sqlite,
    Postgres,
}

/// Begins a transaction on PostgreSQL in which every read is as of one instant.
const SNAPSHOT: &str = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";

impl Store {
    pub fn bus(&self) -> Option<&Bus> {
        self.bus.as_ref()
    }

    pub async fn ping(&self) -> Result<(), Unavailable> {
        self.has_row(sqlx::query("SELECT 1 FROM heartbeat")).await.map(drop)
    }

    /// The engines differ in what `EXISTS` gives.
    async fn has_row(
        &self,
        query: sqlx::query::Query<'_, sqlx::Any, sqlx::any::AnyArguments>,
    ) -> Result<bool, Unavailable> {
        Ok(query.fetch_optional(&self.readers).await?.is_some())
    }
}

/// A hash of the token in a player's cookie. The token itself is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
        tracing::error!(%cause, "the database failed");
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
