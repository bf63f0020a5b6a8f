//! Finding the guess that leaves the fewest codes on average.

use super::{Field, field::STRETCH};
use crate::game::{Code, Rules, Scorable};

/// Scorings that one search may spend. It covers every position of Duel and of 4 pegs.
const EFFORT: usize = 3_000_000;
/// Where that is too few, guesses are tried against this many of the possible codes.
const SAMPLE: usize = 1_000;
/// Scorings between pauses.
const BURST: usize = 30_000;
/// A prime larger than any list, so that steps of this size visit all of one, well mixed.
const HOP: u64 = 1_000_003;

/// A guess, with how many codes it leaves, summed over every possible secret. Cracking it leaves none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rated {
    pub guess: Code,
    pub left_in_all: u32,
}

impl Field {
    pub fn rate(&self, guess: Code) -> Rated {
        Rated { guess, left_in_all: left_in_all(self.rules, &self.possible, &guess.into(), u32::MAX) }
    }

    /// The best guess, and whether every other was weighed against it rather than a sample.
    pub async fn best(&self) -> (Rated, bool) {
        if self.rules.shows_places() || self.count() <= 2 {
            // No guess beats a possible code, and those are all alike.
            return (self.rate(self.possible.first().unwrap_or(&self.all[0]).code), true);
        }
        let possible = self.distinct(&self.possible).await;
        if self.count() <= Rules::ANSWERS {
            let best = best_of(self.rules, &possible, &self.possible).await;
            // It tells all the others apart, which nothing can beat.
            if best.left_in_all as usize == self.count() - 1 {
                return (best, true);
            }
        }
        let all = self.distinct(&self.all).await;
        if all.len() * self.count() <= EFFORT {
            return (best_of(self.rules, &all, &self.possible).await, true);
        }
        let secrets = sample(&self.possible, SAMPLE);
        let mut guesses = sample(&possible, EFFORT / secrets.len() / 2);
        guesses.extend(sample(&all, EFFORT / secrets.len() - guesses.len()));
        (self.rate(best_of(self.rules, &guesses, &secrets).await.guess), false)
    }

    /// One of each set of guesses that the clues so far give no reason to choose between.
    async fn distinct(&self, guesses: &[Scorable]) -> Vec<Scorable> {
        let mut unused = self.rules.symbols().fold(0_u16, |unused, symbol| unused | 1 << symbol);
        self.clues.iter().flat_map(|clue| clue.guess.symbols()).for_each(|symbol| unused &= !(1 << symbol));
        let mut distinct = Vec::new();
        for stretch in guesses.chunks(STRETCH) {
            for guess in stretch {
                let symbols = guess.code.symbols();
                if takes_in_order(unused, symbols) && (!self.clues.is_empty() || symbols.is_sorted()) {
                    distinct.push(*guess);
                }
            }
            futures::pending!();
        }
        distinct
    }
}

/// Whether each of the `unused` symbols, a bit each, first appears only after all lower ones have.
fn takes_in_order(mut unused: u16, symbols: &[u8]) -> bool {
    for symbol in symbols {
        if unused >> symbol & 1 == 1 && unused.trailing_zeros() != u32::from(*symbol) {
            return false;
        }
        unused &= !(1 << symbol);
    }
    true
}

fn sample(codes: &[Scorable], count: usize) -> Vec<Scorable> {
    (0..count.min(codes.len()) as u64).map(|step| codes[(step * HOP % codes.len() as u64) as usize]).collect()
}

async fn best_of(rules: Rules, guesses: &[Scorable], secrets: &[Scorable]) -> Rated {
    let mut best = Rated { guess: Code::default(), left_in_all: u32::MAX };
    for burst in guesses.chunks(BURST.div_ceil(secrets.len())) {
        for guess in burst {
            let left_in_all = left_in_all(rules, secrets, guess, best.left_in_all);
            if left_in_all < best.left_in_all {
                best = Rated { guess: guess.code, left_in_all };
            }
        }
        futures::pending!();
    }
    best
}

/// Stops counting once it is past `limit`.
fn left_in_all(rules: Rules, secrets: &[Scorable], guess: &Scorable, limit: u32) -> u32 {
    let (mut groups, mut squares) = ([0_u16; Rules::ANSWERS], 0);
    for secret in secrets {
        let group = &mut groups[rules.answer(secret, guess) % Rules::ANSWERS];
        squares += 2 * u32::from(*group) + 1;
        *group += 1;
        if squares > limit {
            return squares;
        }
    }
    squares - u32::from(groups[rules.answer(guess, guess)])
}
