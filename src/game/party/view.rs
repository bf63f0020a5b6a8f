//! What a viewer may know of a party. Its small parts travel as tuples, since there are thousands.

use super::Settings;
use crate::game::{Change, Code, Feedback, Seat, Timestamp};
use serde::{Deserialize, Serialize};
use std::{fmt, time::Duration};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub head: Head,
    /// By seat.
    pub members: Vec<Member>,
    /// By seat, oldest first.
    pub rows: Vec<Vec<Row>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Head {
    pub round: u32,
    pub settings: Settings,
    /// `None` for a spectator.
    pub you: Option<Seat>,
    pub master: Seat,
    pub deputy: Option<Seat>,
    pub locked: bool,
    pub phase: Phase,
    pub secret: Option<Code>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Setup,
    Racing { started: Timestamp, deadline: Option<Timestamp> },
    Over(Ending),
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// Every breaker has solved, left or used up their guesses.
    AllDone,
    TimeUp,
    Stopped,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub seat: Seat,
    pub standing: Standing,
    /// Takes part in this round.
    pub racing: bool,
    /// Arrived after the first solve, and so wins no title.
    pub late: bool,
    pub solved_in: Option<Tenths>,
    pub titles: Titles,
    pub tally: Tally,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    #[default]
    In,
    Left,
    Removed,
}

/// A time as it is shown, so that times which look the same tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tenths(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Titles {
    pub fewest: bool,
    pub fastest: bool,
}

/// One player's evening.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub titles: u32,
    pub solved: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "(u8, u8, Option<Code>)", into = "(u8, u8, Option<Code>)")]
pub struct Row {
    pub feedback: Feedback,
    pub pegs: Option<Code>,
}

/// What changed after the command numbered `since`. It fits any view from then on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    pub since: u32,
    pub head: Option<Head>,
    pub members: Vec<Member>,
    /// Each with its place among that seat's rows.
    pub rows: Vec<(Seat, u8, Row)>,
}

impl View {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Party(view) => *self = *view,
            Change::Patch(patch) => self.patch(*patch),
            Change::Step { .. } | Change::Whole(_) | Change::Attempt(_) => {}
        }
    }

    fn patch(&mut self, Patch { head, members, rows, .. }: Patch) {
        self.head = head.unwrap_or(self.head);
        for member in members {
            let seats = self.members.len().max(member.seat.index() + 1);
            self.members.resize(seats, member);
            self.rows.resize(seats, Vec::new());
            self.members[member.seat.index()] = member;
        }
        for (seat, place, row) in rows {
            self.rows[seat.index()].truncate(place.into());
            self.rows[seat.index()].push(row);
        }
    }

    /// Who is in this round or about to be, by progress: solvers by guesses and then time, the rest
    /// by their best marks so far.
    pub fn standings(&self) -> Vec<Seat> {
        let Head { phase, master, deputy, settings, .. } = self.head;
        let takes_part = |member: &&Member| match phase {
            Phase::Setup if member.seat == master => settings.race_along && deputy.is_none(),
            Phase::Setup => member.standing == Standing::In,
            _ => member.racing,
        };
        let rank = |member: &Member| {
            let rows = &self.rows[member.seat.index()];
            let marks = |row: &Row| row.feedback.number() as u32;
            let [group, first, second] = match member.solved_in {
                Some(Tenths(time)) => [member.late.into(), rows.len() as u32, time],
                None if member.standing == Standing::Left => [3, 0, 0],
                None => [2, u32::MAX - rows.iter().map(marks).max().unwrap_or(0), 0],
            };
            [group, first, second, member.seat.0.into()]
        };
        let mut ranks: Vec<_> = self.members.iter().filter(takes_part).map(rank).collect();
        ranks.sort_unstable();
        ranks.into_iter().map(|[.., seat]| Seat(seat as u16)).collect()
    }
}

impl Head {
    pub fn controller(self) -> Seat {
        self.deputy.unwrap_or(self.master)
    }
}

impl Phase {
    pub fn deadline(self) -> Option<Timestamp> {
        if let Self::Racing { deadline, .. } = self { deadline } else { None }
    }
}

impl Tenths {
    pub(super) fn of(time: Duration) -> Self {
        Self((time.as_millis() / 100) as u32)
    }
}

impl fmt::Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{:02}.{}", self.0 / 600, self.0 / 10 % 60, self.0 % 10)
    }
}

impl Titles {
    pub fn count(self) -> u32 {
        u32::from(self.fewest) + u32::from(self.fastest)
    }
}

impl Tally {
    pub(super) fn plus(self, titles: Titles, solved: bool) -> Self {
        Self { titles: self.titles + titles.count(), solved: self.solved + u32::from(solved) }
    }
}

impl From<(u8, u8, Option<Code>)> for Row {
    fn from((exact, misplaced, pegs): (u8, u8, Option<Code>)) -> Self {
        Self { feedback: Feedback::Counts { exact, misplaced }, pegs }
    }
}

impl From<Row> for (u8, u8, Option<Code>) {
    fn from(Row { feedback, pegs }: Row) -> Self {
        (feedback.exact(), feedback.misplaced(), pegs)
    }
}
