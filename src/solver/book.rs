use super::Clue;
use crate::game::{Code, Feedback, Rules};

/// A strategy that is optimal over all secrets, made by `examples/books.rs`.
///
/// A line holds the answers so far, each as its exact and misplaced counts, a colon, and the guess to
/// make. It leaves out positions where a possible code tells all the others apart, since a search finds that.
#[derive(Clone, Copy)]
pub struct Book {
    rules: Rules,
    lines: &'static str,
}

impl Book {
    pub(super) fn of(rules: Rules) -> Option<Self> {
        let books = [
            (Some(Rules::DUEL), include_str!("books/duel.txt")),
            (Rules::colours(4, 6), include_str!("books/colours.txt")),
        ];
        books.into_iter().find(|(game, _)| *game == Some(rules)).map(|(_, lines)| Self { rules, lines })
    }

    /// How the line for a position begins.
    pub fn key(answers: impl Iterator<Item = Feedback>) -> String {
        let digits = answers.flat_map(|feedback| [feedback.exact(), feedback.misplaced()]);
        digits.map(|digit| char::from(b'0' + digit)).chain([':']).collect()
    }

    /// `None` once play has left the book.
    pub(super) fn next(self, clues: &[Clue]) -> Option<Code> {
        let after = |made: usize| {
            let key = Self::key(clues[..made].iter().map(|clue| clue.feedback));
            self.rules.parse(self.lines.lines().find_map(|line| line.strip_prefix(&key))?).ok()
        };
        after(clues.len()).filter(|_| clues.iter().enumerate().all(|(made, clue)| after(made) == Some(clue.guess)))
    }
}
