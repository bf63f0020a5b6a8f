//! The append-only log of all rooms' events.
//!
//! Each row points at its room's previous one. On SQLite it has no index: each room's newest row (its
//! head) is kept in memory, saved at a checkpoint now and then, and after a crash found again by
//! scanning the rows since the last checkpoint.

use super::{
    Engine, Unavailable,
    rows::{self, Cell, number, text},
};
use crate::{
    game::{Event, Moment, Timestamp, codec},
    protocol::RoomCode,
};
use sqlx::{AnyConnection, Row};
use std::collections::HashMap;

/// Bounds the scan at start-up.
const ROWS_PER_CHECKPOINT: i64 = 200_000;
/// Each number of rows is its own prepared statement, and sqlx caches 100.
pub(super) const ROWS_PER_INSERT: usize = 64;

/// How far a room's log goes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub seq: u32,
    pub(super) row: i64,
}

/// One command's events, about to become a row.
pub struct Entry {
    pub(super) room: RoomCode,
    pub(super) seq: u32,
    previous: Option<i64>,
    at: Timestamp,
    request: Option<i64>,
    events: String,
}

/// A row, read back.
pub struct Logged {
    pub moment: Moment,
    pub request: Option<i64>,
    pub events: Vec<Event>,
}

impl Entry {
    pub fn new(room: RoomCode, after: Cursor, at: Timestamp, request: Option<i64>, events: &[Event]) -> Self {
        let previous = (!events.iter().any(Event::opens_game)).then_some(after.row);
        Self { room, seq: after.seq + 1, previous, at, request, events: codec::encode(events) }
    }

    fn cells(&self) -> [Cell; 7] {
        let (previous, request) = (Cell::Number(self.previous), Cell::Number(self.request));
        [
            text(self.room.as_str()),
            number(self.seq),
            previous,
            number(self.at.0),
            request,
            number(codec::FORMAT),
            text(&self.events),
        ]
    }
}

/// Where several instances write. Gives each entry's id, or `None` where another got there first.
pub(super) async fn append_shared(db: &mut AnyConnection, entries: &[&Entry]) -> sqlx::Result<Vec<Option<i64>>> {
    // Two statements that take their keys in one order cannot wait for each other.
    let mut sorted = entries.to_vec();
    sorted.sort_unstable_by_key(|entry| entry.room);
    let mut ids = HashMap::<String, i64>::new();
    for chunk in sorted.chunks(ROWS_PER_INSERT) {
        let (into, then) = (
            "log (room, seq, previous, at, request, format, events)",
            "ON CONFLICT (room, seq) DO NOTHING RETURNING room, id",
        );
        for row in rows::insert(Engine::Postgres, into, chunk.iter().map(|entry| entry.cells()), then)
            .fetch_all(&mut *db)
            .await?
        {
            ids.insert(row.try_get(0)?, row.try_get(1)?);
        }
    }
    Ok(entries.iter().map(|entry| ids.remove(entry.room.as_str())).collect())
}

/// The end of the log, as its only writer knows it. It is wrong after a failed write: recover anew.
pub(super) struct Tail {
    checkpoint: i64,
    last_row: i64,
    unsaved_heads: HashMap<RoomCode, i64>,
}

impl Tail {
    pub async fn recover(db: &mut AnyConnection) -> sqlx::Result<Self> {
        let ends = sqlx::query_as("SELECT log_id, (SELECT coalesce(max(id), 0) FROM log) FROM checkpoint");
        let (checkpoint, last_row) = ends.fetch_one(&mut *db).await?;
        let heads = sqlx::query_as("SELECT room, max(id) FROM log WHERE id > $1 GROUP BY room").bind(checkpoint);
        let head = |(room, head): (String, i64)| Ok((RoomCode::try_from(room).map_err(sqlx::Error::decode)?, head));
        let unsaved_heads = heads.fetch_all(db).await?.into_iter().map(head).collect::<sqlx::Result<_>>()?;
        Ok(Self { checkpoint, last_row, unsaved_heads })
    }

    /// Gives each entry's id.
    pub async fn append(&mut self, db: &mut AnyConnection, entries: &[&Entry]) -> sqlx::Result<Vec<Option<i64>>> {
        let first = self.last_row + 1;
        for chunk in entries.chunks(ROWS_PER_INSERT) {
            let cells = chunk.iter().map(|entry| {
                self.last_row += 1;
                self.unsaved_heads.insert(entry.room, self.last_row);
                [number(self.last_row)].into_iter().chain(entry.cells())
            });
            rows::insert(Engine::Sqlite, "log (id, room, seq, previous, at, request, format, events)", cells, "")
                .execute(&mut *db)
                .await?;
        }
        Ok((first..=self.last_row).map(Some).collect())
    }

    pub async fn checkpoint_if_due(&mut self, db: &mut AnyConnection) -> sqlx::Result<()> {
        if self.last_row - self.checkpoint < ROWS_PER_CHECKPOINT {
            return Ok(());
        }
        let heads = serde_json::to_string(&std::mem::take(&mut self.unsaved_heads)).expect("codes and numbers");
        sqlx::query("UPDATE rooms SET head = heads.value FROM json_each($1) AS heads WHERE rooms.code = heads.key")
            .bind(heads)
            .execute(&mut *db)
            .await?;
        sqlx::query("UPDATE checkpoint SET log_id = $1").bind(self.last_row).execute(db).await?;
        self.checkpoint = self.last_row;
        Ok(())
    }

    pub async fn head(&self, db: &mut AnyConnection, room: RoomCode) -> sqlx::Result<i64> {
        match self.unsaved_heads.get(&room) {
            Some(head) => Ok(*head),
            None => {
                sqlx::query_scalar("SELECT head FROM rooms WHERE code = $1").bind(room.as_str()).fetch_one(db).await
            }
        }
    }
}

type LogRow = (i64, i64, i64, Option<i64>, i64, String);

/// The rows of one game, from its opening up to the row `head`.
pub(super) async fn read_game(db: &mut AnyConnection, head: i64) -> Result<(Cursor, Vec<Logged>), Unavailable> {
    let rows = sqlx::query_as(
        "WITH RECURSIVE game AS (
             SELECT * FROM log WHERE id = $1
             UNION ALL SELECT log.* FROM log JOIN game ON log.id = game.previous
         )
         SELECT id, seq, at, request, format, events FROM game ORDER BY seq",
    );
    decode(rows.bind(head).fetch_all(db).await?)
}

/// A room's rows after the one numbered `seq`. It needs PostgreSQL's index.
pub(super) async fn read_after(
    db: &mut AnyConnection,
    room: RoomCode,
    seq: u32,
) -> Result<(Cursor, Vec<Logged>), Unavailable> {
    let rows = sqlx::query_as(
        "SELECT id, seq, at, request, format, events FROM log WHERE room = $1 AND seq > $2 ORDER BY seq",
    );
    decode(rows.bind(room.as_str()).bind(i64::from(seq)).fetch_all(db).await?)
}

fn decode(rows: Vec<LogRow>) -> Result<(Cursor, Vec<Logged>), Unavailable> {
    let cursor = rows.last().map(|&(row, seq, ..)| Cursor { seq: seq as u32, row }).unwrap_or_default();
    let logged = |(_, seq, at, request, format, events): LogRow| {
        let events = codec::decode(format, &events).map_err(Unavailable::because)?;
        Ok(Logged { moment: Moment { at: Timestamp(at), seq: seq as u32 }, request, events })
    };
    Ok((cursor, rows.into_iter().map(logged).collect::<Result<_, Unavailable>>()?))
}
