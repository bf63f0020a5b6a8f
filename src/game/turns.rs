//! The format of Clash and Duel: two players take turns at each other's code.

use super::{Code, Event, Illegal, Outcome, Row, Seat, Settings, Timestamp, Turn, secret::Secret};

/// Guesses per player, after which the game is drawn.
pub const MAX_GUESSES: u8 = 50;
/// Turns in a row that a player may let run out; the last of them ends the game.
pub const MAX_MISSES: u8 = 3;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Turns {
    settings: Settings,
    secrets: [Secret; 2],
    starter: Seat,
    to_move: Seat,
    number: u16,
    guesses: [u8; 2],
    missed: [u8; 2],
    last_reply: bool,
    rows: Vec<Row>,
}

impl Turns {
    pub fn start(settings: Settings, secrets: [Secret; 2], starter: Seat) -> Self {
        Self {
            settings,
            secrets,
            starter,
            to_move: starter,
            number: 1,
            guesses: [0; 2],
            missed: [0; 2],
            last_reply: false,
            rows: Vec::new(),
        }
    }

    pub fn starter(&self) -> Seat {
        self.starter
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn turn(&self, deadline: Option<Timestamp>) -> Turn {
        Turn { number: self.number, seat: self.to_move, deadline, missed: self.missed, last_reply: self.last_reply }
    }

    pub fn decide_guess(&self, seat: Seat, turn: u16, text: &str) -> Result<Vec<Event>, Illegal> {
        if turn < self.number {
            return Err(Illegal::TurnOver);
        }
        if seat != self.to_move || turn > self.number {
            return Err(Illegal::NotYourTurn);
        }
        let guess = self.settings.game.rules().parse(text)?;
        let cracked = self.cracks(self.row_for(guess));
        let outcome = match (cracked, self.last_reply) {
            (true, true) => Some(Outcome::BothCracked),
            (false, true) => Some(Outcome::Cracked(self.starter)),
            (true, false) if self.settings.last_reply && seat == self.starter => None,
            (true, false) => Some(Outcome::Cracked(seat)),
            (false, false) => (self.rows.len() + 1 == 2 * usize::from(MAX_GUESSES)).then_some(Outcome::OutOfGuesses),
        };
        Ok([Event::Guessed(guess)].into_iter().chain(outcome.map(Event::Ended)).collect())
    }

    pub fn decide_time_out(&self) -> Event {
        let opponent = self.to_move.opponent();
        if self.last_reply {
            Event::Ended(Outcome::Cracked(self.starter))
        } else if self.missed[self.to_move.index()] + 1 < MAX_MISSES {
            Event::Missed
        } else if self.missed[opponent.index()] > 0 {
            Event::Ended(Outcome::Abandoned)
        } else {
            Event::Ended(Outcome::OpponentTimedOut(opponent))
        }
    }

    pub fn apply_guess(&mut self, guess: Code) {
        let row = self.row_for(guess);
        self.rows.push(row);
        self.guesses[row.seat.index()] += 1;
        self.missed[row.seat.index()] = 0;
        self.last_reply = self.cracks(row);
        self.pass();
    }

    pub fn apply_miss(&mut self) {
        self.missed[self.to_move.index()] += 1;
        self.pass();
    }

    fn pass(&mut self) {
        self.number += 1;
        // Missed turns let one player use up their guesses first; the other then plays on alone.
        let opponent = self.to_move.opponent();
        if self.last_reply || self.guesses[opponent.index()] < MAX_GUESSES {
            self.to_move = opponent;
        }
    }

    fn row_for(&self, guess: Code) -> Row {
        let secret = self.secrets[self.to_move.opponent().index()];
        Row { seat: self.to_move, guess, feedback: self.settings.game.rules().score(secret.reveal(), guess) }
    }

    fn cracks(&self, row: Row) -> bool {
        self.settings.game.rules().is_solved(row.feedback)
    }
}
