//! A finished game, whole, in one shape for every format. A game still in progress has none.

use super::{Code, Feedback, Game, Outcome, Rules, Seat};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub format: Format,
    pub rules: Rules,
    /// Everyone who took part, by seat.
    pub lanes: Vec<Lane>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Format {
    Matchup(Game, Outcome),
    Party { round: u32, classroom: bool },
    Attempt { puzzle: String },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub seat: Seat,
    pub verdict: Verdict,
    /// The code that they had to break, or that they set for a party.
    pub target: Code,
    /// Each with a number that orders it among all the guesses of the game.
    pub guesses: Vec<(u32, Code, Feedback)>,
}

/// How a game went for one player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Won,
    Lost,
    Drew,
    NoResult,
    /// Set a party's code, or was its master and did not race.
    Hosted,
}

impl Format {
    pub fn puzzle(&self) -> Option<&str> {
        if let Self::Attempt { puzzle } = self { Some(puzzle) } else { None }
    }
}

impl Lane {
    pub fn has_cracked(&self) -> bool {
        self.guesses.last().is_some_and(|(_, guess, _)| *guess == self.target)
    }
}

impl Verdict {
    const ALL: [Self; 5] = [Self::Won, Self::Lost, Self::Drew, Self::NoResult, Self::Hosted];

    /// Its name in tables, the same as on the wire.
    pub fn key(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Drew => "drew",
            Self::NoResult => "no_result",
            Self::Hosted => "hosted",
        }
    }

    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|verdict| verdict.key() == key)
    }

    /// Whether it has a place in statistics.
    pub fn is_result(self) -> bool {
        matches!(self, Self::Won | Self::Lost | Self::Drew)
    }
}
