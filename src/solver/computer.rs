use super::{Book, Clue, Field};
use crate::game::{Code, Relabelling, Rules};
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use serde::{Deserialize, Serialize};

/// How often Medium forgets a clue in Clash, where it would otherwise be perfect.
const MEDIUM_FORGETS: f64 = 0.75;
/// How often Easy thinks of each clue before the latest.
const EASY_RECALLS: f64 = 0.05;
/// How often Easy changes only one digit in Clash, and leaves others that it has seen are wrong.
const EASY_DAWDLES: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Easy,
    #[default]
    Medium,
    Hard,
}

/// A breaker for one game. The same seed and clues always get the same guess.
#[derive(Clone)]
pub struct Computer {
    level: Level,
    seed: u64,
    /// From the labels it thinks in to those on the table.
    relabelling: Relabelling,
    field: Field,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn title(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Medium => "Medium",
            Self::Hard => "Hard",
        }
    }
}

impl Computer {
    pub async fn new(rules: Rules, level: Level, seed: u64) -> Self {
        // Clash's answers name places. It is played by drawing at random, which favours no label anyway.
        let relabelling = match rules.shows_places() {
            true => Relabelling::none(rules),
            false => Relabelling::random(rules, &mut SmallRng::seed_from_u64(seed)),
        };
        Self { level, seed, relabelling, field: Field::new(rules, &[]).await }
    }

    /// Its guess after `clues`, whoever made them.
    pub async fn next(rules: Rules, level: Level, seed: u64, clues: &[Clue]) -> Code {
        let mut computer = Self::new(rules, level, seed).await;
        for clue in clues {
            computer.hear(*clue);
            futures::pending!();
        }
        computer.guess().await
    }

    pub fn hear(&mut self, clue: Clue) {
        self.field.narrow(Clue { guess: self.relabelling.inverse().apply(clue.guess), ..clue });
    }

    pub async fn guess(&self) -> Code {
        let Field { rules, ref clues, .. } = self.field;
        let rng = &mut SmallRng::seed_from_u64(self.seed.wrapping_add(1 + clues.len() as u64));
        let guess = match (self.level, rules.shows_places()) {
            (Level::Easy, _) => {
                let field = self.recall(|index| index + 1 == clues.len() || rng.random_bool(EASY_RECALLS));
                let guess = self.draw(&field, rng);
                let dawdles = rules.shows_places() && rng.random_bool(EASY_DAWDLES);
                dawdles.then(|| self.one_step_towards(guess)).flatten().unwrap_or(guess)
            }
            (Level::Medium, true) if !clues.is_empty() && rng.random_bool(MEDIUM_FORGETS) => {
                let forgotten = rng.random_range(0..clues.len());
                self.draw(&self.recall(|index| index != forgotten || index + 1 == clues.len()), rng)
            }
            (Level::Medium, _) | (Level::Hard, true) => self.draw(&self.field, rng),
            (Level::Hard, false) => match Book::of(rules).and_then(|book| book.next(clues)) {
                Some(guess) => guess,
                None => self.field.best().await.0.guess,
            },
        };
        self.relabelling.apply(guess)
    }

    /// What seems possible to someone who has only some of the clues in mind.
    fn recall(&self, mut remembers: impl FnMut(usize) -> bool) -> Field {
        let mut field = self.field.afresh();
        let clues = self.field.clues.iter().enumerate().rev();
        clues.filter(|(index, _)| remembers(*index)).for_each(|(_, clue)| field.narrow(*clue));
        field
    }

    /// The last guess with one symbol taken from `target`, unless that has been tried.
    fn one_step_towards(&self, target: Code) -> Option<Code> {
        let Field { rules, ref clues, .. } = self.field;
        let mut symbols = clues.last()?.guess.symbols().to_vec();
        let (old, new) = symbols.iter_mut().zip(target.symbols()).find(|(old, new)| **old != **new)?;
        *old = *new;
        let step = rules.parse(&String::from_iter(symbols.iter().map(|symbol| char::from(b'0' + symbol)))).ok()?;
        clues.iter().all(|clue| clue.guess != step).then_some(step)
    }

    /// Any code in `field` that it has not tried.
    fn draw(&self, field: &Field, rng: &mut SmallRng) -> Code {
        let start = rng.random_range(0..field.count().max(1));
        let mut codes = field.possible[start..].iter().chain(&field.possible[..start]).map(|code| code.code);
        codes.find(|code| self.field.clues.iter().all(|clue| clue.guess != *code)).unwrap_or(field.all[0].code)
    }
}
