//! How a guess is answered. The solver asks this millions of times, so it works on bits.

use super::{Code, Feedback, Rules};

const BITS_PER_PLACE: usize = 10;
const BITS_PER_SYMBOL: u8 = 6;

/// A code made ready for scoring.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scorable {
    pub code: Code,
    /// For each place, a bit for the symbol in it.
    places: u64,
    /// For each symbol, as many bits as the code has of it.
    tally: u64,
}

impl From<Code> for Scorable {
    fn from(code: Code) -> Self {
        let (mut places, mut tally) = (0, 0_u64);
        for (place, &symbol) in code.symbols().iter().enumerate() {
            places |= 1 << (place * BITS_PER_PLACE + usize::from(symbol));
            // The carry runs up to that symbol's first free bit.
            tally |= tally + (1 << (symbol * BITS_PER_SYMBOL));
        }
        Self { code, places, tally }
    }
}

impl Rules {
    /// Every [`Self::answer`] is below this.
    pub const ANSWERS: usize = 64;

    pub fn score(self, secret: Code, guess: Code) -> Feedback {
        let answer = self.answer(&secret.into(), &guess.into()) as u8;
        if self.shows_places() {
            Feedback::Places(answer)
        } else {
            Feedback::Counts { exact: answer / 8, misplaced: answer % 8 }
        }
    }

    /// The feedback, as its [`Feedback::number`].
    // The client is built for size, where a call would cost more than the work.
    #[inline(always)]
    pub fn answer(self, secret: &Scorable, guess: &Scorable) -> usize {
        let right = secret.places & guess.places;
        if self.shows_places() {
            return right_places(right);
        }
        // Each peg of the secret answers at most one peg of the guess.
        let (exact, shared) = (right.count_ones(), (secret.tally & guess.tally).count_ones());
        (exact * 8 + shared - exact) as usize
    }
}

fn right_places(mut right: u64) -> usize {
    let mut places = 0;
    while right != 0 {
        places |= 1 << (right.trailing_zeros() as usize / BITS_PER_PLACE);
        right &= right - 1;
    }
    places
}

impl Feedback {
    /// Different for each answer that one game can give.
    pub fn number(self) -> usize {
        match self {
            Self::Places(places) => places.into(),
            Self::Counts { exact, misplaced } => usize::from(exact) * 8 + usize::from(misplaced),
        }
    }
}
