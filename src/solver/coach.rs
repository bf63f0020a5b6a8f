//! What each guess of a finished game was worth.

use super::{Clue, Field, Rated};
use crate::game::Rules;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub clue: Clue,
    /// Codes possible before the guess, and after it. Cracking the code leaves none.
    pub before: usize,
    pub after: usize,
    /// The first earlier clue that had ruled this guess out.
    pub contradicts: Option<usize>,
    pub played: Rated,
    /// A guess that leaves fewer codes on average.
    pub better: Option<Rated>,
    /// Whether every guess was weighed, rather than a sample.
    pub is_exhaustive: bool,
}

impl Step {
    /// The codes that a guess leaves on average, in this position.
    pub fn average(&self, guess: Rated) -> f64 {
        f64::from(guess.left_in_all) / self.before as f64
    }

    /// The best guess's average over this one's: 1 at best.
    pub fn skill(&self) -> f64 {
        self.better.map_or(1.0, |best| self.average(best) / self.average(self.played))
    }

    /// The guess's average over what it really left: above 1 is lucky. Each counts as at least one code.
    pub fn luck(&self) -> f64 {
        self.average(self.played).max(1.0) / self.after.max(1) as f64
    }
}

pub async fn review(rules: Rules, clues: &[Clue]) -> Vec<Step> {
    let (mut field, mut steps) = (Field::new(rules, &[]).await, Vec::new());
    let (mut best, mut is_exhaustive) = field.best().await;
    for (index, &clue) in clues.iter().enumerate() {
        let (before, played) = (field.count(), field.rate(clue.guess));
        field.narrow(clue);
        steps.push(Step {
            clue,
            before,
            after: if rules.is_solved(clue.feedback) { 0 } else { field.count() },
            contradicts: clues[..index].iter().position(|earlier| !earlier.allows(rules, clue.guess)),
            played,
            better: Some(best).filter(|best| best.left_in_all < played.left_in_all),
            is_exhaustive,
        });
        futures::pending!();
        if field.count() < before && index + 1 < clues.len() {
            (best, is_exhaustive) = field.best().await;
        }
    }
    steps
}

/// The mean over a game, from 0 to 1.
pub fn skill(steps: &[Step]) -> f64 {
    steps.iter().map(Step::skill).sum::<f64>() / steps.len() as f64
}

/// The geometric mean over a game, so that twice as many codes and half as many cancel out.
pub fn luck(steps: &[Step]) -> f64 {
    (steps.iter().map(|step| step.luck().ln()).sum::<f64>() / steps.len() as f64).exp()
}
