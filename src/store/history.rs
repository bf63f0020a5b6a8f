//! Reading finished games. No query's cost grows with the number stored.

use super::{
    Holder, Kind, Logged, PlayerId, Store, Unavailable, decode::room_code, log, reads::holders, results::STREAK,
};
use crate::{
    game::{Seat, Timestamp, record::Verdict},
    protocol::RoomCode,
};
use sqlx::{query_as, query_scalar};

/// A line of a player's list of games.
pub struct Played {
    /// Where it stands in the list, for asking for those before it.
    pub position: i64,
    pub id: String,
    pub kind: Kind,
    pub at: Timestamp,
    pub verdict: Verdict,
    pub cracked_in: u8,
    pub opponent: Option<String>,
}

pub struct Rival {
    pub position: i64,
    /// As in their latest game together.
    pub name: String,
    /// Wins, losses and draws.
    pub record: [u32; 3],
}

pub struct Statistics {
    pub kind: Kind,
    pub streak: u32,
    /// How many games ended in each way, by the guesses that cracked the code or 0.
    pub games: Vec<(Verdict, u8, u32)>,
}

pub struct StoredGame {
    pub room: RoomCode,
    pub at: Timestamp,
    pub log: Vec<Logged>,
    /// By seat.
    pub holders: Vec<Holder>,
    /// The viewer's, if they played.
    pub own_seat: Option<Seat>,
}

type PlayedRow = (i64, String, String, i64, String, i64, Option<String>);

impl Store {
    /// Newest first.
    pub async fn games_of(&self, player: PlayerId, before: i64, limit: u32) -> Result<Vec<Played>, Unavailable> {
        let rows: Vec<PlayedRow> = query_as(
            "SELECT results.last_row, games.id, kind, finished_at, verdict, cracked_in, other.name
             FROM results
             JOIN games ON games.last_row = results.last_row
             LEFT JOIN seats AS other ON kind IN ('clash', 'duel') AND other.room = games.room AND other.seat = 1 - results.seat
             WHERE results.player = $1 AND results.last_row < $2
             ORDER BY results.last_row DESC LIMIT $3",
        )
        .bind(player.to_hex())
        .bind(before)
        .bind(i64::from(limit))
        .fetch_all(&self.readers)
        .await?;
        let played = |(position, id, key, at, ending, cracked_in, opponent): PlayedRow| {
            let kind = Kind::from_key(&key).ok_or_else(|| Unavailable::because("unknown kind of game"))?;
            Ok(Played {
                position,
                id,
                kind,
                at: Timestamp(at),
                verdict: verdict(&ending)?,
                cracked_in: cracked_in as u8,
                opponent,
            })
        };
        rows.into_iter().map(played).collect()
    }

    /// Most recently played first.
    pub async fn rivals_of(&self, player: PlayerId, before: i64, limit: u32) -> Result<Vec<Rival>, Unavailable> {
        let rows: Vec<(i64, String, i64, i64, i64)> = query_as(
            "SELECT rivals.last_row, seats.name, wins, losses, draws
             FROM rivals
             JOIN games ON games.last_row = rivals.last_row
             JOIN seats ON seats.room = games.room AND seats.seat = rivals.seat
             WHERE rivals.player = $1 AND rivals.last_row < $2
             ORDER BY rivals.last_row DESC LIMIT $3",
        )
        .bind(player.to_hex())
        .bind(before)
        .bind(i64::from(limit))
        .fetch_all(&self.readers)
        .await?;
        let rival = |(position, name, wins, losses, draws)| Rival {
            position,
            name,
            record: [wins, losses, draws].map(|games: i64| games as u32),
        };
        Ok(rows.into_iter().map(rival).collect())
    }

    /// One for each of [`Kind::RATED`].
    pub async fn statistics_of(&self, player: PlayerId) -> Result<Vec<Statistics>, Unavailable> {
        let rows =
            query_as("SELECT kind, verdict, cracked_in, games FROM tallies WHERE player = $1").bind(player.to_hex());
        let rows: Vec<(String, String, i64, i64)> = rows.fetch_all(&self.readers).await?;
        let statistics = |kind: Kind| {
            let mut statistics = Statistics { kind, streak: 0, games: Vec::new() };
            for (_, ending, cracked_in, games) in rows.iter().filter(|row| row.0 == kind.key()) {
                match ending.as_str() {
                    STREAK => statistics.streak = *games as u32,
                    _ => statistics.games.push((verdict(ending)?, *cracked_in as u8, *games as u32)),
                }
            }
            Ok(statistics)
        };
        Kind::RATED.into_iter().map(statistics).collect()
    }

    /// The id of a game that `player` finished in a room. It is nearly always their latest.
    pub async fn game_in_room(
        &self,
        player: PlayerId,
        room: RoomCode,
        number: u32,
    ) -> Result<Option<String>, Unavailable> {
        let id = query_scalar(
            "SELECT id FROM results JOIN games USING (last_row) WHERE player = $1 AND room = $2 AND number = $3
             ORDER BY results.last_row DESC LIMIT 1",
        );
        Ok(id.bind(player.to_hex()).bind(room.as_str()).bind(i64::from(number)).fetch_optional(&self.readers).await?)
    }

    pub async fn load_game(&self, id: &str, viewer: PlayerId) -> Result<Option<StoredGame>, Unavailable> {
        let game: Option<(i64, String, i64, Option<i64>)> = query_as(
            "SELECT games.last_row, room, finished_at, seat
             FROM games LEFT JOIN results ON results.player = $2 AND results.last_row = games.last_row WHERE id = $1",
        )
        .bind(id)
        .bind(viewer.to_hex())
        .fetch_optional(&self.readers)
        .await?;
        let Some((last_row, room, at, own_seat)) = game else { return Ok(None) };
        let (room, mut db) = (room_code(room)?, self.readers.acquire().await?);
        let ((_, log), holders) = (log::read_game(&mut db, last_row).await?, holders(&mut db, room).await?);
        Ok(Some(StoredGame { room, at: Timestamp(at), log, holders, own_seat: own_seat.map(|seat| Seat(seat as u16)) }))
    }
}

fn verdict(key: &str) -> Result<Verdict, Unavailable> {
    Verdict::from_key(key).ok_or_else(|| Unavailable::because(format_args!("unknown verdict {key}")))
}
