//! What a viewer may know. Nothing here can hold a live secret that is not theirs.

use super::{Code, Feedback, Settings, Timestamp, attempt, party};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// A place in a room, numbered in order of arrival.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat(pub u16);

impl Seat {
    pub const HOST: Self = Self(0);
    pub const GUEST: Self = Self(1);
    pub const BOTH: [Self; 2] = [Self::HOST, Self::GUEST];

    pub fn opponent(self) -> Self {
        if self == Self::HOST { Self::GUEST } else { Self::HOST }
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub settings: Settings,
    pub game: u32,
    /// `None` for a spectator.
    pub you: Option<Seat>,
    pub score: Score,
    pub phase: Phase,
    /// Both players' guesses, oldest first.
    pub rows: Vec<Row>,
    /// By seat, the secrets this viewer may see.
    pub secrets: [Option<Code>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Waiting,
    Choosing { ready: [bool; 2], deadline: Option<Timestamp> },
    Playing(Turn),
    Over { outcome: Outcome, rematch: [bool; 2] },
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub number: u16,
    pub seat: Seat,
    pub deadline: Option<Timestamp>,
    /// By seat, how many turns in a row have run out.
    pub missed: [u8; 2],
    /// The starter has cracked the code, and this guess can only draw.
    pub last_reply: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub seat: Seat,
    pub guess: Code,
    pub feedback: Feedback,
}

/// How a game ended. Where there is a seat, it is the winner's, unless named otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Cracked(Seat),
    OpponentResigned(Seat),
    OpponentTimedOut(Seat),
    BothCracked,
    OutOfGuesses,
    Abandoned,
    /// Ended before the first turn: someone left, or a stranger never locked in.
    Aborted {
        left: Option<Seat>,
    },
}

/// The running score of a room's games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub wins: [u32; 2],
    pub draws: u32,
}

/// What brings a view up to date: a step or a whole view for two players, a patch or a whole view for a party,
/// and a whole view for an attempt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Step { row: Option<Row>, phase: Phase },
    Whole(Box<View>),
    Patch(Box<party::Patch>),
    Party(Box<party::View>),
    Attempt(Box<attempt::View>),
}

impl Change {
    /// Whether this change, which leads up to the command numbered `seq`, fits a view that is as of `have`.
    pub fn applies(&self, have: u32, seq: u32, is_reply: bool) -> bool {
        match self {
            Self::Step { .. } => seq == have + 1,
            Self::Patch(patch) => patch.since <= have && have < seq,
            // The reply to a POST can be overtaken. A whole view from the connection is always the truth.
            Self::Whole(_) | Self::Party(_) | Self::Attempt(_) => seq > have || !is_reply,
        }
    }
}

impl Outcome {
    pub fn winner(self) -> Option<Seat> {
        match self {
            Self::Cracked(seat) | Self::OpponentResigned(seat) | Self::OpponentTimedOut(seat) => Some(seat),
            _ => None,
        }
    }

    pub fn is_draw(self) -> bool {
        matches!(self, Self::BothCracked | Self::OutOfGuesses)
    }
}

impl Phase {
    pub fn turn(self) -> Option<Turn> {
        match self {
            Self::Playing(turn) => Some(turn),
            _ => None,
        }
    }

    pub fn deadline(self) -> Option<Timestamp> {
        match self {
            Self::Choosing { deadline, .. } | Self::Playing(Turn { deadline, .. }) => deadline,
            _ => None,
        }
    }

    /// The whole length of this phase's clock.
    pub fn time_limit(self, settings: Settings) -> Option<Duration> {
        match self {
            Self::Choosing { .. } => settings.lock_in_limit(),
            Self::Playing(_) => settings.clock.limit(),
            _ => None,
        }
    }

    pub fn is_unfinished(self) -> bool {
        !matches!(self, Self::Over { .. } | Self::Closed)
    }

    /// Whether `seat` may change the settings. Nobody has them changed after locking in.
    pub fn lets_configure(self, settings: Settings, seat: Seat) -> bool {
        let early = matches!(self, Self::Waiting | Self::Choosing { ready: [_, false], .. });
        early && seat == Seat::HOST && !settings.strangers
    }
}

impl View {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Step { row, phase } => {
                self.rows.extend(row);
                self.phase = phase;
            }
            Change::Whole(view) => *self = *view,
            Change::Patch(_) | Change::Party(_) | Change::Attempt(_) => {}
        }
    }

    pub fn rows_of(&self, seat: Seat) -> impl Iterator<Item = Row> + '_ {
        self.rows.iter().copied().filter(move |row| row.seat == seat)
    }
}
