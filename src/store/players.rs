//! A player as a whole: moved to another device, joined with another, or forgotten.

use super::{PlayerId, Store, Unavailable, decode::room_code, results::ADD_RIVALS};
use crate::{game::Timestamp, protocol::RoomCode};
use sqlx::{AnyConnection, AssertSqlSafe, query, query_as, query_scalar};

/// What the others see of someone who has deleted their data.
const DELETED_NAME: &str = "Deleted player";

/// A code for moving a player, of which only a hash is stored.
pub struct Move {
    pub hash: String,
    pub player: PlayerId,
    /// Their token, readable only with the code. `None` once it has been used.
    pub sealed: Option<String>,
    pub expires_at: Timestamp,
}

/// Each takes the player who goes as $1, and the one who takes their place as $2.
const MERGE: [&str; 17] = [
    "UPDATE forwards SET player = $2 WHERE player = $1",
    "DELETE FROM forwards WHERE old IN ($1, $2)",
    "UPDATE players SET id = $2 WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM players WHERE id = $2)",
    // A game that both were in was played against oneself.
    "UPDATE tallies SET games = tallies.games - own.played FROM (
         SELECT player, kind, verdict, cracked_in, count(*) AS played FROM results JOIN games USING (last_row)
         WHERE player IN ($1, $2) AND counts = 1 AND last_row IN (
             SELECT last_row FROM results WHERE player = $1 INTERSECT SELECT last_row FROM results WHERE player = $2
         ) GROUP BY player, kind, verdict, cracked_in
     ) AS own
     WHERE tallies.player = own.player AND tallies.kind = own.kind
       AND tallies.verdict = own.verdict AND tallies.cracked_in = own.cracked_in",
    "UPDATE results SET counts = 0 WHERE player = $2 AND last_row IN (SELECT last_row FROM results WHERE player = $1)",
    "DELETE FROM results WHERE player = $1 AND last_row IN (SELECT last_row FROM results WHERE player = $2)",
    "UPDATE results SET player = $2 WHERE player = $1",
    // Where both have a streak, the games put them in order.
    "UPDATE tallies SET games = (SELECT count(CASE WHEN last_row > broken_at THEN 1 END) FROM (
         SELECT last_row, max(CASE WHEN verdict = 'won' THEN 0 ELSE last_row END) OVER () AS broken_at
         FROM results JOIN games USING (last_row) WHERE player = $2 AND counts = 1 AND kind = tallies.kind
     ) AS rated) WHERE player = $2 AND verdict = 'streak' AND kind IN (SELECT kind FROM tallies WHERE player = $1)",
    // Totals are added up, since the games behind them may have expired.
    "INSERT INTO tallies (player, kind, verdict, cracked_in, games)
     SELECT $2, kind, verdict, cracked_in, games FROM tallies WHERE player = $1
     ON CONFLICT (player, kind, verdict, cracked_in) DO UPDATE SET games = tallies.games + excluded.games
     WHERE tallies.verdict <> 'streak'",
    "DELETE FROM tallies WHERE player IN ($1, $2) AND games = 0 AND verdict <> 'streak'",
    "DELETE FROM rivals WHERE player IN ($1, $2) AND opponent IN ($1, $2)",
    "INSERT INTO rivals (player, opponent, last_row, seat, wins, losses, draws)
     SELECT player, $2, last_row, seat, wins, losses, draws FROM rivals
     WHERE opponent = $1 AND player IN (SELECT opponent FROM rivals WHERE player = $1) {add}",
    "DELETE FROM rivals WHERE opponent = $1 AND player IN (SELECT opponent FROM rivals WHERE player = $1) AND player <> $2",
    "INSERT INTO rivals (player, opponent, last_row, seat, wins, losses, draws)
     SELECT $2, opponent, last_row, seat, wins, losses, draws FROM rivals WHERE player = $1 {add}",
    // Of two attempts at one code, a finished one stands. The other stays in the list of games if it is finished too.
    "DELETE FROM attempts WHERE player = $2 AND last_row IS NULL
     AND puzzle IN (SELECT puzzle FROM attempts WHERE player = $1 AND last_row IS NOT NULL)",
    "DELETE FROM attempts WHERE player = $1 AND puzzle IN (SELECT puzzle FROM attempts WHERE player = $2)",
    "UPDATE attempts SET player = $2 WHERE player = $1",
];

/// $2 is an id that nobody holds, so that opponents keep their record.
const FORGET: [&str; 2] = [
    "UPDATE rivals SET opponent = $2 WHERE opponent = $1 AND player IN (SELECT opponent FROM rivals WHERE player = $1)",
    "UPDATE attempts SET player = $2 WHERE player = $1",
];

