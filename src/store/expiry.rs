//! Deleting old history. Totals stay, and so does whatever can still be played.

use super::{Store, Unavailable, Write};
use crate::game::Timestamp;
use sqlx::{AnyConnection, AssertSqlSafe, query, query_as, query_scalar};

/// Rows to go through in one transaction, so that moves never wait long behind it.
const STRIDE: i64 = 5_000;

/// Statements that delete from one table, and from those that hang on it, between two of its keys.
type Deletes = &'static [&'static str];

const RESULTS: Deletes = &["DELETE FROM results WHERE player > $1 AND player <= $2 AND last_row < $3"];
const RIVALS: Deletes = &["DELETE FROM rivals WHERE player > $1 AND player <= $2 AND last_row < $3"];
const ATTEMPTS: Deletes = &["DELETE FROM attempts WHERE player > $1 AND player <= $2 AND last_row < $3"];
const GAMES: Deletes = &["DELETE FROM games WHERE id > $1 AND id <= $2 AND last_row < $3"];
const ROOMS: Deletes = &[
    "DELETE FROM seats WHERE room IN (SELECT code FROM rooms WHERE code > $1 AND code <= $2 AND ended_row < $3)",
    "DELETE FROM rooms WHERE code > $1 AND code <= $2 AND ended_row < $3",
];
const PUZZLES: Deletes = &[
    "DELETE FROM puzzle_tallies WHERE puzzle IN (SELECT id FROM puzzles
     WHERE id > $1 AND id <= $2 AND created_at < $3 AND NOT EXISTS (SELECT 1 FROM attempts WHERE puzzle = id))",
    "DELETE FROM puzzles
     WHERE id > $1 AND id <= $2 AND created_at < $3 AND NOT EXISTS (SELECT 1 FROM attempts WHERE puzzle = id)",
];

/// One step of the work.
pub enum Expiry {
    /// What lies between two keys, and before a row of the log or a time.
    Records { deletes: Deletes, after: String, through: String, before: i64 },
    /// The rows in this range whose rooms are gone.
    Log(i64, i64),
}

impl Expiry {
    pub(super) async fn execute(&self, db: &mut AnyConnection) -> sqlx::Result<()> {
        match self {
            Self::Records { deletes, after, through, before } => {
                for delete in *deletes {
                    query(*delete).bind(after).bind(through).bind(before).execute(&mut *db).await?;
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
        // What refers to something goes before it does.
        for (table, key, deletes, before) in [
            ("results", "player", RESULTS, kept),
            ("rivals", "player", RIVALS, kept),
            ("attempts", "player", ATTEMPTS, kept),
            ("games", "id", GAMES, kept),
            ("rooms", "code", ROOMS, kept),
            ("puzzles", "id", PUZZLES, time.0),
        ] {
            let mut after = String::new();
            while let Some(through) = self.stride_end(table, key, &after).await? {
                let after = std::mem::replace(&mut after, through.clone());
                self.write(vec![Write::Expire(Expiry::Records { deletes, after, through, before })]).await?;
            }
        }
        for from in (first..kept).step_by(STRIDE as usize) {
            self.write(vec![Write::Expire(Expiry::Log(from, kept.min(from + STRIDE)))]).await?;
        }
        Ok(())
    }

    async fn stride_end(&self, table: &'static str, key: &'static str, after: &str) -> sqlx::Result<Option<String>> {
        let stride = format!("SELECT {key} FROM {table} WHERE {key} > $1 ORDER BY {key} LIMIT {STRIDE}");
        let last =
            query_scalar(AssertSqlSafe(format!("SELECT {key} FROM ({stride}) AS stride ORDER BY {key} DESC LIMIT 1")));
        last.bind(after).fetch_optional(&self.readers).await
    }
}
