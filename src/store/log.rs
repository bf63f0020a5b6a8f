//! The append-only log of all rooms' events.
//!
//! It has no index. Each row points at its room's previous one, and each room's newest row (its
//! head) is kept in memory, saved at a checkpoint now and then, and after a crash found again by
//! scanning the rows since the last checkpoint.

use super::Unavailable;
use crate::{
    game::{Event, Moment, Timestamp, codec},
    protocol::RoomCode,
};
use sqlx::{QueryBuilder, SqliteConnection, SqlitePool};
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
}

/// The end of the log, as its only writer knows it. It is wrong after a failed write: recover anew.
pub(super) struct Tail {
    checkpoint: i64,
    last_row: i64,
    unsaved_heads: HashMap<RoomCode, i64>,
}

impl Tail {
    pub async fn recover(db: &mut SqliteConnection) -> sqlx::Result<Self> {
        // Repeating this is harmless, so it needs no transaction with the next.
        sqlx::query(
            "UPDATE rooms SET head = tail.head
             FROM (SELECT room, max(id) AS head FROM log WHERE id > (SELECT log_id FROM checkpoint) GROUP BY room) AS tail
             WHERE rooms.code = tail.room",
        )
        .execute(&mut *db)
        .await?;
        let last_row = sqlx::query_scalar("SELECT coalesce(max(id), 0) FROM log").fetch_one(&mut *db).await?;
        let mut tail = Self { checkpoint: 0, last_row, unsaved_heads: HashMap::new() };
        tail.save_checkpoint(db).await?;
        Ok(tail)
    }

    /// The id that the first entry of the next `append` will get. The others follow in order.
    pub fn next_row(&self) -> i64 {
        self.last_row + 1
    }

    pub async fn append(&mut self, db: &mut SqliteConnection, entries: &[&Entry]) -> sqlx::Result<()> {
        for chunk in entries.chunks(ROWS_PER_INSERT) {
            let mut insert =
                QueryBuilder::new("INSERT INTO log (id, room, seq, previous, at, request, format, events) ");
            insert.push_values(chunk, |mut row, entry| {
                self.last_row += 1;
                self.unsaved_heads.insert(entry.room, self.last_row);
                row.push_bind(self.last_row).push_bind(entry.room.as_str()).push_bind(entry.seq);
                row.push_bind(entry.previous).push_bind(entry.at.0).push_bind(entry.request);
                row.push_bind(codec::FORMAT).push_bind(&entry.events);
            });
            insert.build().execute(&mut *db).await?;
        }
        Ok(())
    }

    pub async fn checkpoint_if_due(&mut self, db: &mut SqliteConnection) -> sqlx::Result<()> {
        if self.last_row - self.checkpoint < ROWS_PER_CHECKPOINT {
            return Ok(());
        }
        let heads = serde_json::to_string(&std::mem::take(&mut self.unsaved_heads)).expect("codes and numbers");
        sqlx::query("UPDATE rooms SET head = heads.value FROM json_each($1) AS heads WHERE rooms.code = heads.key")
            .bind(heads)
            .execute(&mut *db)
            .await?;
        self.save_checkpoint(db).await
    }

    async fn save_checkpoint(&mut self, db: &mut SqliteConnection) -> sqlx::Result<()> {
        sqlx::query("UPDATE checkpoint SET log_id = $1").bind(self.last_row).execute(db).await?;
        self.checkpoint = self.last_row;
        Ok(())
    }

    pub async fn head(&self, db: &mut SqliteConnection, room: RoomCode) -> sqlx::Result<i64> {
        match self.unsaved_heads.get(&room) {
            Some(head) => Ok(*head),
            None => {
                sqlx::query_scalar("SELECT head FROM rooms WHERE code = $1").bind(room.as_str()).fetch_one(db).await
            }
        }
    }
}

/// The rows of one game, from its opening up to the row `head`.
pub(super) async fn read_game(db: &SqlitePool, head: i64) -> Result<(Cursor, Vec<Logged>), Unavailable> {
    let rows: Vec<(u32, i64, Option<i64>, i64, String)> = sqlx::query_as(
        "WITH RECURSIVE game AS (
             SELECT * FROM log WHERE id = $1
             UNION ALL SELECT log.* FROM log JOIN game ON log.id = game.previous
         )
         SELECT seq, at, request, format, events FROM game ORDER BY seq",
    )
    .bind(head)
    .fetch_all(db)
    .await?;
    let cursor = Cursor { seq: rows.last().map_or(0, |(seq, ..)| *seq), row: head };
    let decode = |(seq, at, request, format, events): (u32, i64, Option<i64>, i64, String)| {
        Ok(Logged {
            moment: Moment { at: Timestamp(at), seq },
            request,
            events: codec::decode(format, &events).map_err(Unavailable::because)?,
        })
    };
    Ok((cursor, rows.into_iter().map(decode).collect::<Result<_, Unavailable>>()?))
}