const HAND_ON: [&str; 2] =
    ["UPDATE seats SET player = $2 WHERE player = $1", "UPDATE puzzles SET setter = $2 WHERE setter = $1"];
const UNNAME: [&str; 3] = [
    "UPDATE seats SET name = $2 WHERE player = $1",
    // A seat keeps its name when another browser takes it over.
    "UPDATE seats SET name = $2 WHERE (room, seat) IN (SELECT room, seat FROM results JOIN games USING (last_row) WHERE player = $1)",
    "UPDATE puzzles SET name = $2 WHERE setter = $1",
];
const REMOVE: [&str; 7] = [
    "DELETE FROM forwards WHERE player = $1",
    "DELETE FROM players WHERE id = $1",
    "DELETE FROM results WHERE player = $1",
    "DELETE FROM tallies WHERE player = $1",
    "DELETE FROM rivals WHERE player = $1",
    "DELETE FROM queue WHERE player = $1",
    "DELETE FROM moves WHERE player = $1",
];

pub(super) async fn merge(db: &mut AnyConnection, from: PlayerId, into: PlayerId, sealed: &str) -> sqlx::Result<()> {
    run(db, &MERGE, from, &into.to_hex()).await?;
    let forward = query("INSERT INTO forwards (old, player, sealed) VALUES ($1, $2, $3)");
    forward.bind(from.to_hex()).bind(into.to_hex()).bind(sealed).execute(&mut *db).await?;
    hand_on(db, from, into).await
}

pub(super) async fn forget(db: &mut AnyConnection, player: PlayerId, nobody: PlayerId) -> sqlx::Result<()> {
    run(db, &UNNAME, player, DELETED_NAME).await?;
    run(db, &FORGET, player, &nobody.to_hex()).await?;
    hand_on(db, player, nobody).await
}

async fn hand_on(db: &mut AnyConnection, from: PlayerId, to: PlayerId) -> sqlx::Result<()> {
    run(db, &HAND_ON, from, &to.to_hex()).await?;
    for statement in REMOVE {
        query(statement).bind(from.to_hex()).execute(&mut *db).await?;
    }
    Ok(())
}

async fn run(db: &mut AnyConnection, statements: &[&'static str], player: PlayerId, with: &str) -> sqlx::Result<()> {
    for statement in statements {
        query(AssertSqlSafe(statement.replace("{add}", ADD_RIVALS)))
            .bind(player.to_hex())
            .bind(with)
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}

impl Store {
    /// When they were first recorded.
    pub async fn player_since(&self, player: PlayerId) -> Result<Option<Timestamp>, Unavailable> {
        let since = query_scalar("SELECT created_at FROM players WHERE id = $1").bind(player.to_hex());
        Ok(since.fetch_optional(&self.readers).await?.map(Timestamp))
    }

    /// Every room in which they have a seat, and whether anything can still happen in it.
    pub async fn rooms_of(&self, player: PlayerId) -> Result<Vec<(RoomCode, bool)>, Unavailable> {
        let rooms =
            query_as("SELECT DISTINCT room, live FROM seats WHERE player = $1 ORDER BY room").bind(player.to_hex());
        rooms
            .fetch_all(&self.readers)
            .await?
            .into_iter()
            .map(|(room, live): (_, i64)| Ok((room_code(room)?, live == 1)))
            .collect()
    }

    pub async fn live_rooms(&self, player: PlayerId) -> Result<Vec<RoomCode>, Unavailable> {
        Ok(self.rooms_of(player).await?.into_iter().filter_map(|(room, is_live)| is_live.then_some(room)).collect())
    }

    /// The sealed token of the player that this one was merged into.
    pub async fn forward(&self, old: PlayerId) -> Result<Option<String>, Unavailable> {
        let sealed = query_scalar("SELECT sealed FROM forwards WHERE old = $1").bind(old.to_hex());
        Ok(sealed.fetch_optional(&self.readers).await?)
    }

    pub async fn find_move(&self, hash: String) -> Result<Option<Move>, Unavailable> {
        let row = query_as("SELECT player, sealed, expires_at FROM moves WHERE hash = $1").bind(&hash);
        let row: Option<(String, Option<String>, i64)> = row.fetch_optional(&self.readers).await?;
        let Some((player, sealed, expires_at)) = row else { return Ok(None) };
        Ok(Some(Move { hash, player: PlayerId::from_hex(&player)?, sealed, expires_at: Timestamp(expires_at) }))
    }

    pub async fn has_moves_before(&self, time: Timestamp) -> Result<bool, Unavailable> {
        self.has_row(query("SELECT 1 FROM moves WHERE expires_at < $1 LIMIT 1").bind(time.0)).await
    }
}
