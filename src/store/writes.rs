use super::{Holder, PlayerId};
use crate::{
    game::{Game, Seat, Timestamp, party},
    protocol::RoomCode,
};
use sqlx::{SqliteConnection, query};

/// A change to the ordinary tables beside the log.
pub enum Write {
    /// Records a player, and the name to offer them next time.
    Player(Holder, Timestamp),
    /// Remembers the size of the code, for the player's next party.
    PartySize(PlayerId, party::Settings),
    /// A party has no `game`.
    Room {
        code: RoomCode,
        game: Option<Game>,
    },
    /// What lists and the sweep need to know of a room without loading it.
    Summary {
        code: RoomCode,
        unfinished: bool,
        due_at: Option<Timestamp>,
    },
    Seat {
        code: RoomCode,
        seat: Seat,
        holder: Holder,
        at: Timestamp,
    },
    Attending {
        code: RoomCode,
        seat: Seat,
        attending: bool,
    },
    /// Goes with the entry that ends the game.
    Finished {
        code: RoomCode,
        number: u32,
        counts: bool,
        at: Timestamp,
    },
    /// Replaces any ticket the player had.
    Enqueue {
        holder: Holder,
        game: Game,
        since: Timestamp,
    },
    Matched(PlayerId, RoomCode),
    Dequeue(PlayerId),
    Heartbeat(Timestamp),
}

impl Write {
    /// `row` is the id of the log entry committed with this write.
    pub(super) async fn execute(&self, db: &mut SqliteConnection, row: i64) -> sqlx::Result<()> {
        let statement = match self {
            Self::Player(holder, at) => query(
                "INSERT INTO players (id, name, created_at) VALUES ($1, $2, $3)
                 ON CONFLICT (id) DO UPDATE SET name = excluded.name",
            )
            .bind(holder.player.to_hex())
            .bind(&holder.name)
            .bind(at.0),
            Self::PartySize(player, settings) => {
                query("UPDATE players SET party_length = $2, party_colours = $3 WHERE id = $1")
                    .bind(player.to_hex())
                    .bind(i64::from(settings.length))
                    .bind(i64::from(settings.colours))
            }
            Self::Room { code, game } => query("INSERT INTO rooms (code, game, unfinished) VALUES ($1, $2, 1)")
                .bind(code.as_str())
                .bind(game.map_or("party", Game::key)),
            Self::Summary { code, unfinished, due_at } => {
                query("UPDATE rooms SET unfinished = $2, due_at = $3 WHERE code = $1")
                    .bind(code.as_str())
                    .bind(i64::from(*unfinished))
                    .bind(due_at.map(|at| at.0))
            }
            Self::Seat { code, seat, holder, at } => query(
                "INSERT INTO seats (room, seat, player, name, taken_at) VALUES ($1, $2, $3, $4, $5)
                 ON CONFLICT (room, seat) DO UPDATE SET player = excluded.player, taken_at = excluded.taken_at",
            )
            .bind(code.as_str())
            .bind(i64::from(seat.0))
            .bind(holder.player.to_hex())
            .bind(&holder.name)
            .bind(at.0),
            Self::Attending { code, seat, attending } => {
                query("UPDATE seats SET attending = $3 WHERE room = $1 AND seat = $2")
                    .bind(code.as_str())
                    .bind(i64::from(seat.0))
                    .bind(i64::from(*attending))
            }
            Self::Finished { code, number, counts, at } => {
                query("INSERT INTO games (room, number, last_row, finished_at, counts) VALUES ($1, $2, $3, $4, $5)")
                    .bind(code.as_str())
                    .bind(i64::from(*number))
                    .bind(row)
                    .bind(at.0)
                    .bind(i64::from(*counts))
            }
            Self::Enqueue { holder, game, since } => query(
                "INSERT INTO queue (player, game, name, since) VALUES ($1, $2, $3, $4)
                 ON CONFLICT (player) DO UPDATE SET game = excluded.game, name = excluded.name, since = excluded.since, room = NULL",
            )
            .bind(holder.player.to_hex())
            .bind(game.key())
            .bind(&holder.name)
            .bind(since.0),
            Self::Matched(player, code) => {
                query("UPDATE queue SET room = $2 WHERE player = $1").bind(player.to_hex()).bind(code.as_str())
            }
            Self::Dequeue(player) => query("DELETE FROM queue WHERE player = $1").bind(player.to_hex()),
            Self::Heartbeat(at) => query("UPDATE heartbeat SET at = $1").bind(at.0),
        };
        statement.execute(db).await.map(drop)
    }
}
