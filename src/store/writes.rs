use super::{Engine, Finished, Holder, Move, PlayerId, Puzzle, expiry::Expiry, players};
use crate::{
    game::{Game, Seat, Timestamp, party},
    protocol::RoomCode,
};
use sqlx::{AnyConnection, query};

/// A change to the ordinary tables beside the log.
pub enum Write {
    /// Records a player, and the name to offer them next time.
    Player(Holder, Timestamp),
    /// Remembers the size of the code, for the player's next party.
    PartySize(PlayerId, party::Settings),
    Room {
        code: RoomCode,
        format: &'static str,
    },
    /// What lists and the sweep need to know of a room without loading it.
    Summary {
        code: RoomCode,
        /// An instance that is behind must not undo what another has written.
        seq: u32,
        unfinished: bool,
        due_at: Option<Timestamp>,
    },
    /// The part of a summary that changes most, and that no index holds.
    Unfinished(RoomCode, bool),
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
    Finished(Box<Finished>),
    Puzzle(Box<Puzzle>),
    /// Goes with the entry that opens its room. Of two by one player at one puzzle, the first stands.
    Attempt {
        puzzle: String,
        player: PlayerId,
        code: RoomCode,
        day: Option<i64>,
    },
    Move(Move),
    DropMoves {
        before: Timestamp,
    },
    /// `sealed` is the new token, for whoever still has the old one.
    Merge {
        from: PlayerId,
        into: PlayerId,
        sealed: String,
    },
    /// What others keep of the player goes to `nobody`, an id that no cookie leads to.
    Forget {
        player: PlayerId,
        nobody: PlayerId,
    },
    /// Replaces any ticket the player had.
    Enqueue {
        holder: Holder,
        game: Game,
        since: Timestamp,
    },
    Matched(PlayerId, Game, RoomCode),
    /// Takes a ticket away unless it has been matched.
    Withdraw(PlayerId),
    Dequeue(PlayerId),
    Heartbeat(Timestamp),
    Expire(Expiry),
}

impl Write {
    /// Whether another instance has taken what this write needs, since it was decided on.
    pub(super) async fn is_overtaken(&self, db: &mut AnyConnection) -> sqlx::Result<bool> {
        let needed = match self {
            Self::Matched(player, game, _) => {
                query("SELECT 1 FROM queue WHERE player = $1 AND game = $2 AND room IS NULL")
                    .bind(player.to_hex())
                    .bind(game.key())
            }
            Self::Move(Move { hash, sealed: None, .. }) => {
                query("SELECT 1 FROM moves WHERE hash = $1 AND sealed IS NOT NULL").bind(hash)
            }
            _ => return Ok(false),
        };
        Ok(needed.fetch_optional(db).await?.is_none())
    }

    /// `row` is the id of the log entry committed with this write, or 0.
    pub(super) async fn execute(&self, db: &mut AnyConnection, engine: Engine, row: i64) -> sqlx::Result<()> {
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
            Self::Room { code, format } => query("INSERT INTO rooms (code, game, unfinished) VALUES ($1, $2, 1)")
                .bind(code.as_str())
                .bind(*format),
            Self::Summary { code, seq, unfinished, due_at } => {
                if !unfinished && due_at.is_none() && row > 0 {
                    query("UPDATE rooms SET ended_row = $2 WHERE code = $1").bind(code.as_str()).bind(row).execute(&mut *db).await?;
                    query("UPDATE seats SET live = 0 WHERE room = $1").bind(code.as_str()).execute(&mut *db).await?;
                }
                query("UPDATE rooms SET unfinished = $2, due_at = $3, seq = $4 WHERE code = $1 AND seq <= $4")
                    .bind(code.as_str())
                    .bind(i64::from(*unfinished))
                    .bind(due_at.map(|at| at.0))
                    .bind(i64::from(*seq))
            }
            Self::Unfinished(code, unfinished) => {
                query("UPDATE rooms SET unfinished = $2 WHERE code = $1").bind(code.as_str()).bind(i64::from(*unfinished))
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
            Self::Finished(finished) => return finished.execute(db, engine, row).await,
            Self::Puzzle(puzzle) => return puzzle.insert(db).await,
            Self::Attempt { puzzle, player, code, day } => query(
                "INSERT INTO attempts (player, puzzle, room, day, first_row) VALUES ($1, $2, $3, $4, $5)
                 ON CONFLICT (player, puzzle) DO NOTHING",
            )
            .bind(player.to_hex())
            .bind(puzzle)
            .bind(code.as_str())
            .bind(day)
            .bind(row),
            Self::Move(Move { hash, player, sealed, expires_at }) => query(
                "INSERT INTO moves (hash, player, sealed, expires_at) VALUES ($1, $2, $3, $4)
                 ON CONFLICT (hash) DO UPDATE SET sealed = excluded.sealed",
            )
            .bind(hash)
            .bind(player.to_hex())
            .bind(sealed)
            .bind(expires_at.0),
            Self::DropMoves { before } => query("DELETE FROM moves WHERE expires_at < $1").bind(before.0),
            Self::Merge { from, into, sealed } => return players::merge(db, *from, *into, sealed).await,
            Self::Forget { player, nobody } => return players::forget(db, *player, *nobody).await,
            Self::Enqueue { holder, game, since } => query(
                "INSERT INTO queue (player, game, name, since) VALUES ($1, $2, $3, $4)
                 ON CONFLICT (player) DO UPDATE SET game = excluded.game, name = excluded.name, since = excluded.since, room = NULL",
            )
            .bind(holder.player.to_hex())
            .bind(game.key())
            .bind(&holder.name)
            .bind(since.0),
            Self::Matched(player, _, code) => {
                query("UPDATE queue SET room = $2 WHERE player = $1").bind(player.to_hex()).bind(code.as_str())
            }
            Self::Withdraw(player) => query("DELETE FROM queue WHERE player = $1 AND room IS NULL").bind(player.to_hex()),
            Self::Expire(expiry) => return expiry.execute(db).await,
            Self::Dequeue(player) => query("DELETE FROM queue WHERE player = $1").bind(player.to_hex()),
            Self::Heartbeat(at) => query("UPDATE heartbeat SET at = $1").bind(at.0),
        };
        statement.execute(db).await.map(drop)
    }
}
