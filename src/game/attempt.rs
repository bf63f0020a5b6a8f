//! One breaker's race on a daily code or a challenge. It has no master and no clock, and never closes.

use super::{
    Code, Command, Illegal, MAX_GUESSES, Moment, Row, Rules, Seat, codec,
    party::{
        Action, Ending,
        race::{Race, Runner},
    },
    record::{Format, Record, Verdict},
    secret::Secret,
};
use serde::{Deserialize, Serialize};

pub const BREAKER: Seat = Seat::HOST;

#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    opening: Opening,
    race: Race,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Opened(Opening),
    Guessed(Code),
    Ended,
}

/// The same for every attempt at one puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    puzzle: String,
    rules: Rules,
    #[serde(with = "codec::secret")]
    secret: Secret,
}

/// The guesses so far, and the code once the attempt is over.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct View(pub Vec<Row>, pub Option<Code>);

impl Attempt {
    /// The first event of every attempt at `puzzle`. It is the only form in which the code is kept.
    pub fn open(puzzle: String, rules: Rules, code: Code) -> super::Event {
        super::Event::Attempt(Event::Opened(Opening { puzzle, rules, secret: Secret::hide(code) }))
    }

    pub(super) fn new(opening: &Opening, moment: Moment) -> Self {
        let mut race = Race::start(opening.rules, opening.secret, None, moment.at);
        race.enter(BREAKER, opening.secret);
        Self { opening: opening.clone(), race }
    }

    pub fn rules(&self) -> Rules {
        self.opening.rules
    }

    /// For whoever set the code, and nobody else.
    pub fn setters_view(&self) -> Code {
        self.opening.secret.reveal()
    }

    pub(super) fn is_over(&self) -> bool {
        self.race.ending.is_some()
    }

    fn runner(&self) -> &Runner {
        self.race.runner(BREAKER).expect("entered from the start")
    }

    pub(super) fn decide(&self, command: &Command) -> Result<Vec<Event>, Illegal> {
        match command {
            Command::Tick { .. } | Command::Arrive(_) | Command::Rejoin(_) => Ok(Vec::new()),
            Command::Party { .. } if self.is_over() => Err(Illegal::GameOver),
            Command::Party { seat, play, .. } => match &play.action {
                Action::Guess(typed) => {
                    let (guess, solves) = self.race.check_guess(*seat, &typed.0)?;
                    let ends = solves || self.runner().guesses.len() + 1 == usize::from(MAX_GUESSES);
                    Ok([Event::Guessed(guess)].into_iter().chain(ends.then_some(Event::Ended)).collect())
                }
                Action::Leave => Ok(vec![Event::Ended]),
                Action::TakeControls | Action::Control(_) => Err(Illegal::WrongFormat),
            },
            Command::Join { .. } | Command::Reclaim(_) | Command::Play(..) => Err(Illegal::WrongFormat),
        }
    }

    pub(super) fn apply(&mut self, moment: Moment, event: &Event) {
        match *event {
            Event::Opened(_) => {}
            Event::Guessed(guess) => self.race.apply_guess(BREAKER, guess, moment),
            Event::Ended => self.race.ending = Some(Ending::AllDone),
        }
    }

    /// A spectator is shown nothing, since the same code may still lie ahead of them.
    pub fn view(&self, viewer: Option<Seat>) -> View {
        if viewer != Some(BREAKER) {
            return View::default();
        }
        let rows = self.runner().guesses.iter().map(|guess| Row {
            seat: BREAKER,
            guess: guess.code,
            feedback: guess.feedback,
        });
        View(rows.collect(), self.is_over().then(|| self.opening.secret.reveal()))
    }

    pub(super) fn record(&self) -> Option<Record> {
        let verdict = if self.race.has_been_solved() { Verdict::Won } else { Verdict::Lost };
        self.is_over().then(|| Record {
            format: Format::Attempt { puzzle: self.opening.puzzle.clone() },
            rules: self.rules(),
            lanes: vec![self.runner().lane(BREAKER, verdict)],
        })
    }
}
