//! Daily codes and challenges, and who has attempted them.

use super::{
    Holder, PlayerId, Store, Unavailable,
    decode::{holder, room_code},
};
use crate::{
    game::{Event, Timestamp, codec},
    protocol::{RoomCode, Tally},
};
use sqlx::{AnyConnection, query, query_as, query_scalar};

pub struct Puzzle {
    pub id: String,
    /// What every attempt at it opens with. It holds the code.
    pub opening: Event,
    /// A daily code has none.
    pub setter: Option<Holder>,
    /// The guesses that the computer takes on a daily code, or that a challenge's setter took.
    pub par: Option<u8>,
    pub at: Timestamp,
}

pub struct StoredAttempt {
    pub room: RoomCode,
    /// The id of its replay, once it is over.
    pub game: Option<String>,
}

/// Somebody's attempt, as the setter sees it.
pub struct Entrant {
    pub position: i64,
    pub name: String,
    /// Its replay's id, and the guesses that cracked the code or 0.
    pub finish: Option<(String, u8)>,
}

pub struct SetChallenge {
    pub position: i64,
    pub id: String,
    pub finishers: u32,
}

impl Puzzle {
    /// Of two daily codes for one day, the first stands.
    pub(super) async fn insert(&self, db: &mut AnyConnection) -> sqlx::Result<()> {
        query(
            "INSERT INTO puzzles (id, format, opening, setter, name, par, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7)
             ON CONFLICT (id) DO NOTHING",
        )
        .bind(&self.id)
        .bind(codec::FORMAT)
        .bind(codec::encode(std::slice::from_ref(&self.opening)))
        .bind(self.setter.as_ref().map(|setter| setter.player.to_hex()))
        .bind(self.setter.as_ref().map(|setter| &setter.name))
        .bind(self.par.map(i64::from))
        .bind(self.at.0)
        .execute(db)
        .await
        .map(drop)
    }
}

type PuzzleRow = (i64, String, Option<String>, Option<String>, Option<i64>, i64);

impl Store {
    pub async fn puzzle(&self, id: &str) -> Result<Option<Puzzle>, Unavailable> {
        let row = query_as("SELECT format, opening, setter, name, par, created_at FROM puzzles WHERE id = $1").bind(id);
        let row: Option<PuzzleRow> = row.fetch_optional(&self.readers).await?;
        let Some((format, events, setter, name, par, at)) = row else { return Ok(None) };
        let opening = codec::decode(format, &events).map_err(Unavailable::because)?.pop().ok_or(Unavailable)?;
        let setter = setter.zip(name).map(|(player, name)| holder(&player, name)).transpose()?;
        Ok(Some(Puzzle { id: id.to_owned(), opening, setter, par: par.map(|par| par as u8), at: Timestamp(at) }))
    }

    pub async fn attempt(&self, player: PlayerId, puzzle: &str) -> Result<Option<StoredAttempt>, Unavailable> {
        let row = query_as(
            "SELECT attempts.room, games.id FROM attempts LEFT JOIN games USING (last_row) WHERE player = $1 AND puzzle = $2",
        );
        let row: Option<(String, _)> = row.bind(player.to_hex()).bind(puzzle).fetch_optional(&self.readers).await?;
        row.map(|(room, game)| Ok(StoredAttempt { room: room_code(room)?, game })).transpose()
    }

    /// The puzzles that a player has begun and not finished, newest first.
    pub async fn open_attempts(&self, player: PlayerId, limit: u32) -> Result<Vec<String>, Unavailable> {
        let puzzles = query_scalar(
            "SELECT puzzle FROM attempts WHERE player = $1 AND last_row IS NULL ORDER BY first_row DESC LIMIT $2",
        );
        Ok(puzzles.bind(player.to_hex()).bind(i64::from(limit)).fetch_all(&self.readers).await?)
    }

    pub async fn has_open_attempts(&self, puzzle: &str) -> Result<bool, Unavailable> {
        self.has_row(query("SELECT 1 FROM attempts WHERE puzzle = $1 AND last_row IS NULL LIMIT 1").bind(puzzle)).await
    }

    /// The first and last of the days cracked in a row, up to the latest that the player has finished.
    pub async fn daily_run(&self, player: PlayerId) -> Result<Option<(i64, i64)>, Unavailable> {
        let run = query_as(
            "SELECT (SELECT day FROM attempts AS own
                     WHERE player = $1 AND day IS NOT NULL AND cracked_in > 0
                       AND NOT EXISTS (SELECT 1 FROM attempts WHERE player = $1 AND day = own.day - 1 AND cracked_in > 0)
                     ORDER BY day DESC LIMIT 1), day
             FROM (SELECT day, cracked_in FROM attempts WHERE player = $1 AND day IS NOT NULL AND cracked_in IS NOT NULL
                   ORDER BY day DESC LIMIT 1) AS latest
             WHERE cracked_in > 0",
        );
        Ok(run.bind(player.to_hex()).fetch_optional(&self.readers).await?)
    }

    pub async fn puzzle_tally(&self, puzzle: &str) -> Result<Tally, Unavailable> {
        let tally = query_as("SELECT cracked_in, players FROM puzzle_tallies WHERE puzzle = $1 ORDER BY cracked_in");
        let tally: Vec<(i64, i64)> = tally.bind(puzzle).fetch_all(&self.readers).await?;
        Ok(tally.into_iter().map(|(guesses, players)| (guesses as u8, players as u32)).collect())
    }

    /// Newest first.
    pub async fn entrants(&self, puzzle: &str, before: i64, limit: u32) -> Result<Vec<Entrant>, Unavailable> {
        let rows: Vec<(i64, String, Option<String>, Option<i64>)> = query_as(
            "SELECT first_row, seats.name, games.id, cracked_in
             FROM attempts
             JOIN seats ON seats.room = attempts.room AND seats.seat = 0
             LEFT JOIN games ON games.last_row = attempts.last_row
             WHERE puzzle = $1 AND first_row < $2 ORDER BY first_row DESC LIMIT $3",
        )
        .bind(puzzle)
        .bind(before)
        .bind(i64::from(limit))
        .fetch_all(&self.readers)
        .await?;
        let entrant = |(position, name, game, cracked_in): (_, _, Option<_>, Option<i64>)| Entrant {
            position,
            name,
            finish: game.zip(cracked_in.map(|guesses| guesses as u8)),
        };
        Ok(rows.into_iter().map(entrant).collect())
    }

    /// Newest first. A challenge's position is the time that it was set.
    pub async fn challenges_of(
        &self,
        player: PlayerId,
        before: i64,
        limit: u32,
    ) -> Result<Vec<SetChallenge>, Unavailable> {
        let rows: Vec<(i64, String, i64)> = query_as(
            "SELECT created_at, id, (SELECT CAST(coalesce(sum(players), 0) AS BIGINT) FROM puzzle_tallies WHERE puzzle = puzzles.id)
             FROM puzzles WHERE setter = $1 AND created_at < $2 ORDER BY created_at DESC LIMIT $3",
        )
        .bind(player.to_hex())
        .bind(before)
        .bind(i64::from(limit))
        .fetch_all(&self.readers)
        .await?;
        Ok(rows
            .into_iter()
            .map(|(position, id, finishers)| SetChallenge { position, id, finishers: finishers as u32 })
            .collect())
    }
}
