use serde::{Deserialize, Serialize};
use std::fmt::{self, Write};

const MAX_LENGTH: usize = 6;

/// A row of symbols, never a number. It is written one digit per symbol, so `0123` keeps its zero.
///
/// What a player types becomes a code only through [`Rules::parse`](super::Rules::parse).
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Code {
    symbols: [u8; MAX_LENGTH],
    length: u8,
}

/// Why some text is not a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum CodeError {
    #[error("“{found}” can’t be part of a code. Use the digits {lowest} to {highest}.")]
    NotASymbol { found: char, lowest: u8, highest: u8 },
    #[error("A code has exactly {0} digits.")]
    WrongLength(u8),
    #[error("Every digit must be different in this game, and {0} is there twice.")]
    Repeated(u8),
    #[error("“{found}” isn’t one of this code’s colours. Use their initials, or 1 to {colours}.")]
    NotAColour { found: char, colours: u8 },
    #[error("A code has exactly {0} pegs.")]
    WrongPegCount(u8),
}

impl Code {
    pub fn symbols(&self) -> &[u8] {
        &self.symbols[..usize::from(self.length)]
    }

    /// This row with one more symbol, or `None` if no game has codes that long.
    pub(super) fn with(mut self, symbol: u8) -> Option<Self> {
        *self.symbols.get_mut(usize::from(self.length))? = symbol;
        self.length += 1;
        Some(self)
    }

    /// The row after this one, counting in the symbols from `lowest` to `highest`.
    pub(super) fn next(mut self, lowest: u8, highest: u8) -> Option<Self> {
        for place in (0..self.length.into()).rev() {
            if self.symbols[place] < highest {
                self.symbols[place] += 1;
                return Some(self);
            }
            self.symbols[place] = lowest;
        }
        None
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbols().iter().try_for_each(|symbol| f.write_char(char::from(b'0' + symbol)))
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<Code> for String {
    fn from(code: Code) -> Self {
        code.to_string()
    }
}

impl TryFrom<String> for Code {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.chars().try_fold(Self::default(), |code, digit| code.with(digit.to_digit(10)? as u8)).ok_or("not a code")
    }
}
