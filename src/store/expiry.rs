//! Deleting old history. Totals stay, and so does whatever can still be played.

use super::{Store, Unavailable, Write};
use crate::game::Timestamp;
use sqlx::{AnyConnection, query, query_as};

/// Rows of the log to go through in one transaction, so that moves never wait long behind it.
const STRIDE: i64 = 5_000;

/// One step of the work.
pub enum Expiry {
    /// What lists the games that ended before this row of the log, and so before this time.
    Records(i64, Timestamp),
    /// The rows in this range whose rooms are gone.
    Log(i64, i64),
}

impl Expiry {
    pub(super) async fn execute(&self, db: &mut AnyConnection) -> sqlx::Result<()> {
        match *self {
            Self::Records(row, time) => {
                for (statement, before) in [
                    ("DELETE FROM games WHERE last_row < $1", row),
                    ("DELETE FROM results WHERE last_row < $1", row),
                    ("DELETE FROM rivals WHERE last_row < $1", row),
                    ("DELETE FROM attempts WHERE last_row < $1", row),
                    ("DELETE FROM seats WHERE room IN (SELECT code FROM rooms WHERE ended_row < $1)", row),
                    ("DELETE FROM rooms WHERE ended_row < $1", row),
                    (
                        "DELETE FROM puzzle_tallies WHERE puzzle IN (SELECT id FROM puzzles WHERE created_at < $1 AND NOT EXISTS (SELECT 1 FROM attempts WHERE puzzle = id))",
                        time.0,
                    ),
                    (
                        "DELETE FROM puzzles WHERE created_at < $1 AND NOT EXISTS (SELECT 1 FROM attempts WHERE puzzle = id)",
                        time.0,
                    ),
                ] {
                    query(statement).bind(before).execute(&mut *db).await?;
                }
                Ok(())
            }
            Self::Log(from, to) => {
                let delete = query(
                    "DELETE FROM log WHERE id >= $1 AND id < $2 AND NOT EXISTS (SELECT 1 FROM rooms WHERE code = log.room)",
                );
                delete.bind(from).bind(to).execute(db).await.map(drop)
            }
        }
    }
}

impl Store {
    pub async fn delete_history_before(&self, time: Timestamp) -> Result<(), Unavailable> {
        // The log's newest row always stays, so that no id is ever used twice.
        let bounds = query_as(
            "SELECT (SELECT min(id) FROM log),
                    coalesce((SELECT id FROM log WHERE at >= $1 ORDER BY id LIMIT 1), (SELECT max(id) FROM log))",
        );
        let (Some(first), Some(kept)): (Option<i64>, Option<i64>) =
            bounds.bind(time.0).fetch_one(&self.readers).await?
        else {
            return Ok(());
        };
        self.write(vec![Write::Expire(Expiry::Records(kept, time))]).await?;
        for from in (first..kept).step_by(STRIDE as usize) {
            self.write(vec![Write::Expire(Expiry::Log(from, kept.min(from + STRIDE)))]).await?;
        }
        Ok(())
    }
}
