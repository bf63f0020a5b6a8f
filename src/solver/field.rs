use crate::game::{Code, Feedback, Rules, Scorable, Seat, View, party};
use std::rc::Rc;

/// Codes to go through between pauses.
pub(super) const STRETCH: usize = 2_048;

/// A guess and its answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clue {
    pub guess: Code,
    pub feedback: Feedback,
}

/// The codes that some clues leave possible.
#[derive(Clone)]
pub struct Field {
    pub(super) rules: Rules,
    /// Every legal code, lowest first.
    pub(super) all: Rc<Vec<Scorable>>,
    pub(super) possible: Rc<Vec<Scorable>>,
    pub(super) clues: Vec<Clue>,
}

impl Clue {
    pub fn of_turns(view: &View, seat: Seat) -> Vec<Self> {
        view.rows_of(seat).map(|row| Self { guess: row.guess, feedback: row.feedback }).collect()
    }

    /// Only the rows whose pegs can be seen.
    pub fn of_race(rows: &[party::Row]) -> Vec<Self> {
        rows.iter().filter_map(|row| Some(Self { guess: row.pegs?, feedback: row.feedback })).collect()
    }

    /// Whether `code` could be the secret, for all that this clue says.
    pub fn allows(self, rules: Rules, code: Code) -> bool {
        rules.score(code, self.guess) == self.feedback
    }
}

impl Field {
    pub async fn new(rules: Rules, clues: &[Clue]) -> Self {
        let mut all = Vec::new();
        for code in rules.codes() {
            all.push(code.into());
            if all.len().is_multiple_of(STRETCH) {
                futures::pending!();
            }
        }
        let all = Rc::new(all);
        let mut field = Self { rules, possible: all.clone(), all, clues: Vec::new() };
        for clue in clues {
            field.narrow(*clue);
            futures::pending!();
        }
        field
    }

    pub fn narrow(&mut self, clue: Clue) {
        let (guess, answer, mut left) = (clue.guess.into(), clue.feedback.number(), Vec::new());
        for code in self.possible.iter() {
            if self.rules.answer(code, &guess) == answer {
                left.push(*code);
            }
        }
        self.possible = Rc::new(left);
        self.clues.push(clue);
    }

    pub fn count(&self) -> usize {
        self.possible.len()
    }

    /// As if no clue had been given.
    pub(super) fn afresh(&self) -> Self {
        Self { rules: self.rules, all: self.all.clone(), possible: self.all.clone(), clues: Vec::new() }
    }
}
