//! The format of Party: everyone races on the same code.

use super::{Ending, Row, Tenths};
use crate::game::{
    Code, Feedback, Illegal, MAX_GUESSES, Moment, Rules, Seat, Timestamp,
    record::{Lane, Verdict},
    secret::Secret,
};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::game) struct Race {
    rules: Rules,
    pub secret: Secret,
    /// Who chose the code, and so may not race. Nobody, if the room did.
    pub setter: Option<Seat>,
    /// The setter's seat has gone to another browser, which is shown nothing extra.
    pub withheld: bool,
    pub started: Timestamp,
    pub countdown_began: Option<Timestamp>,
    pub ending: Option<Ending>,
    /// By seat.
    runners: Vec<Option<Runner>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::game) struct Runner {
    pub secret: Secret,
    /// Arrived after the first solve, and so wins no title.
    pub late: bool,
    pub guesses: Vec<Guess>,
    pub solved_in: Option<Tenths>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::game) struct Guess {
    pub seq: u32,
    pub code: Code,
    pub feedback: Feedback,
}

impl Race {
    pub fn start(rules: Rules, secret: Secret, setter: Option<Seat>, started: Timestamp) -> Self {
        let runners = Vec::new();
        Self { rules, secret, setter, withheld: false, started, countdown_began: None, ending: None, runners }
    }

    pub fn runner(&self, seat: Seat) -> Option<&Runner> {
        self.runners.get(seat.index())?.as_ref()
    }

    pub fn runners(&self) -> impl Iterator<Item = (Seat, &Runner)> {
        (0..).map(Seat).zip(&self.runners).filter_map(|(seat, runner)| Some((seat, runner.as_ref()?)))
    }

    pub fn has_solved(&self, seat: Seat) -> bool {
        self.runner(seat).is_some_and(|runner| runner.solved_in.is_some())
    }

    pub fn has_been_solved(&self) -> bool {
        self.runners().any(|(_, runner)| runner.solved_in.is_some())
    }

    /// The guess that `text` stands for, and whether it solves the code.
    pub fn check_guess(&self, seat: Seat, text: &str) -> Result<(Code, bool), Illegal> {
        let runner = self.runner(seat).ok_or(Illegal::NotRacing)?;
        if runner.is_done() {
            return Err(if runner.solved_in.is_some() { Illegal::AlreadySolved } else { Illegal::OutOfGuesses });
        }
        let guess = self.rules.parse(text)?;
        Ok((guess, self.rules.is_solved(self.rules.score(runner.secret.reveal(), guess))))
    }

    pub fn enter(&mut self, seat: Seat, secret: Secret) {
        let runner = Runner { secret, late: self.has_been_solved(), guesses: Vec::new(), solved_in: None };
        self.runners.resize(self.runners.len().max(seat.index() + 1), None);
        self.runners[seat.index()] = Some(runner);
    }

    pub fn apply_guess(&mut self, seat: Seat, code: Code, Moment { at, seq }: Moment) {
        let Some(Some(runner)) = self.runners.get_mut(seat.index()) else { return };
        let feedback = self.rules.score(runner.secret.reveal(), code);
        runner.guesses.push(Guess { seq, code, feedback });
        runner.solved_in = self.rules.is_solved(feedback).then(|| Tenths::of(at.since(self.started)));
    }
}

impl Runner {
    pub fn is_done(&self) -> bool {
        self.solved_in.is_some() || self.guesses.len() >= MAX_GUESSES.into()
    }

    /// It gives the code away, so it is for a race that is over.
    pub fn lane(&self, seat: Seat, verdict: Verdict) -> Lane {
        let guesses = self.guesses.iter().map(|guess| (guess.seq, guess.code, guess.feedback)).collect();
        Lane { seat, verdict, target: self.secret.reveal(), guesses }
    }

    /// Guesses and time, if they are in the running for a title.
    pub fn entry(&self) -> Option<(usize, Tenths)> {
        self.solved_in.filter(|_| !self.late).map(|time| (self.guesses.len(), time))
    }
}

impl Guess {
    /// Its marks, and its pegs if `shows_pegs` allows them for this feedback.
    pub fn row(self, shows_pegs: impl Fn(Feedback) -> bool) -> Row {
        Row { feedback: self.feedback, pegs: shows_pegs(self.feedback).then_some(self.code) }
    }
}
