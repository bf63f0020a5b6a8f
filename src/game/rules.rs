use super::{Code, CodeError, Game, Illegal};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The colours that pegs stand for, from symbol 1 on. No two share an initial.
pub const COLOURS: [&str; 6] = ["Red", "Blue", "Green", "Yellow", "Purple", "Orange"];

/// What a code looks like and how a guess is answered. Every game is a preset of this.
///
/// ```
/// use codeclash::game::{Feedback, Rules};
///
/// let secret = Rules::DUEL.parse("1234")?;
/// let guess = Rules::DUEL.parse("15 43")?;
/// assert_eq!(Rules::DUEL.score(secret, guess), Feedback::Counts { exact: 1, misplaced: 2 });
/// # Ok::<(), codeclash::game::CodeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Rules {
    length: u8,
    lowest: u8,
    highest: u8,
    repeats: bool,
    shows_places: bool,
}

/// The answer to a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feedback {
    /// Bit `n` is set when place `n` is exactly right.
    Places(u8),
    Counts {
        exact: u8,
        misplaced: u8,
    },
}

impl Feedback {
    pub fn exact(self) -> u8 {
        match self {
            Self::Places(places) => places.count_ones() as u8,
            Self::Counts { exact, .. } => exact,
        }
    }

    pub fn misplaced(self) -> u8 {
        match self {
            Self::Places(_) => 0,
            Self::Counts { misplaced, .. } => misplaced,
        }
    }

    /// Whether this answer gives away that `place` is right.
    pub fn reveals(self, place: usize) -> bool {
        matches!(self, Self::Places(places) if places >> place & 1 == 1)
    }
}

impl Rules {
    pub const CLASH: Self = Self { length: 4, lowest: 0, highest: 9, repeats: true, shows_places: true };
    pub const DUEL: Self = Self { repeats: false, shows_places: false, ..Self::CLASH };
    /// How many pegs a code of colours may have, and from how many colours.
    pub const SIZES: [u8; 3] = [4, 5, 6];

    /// Pegs of colours numbered from 1, or `None` unless both counts are among [`Self::SIZES`].
    pub fn colours(length: u8, colours: u8) -> Option<Self> {
        let rules = Self { length, lowest: 1, highest: colours, repeats: true, shows_places: false };
        [length, colours].iter().all(|count| Self::SIZES.contains(count)).then_some(rules)
    }

    /// The game of two that is played by these rules, if they are not of colours.
    pub fn game(self) -> Option<Game> {
        Game::ALL.into_iter().find(|game| game.rules() == self)
    }

    pub fn length(self) -> usize {
        self.length.into()
    }

    pub fn symbols(self) -> RangeInclusive<u8> {
        self.lowest..=self.highest
    }

    /// Whether its symbols stand for [`COLOURS`] rather than digits.
    pub fn is_coloured(self) -> bool {
        self.lowest > 0
    }

    /// Whether an answer says which places are right, rather than how many.
    #[inline(always)]
    pub fn shows_places(self) -> bool {
        self.shows_places
    }

    fn is_complete(self, code: Code) -> bool {
        code.symbols().len() == self.length()
    }

    pub fn wrong_length(self) -> CodeError {
        if self.is_coloured() { CodeError::WrongPegCount(self.length) } else { CodeError::WrongLength(self.length) }
    }

    /// Reads a code as people type or paste it: spaces and dashes between symbols mean nothing.
    pub fn parse(self, text: &str) -> Result<Code, CodeError> {
        let is_gap = |c: char| c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2015}');
        let code = text.chars().filter(|c| !is_gap(*c)).try_fold(Code::default(), |code, c| self.extend(code, c))?;
        if self.is_complete(code) { Ok(code) } else { Err(self.wrong_length()) }
    }

    /// The symbol that a character stands for: a digit, or a colour's number or initial.
    pub fn symbol(self, found: char) -> Result<u8, CodeError> {
        let Self { lowest, highest, .. } = self;
        let is_initial = |(_, name): &(u8, &str)| self.is_coloured() && name.starts_with(found.to_ascii_uppercase());
        let colour = || (1..).zip(COLOURS).find(is_initial).map(|(symbol, _)| symbol);
        let symbol = found.to_digit(10).map(|digit| digit as u8).or_else(colour);
        symbol.filter(|symbol| self.symbols().contains(symbol)).ok_or(match self.is_coloured() {
            true => CodeError::NotAColour { found, colours: highest },
            false => CodeError::NotASymbol { found, lowest, highest },
        })
    }

    fn extend(self, start: Code, typed: char) -> Result<Code, CodeError> {
        let symbol = self.symbol(typed)?;
        let longer = start.with(symbol).filter(|_| !self.is_complete(start)).ok_or(self.wrong_length())?;
        if self.forbids(start.symbols(), symbol) { Err(CodeError::Repeated(symbol)) } else { Ok(longer) }
    }

    /// Whether `symbol` is used up by the symbols already in a code.
    pub fn forbids(self, others: &[u8], symbol: u8) -> bool {
        !self.repeats && others.contains(&symbol)
    }

    /// Every legal code is equally likely.
    pub fn random(self, rng: &mut impl Rng) -> Code {
        let mut code = Code::default();
        while !self.is_complete(code) {
            let digit = char::from(b'0' + rng.random_range(self.symbols()));
            code = self.extend(code, digit).unwrap_or(code);
        }
        code
    }

    /// Every legal code, lowest first.
    pub fn codes(self) -> impl Iterator<Item = Code> {
        let lowest = (0..self.length).try_fold(Code::default(), |code, _| code.with(self.lowest));
        let rows = std::iter::successors(lowest, move |code| code.next(self.lowest, self.highest));
        let is_legal = move |row: &[u8]| (1..row.len()).all(|place| !self.forbids(&row[..place], row[place]));
        rows.filter(move |code| self.repeats || is_legal(code.symbols()))
    }

    pub fn is_solved(self, feedback: Feedback) -> bool {
        feedback.exact() == self.length
    }
}

/// As `clash`, `duel`, or pegs by colours, such as `4x6`.
impl From<Rules> for String {
    fn from(rules: Rules) -> Self {
        rules.game().map_or_else(|| format!("{}x{}", rules.length, rules.highest), |game| game.key().to_owned())
    }
}

impl TryFrom<String> for Rules {
    type Error = Illegal;

    fn try_from(key: String) -> Result<Self, Illegal> {
        let colours = match key.as_bytes() {
            &[length, b'x', colours] => Self::colours(length.wrapping_sub(b'0'), colours.wrapping_sub(b'0')),
            _ => None,
        };
        Game::from_key(&key).map(Game::rules).or(colours).ok_or(Illegal::NoSuchSize)
    }
}
