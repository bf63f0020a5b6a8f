//! What a finished game adds to the small tables that lists and statistics read.

use super::{
    Engine, PlayerId,
    rows::{insert, number, text},
};
use crate::{
    game::{Game, Seat, Timestamp, record::Verdict},
    protocol::RoomCode,
};
use sqlx::{AnyConnection, query};

/// In `tallies`, the verdict of the row that holds the current run of wins.
pub(super) const STREAK: &str = "streak";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Matchup(Game),
    Party,
    Daily,
    Challenge,
}

pub struct Finished {
    /// The end of its replay's address.
    pub id: String,
    pub room: RoomCode,
    pub number: u32,
    pub kind: Kind,
    /// False keeps it out of statistics.
    pub counts: bool,
    pub at: Timestamp,
    pub puzzle: Option<String>,
    /// No player twice.
    pub results: Vec<Outcome>,
}

pub struct Outcome {
    pub player: PlayerId,
    pub seat: Seat,
    pub verdict: Verdict,
    /// The guesses it took, or 0 if the code was not cracked.
    pub cracked_in: u8,
}

impl Kind {
    /// The games that have statistics.
    pub const RATED: [Self; 3] = [Self::Matchup(Game::Clash), Self::Matchup(Game::Duel), Self::Party];

    pub fn key(self) -> &'static str {
        match self {
            Self::Matchup(game) => game.key(),
            Self::Party => "party",
            Self::Daily => "daily",
            Self::Challenge => "challenge",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Matchup(game) => game.title(),
            Self::Party => "Party",
            Self::Daily => "Daily code",
            Self::Challenge => "Challenge",
        }
    }

    pub(super) fn from_key(key: &str) -> Option<Self> {
        Self::RATED.into_iter().chain([Self::Daily, Self::Challenge]).find(|kind| kind.key() == key)
    }
}

impl Finished {
    /// `row` is the log's row that ends the game.
    pub(super) async fn execute(&self, db: &mut AnyConnection, engine: Engine, row: i64) -> sqlx::Result<()> {
        query("INSERT INTO games (last_row, id, room, number, kind, finished_at) VALUES ($1, $2, $3, $4, $5, $6)")
            .bind(row)
            .bind(&self.id)
            .bind(self.room.as_str())
            .bind(i64::from(self.number))
            .bind(self.kind.key())
            .bind(self.at.0)
            .execute(&mut *db)
            .await?;
        if self.results.is_empty() {
            return Ok(());
        }
        let results = self.results.iter().map(|result @ &Outcome { player, seat, verdict, cracked_in }| {
            [
                text(player.to_hex()),
                number(row),
                number(seat.0),
                text(verdict.key()),
                number(cracked_in),
                number(self.rates(result)),
            ]
        });
        insert(engine, "results (player, last_row, seat, verdict, cracked_in, counts)", results, "")
            .execute(&mut *db)
            .await?;
        let rated: Vec<_> = self.results.iter().filter(|result| self.rates(result)).collect();
        match (&self.puzzle, self.kind, &rated[..]) {
            (Some(puzzle), ..) => self.finish_attempt(db, row, puzzle).await,
            (_, _, []) => Ok(()),
            (_, Kind::Matchup(_), &[one, other]) => {
                self.add_to_statistics(db, engine, &rated).await?;
                add_to_rivals(db, engine, row, [(one, other), (other, one)]).await
            }
            _ => self.add_to_statistics(db, engine, &rated).await,
        }
    }

    fn rates(&self, result: &Outcome) -> bool {
        self.counts && result.verdict.is_result() && Kind::RATED.contains(&self.kind)
    }

    async fn add_to_statistics(&self, db: &mut AnyConnection, engine: Engine, rated: &[&Outcome]) -> sqlx::Result<()> {
        let kind = self.kind.key();
        let tallies = rated.iter().flat_map(|own| {
            let tally =
                |verdict, cracked_in, games| [text(own.player.to_hex()), text(kind), text(verdict), cracked_in, games];
            [
                tally(own.verdict.key(), number(own.cracked_in), number(1)),
                tally(STREAK, number(0), number(own.verdict == Verdict::Won)),
            ]
        });
        // One more game, or with 0, the end of a streak.
        let add = "ON CONFLICT (player, kind, verdict, cracked_in) DO UPDATE SET games = (tallies.games + 1) * excluded.games";
        insert(engine, "tallies (player, kind, verdict, cracked_in, games)", tallies, add).execute(db).await.map(drop)
    }

    async fn finish_attempt(&self, db: &mut AnyConnection, row: i64, puzzle: &str) -> sqlx::Result<()> {
        let cracked_in = self.results[0].cracked_in;
        let finish = query(
            "UPDATE attempts SET last_row = $3, cracked_in = $4 WHERE puzzle = $1 AND room = $2 AND last_row IS NULL",
        );
        let finish = finish.bind(puzzle).bind(self.room.as_str()).bind(row).bind(i64::from(cracked_in));
        // Begun on two devices that have since become one player, it is a game but not their attempt.
        if finish.execute(&mut *db).await?.rows_affected() == 0 {
            return Ok(());
        }
        query(
            "INSERT INTO puzzle_tallies (puzzle, cracked_in, players) VALUES ($1, $2, 1)
             ON CONFLICT (puzzle, cracked_in) DO UPDATE SET players = puzzle_tallies.players + 1",
        )
        .bind(puzzle)
        .bind(i64::from(cracked_in))
        .execute(db)
        .await
        .map(drop)
    }
}

/// Adds one row of `rivals` to another for the same pair, and keeps the later game.
pub(super) const ADD_RIVALS: &str = " ON CONFLICT (player, opponent) DO UPDATE SET
    wins = rivals.wins + excluded.wins, losses = rivals.losses + excluded.losses, draws = rivals.draws + excluded.draws,
    last_row = CASE WHEN excluded.last_row > rivals.last_row THEN excluded.last_row ELSE rivals.last_row END,
    seat = CASE WHEN excluded.last_row > rivals.last_row THEN excluded.seat ELSE rivals.seat END";

async fn add_to_rivals(
    db: &mut AnyConnection,
    engine: Engine,
    row: i64,
    pairs: [(&Outcome, &Outcome); 2],
) -> sqlx::Result<()> {
    let rivals = pairs.map(|(own, theirs)| {
        let [wins, losses, draws] =
            [Verdict::Won, Verdict::Lost, Verdict::Drew].map(|verdict| number(own.verdict == verdict));
        [
            text(own.player.to_hex()),
            text(theirs.player.to_hex()),
            number(row),
            number(theirs.seat.0),
            wins,
            losses,
            draws,
        ]
    });
    insert(engine, "rivals (player, opponent, last_row, seat, wins, losses, draws)", rivals, ADD_RIVALS)
        .execute(db)
        .await
        .map(drop)
}
