//! An attempt as emoji, to share. Each line is sorted, so it gives counts and never places.

use crate::game::{Feedback, Rules};

pub fn grid(rules: Rules, answers: impl Iterator<Item = Feedback>) -> String {
    let line = |feedback: Feedback| {
        let (exact, misplaced) = (feedback.exact().into(), feedback.misplaced().into());
        ["🟩".repeat(exact), "🟨".repeat(misplaced), "⬜".repeat(rules.length() - exact - misplaced), "\n".to_owned()]
            .concat()
    };
    answers.map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_the_same_wherever_the_right_symbols_stand() {
        let lines = |rules: Rules, guesses: [&str; 2]| {
            grid(
                rules,
                guesses.iter().map(|guess| rules.score(rules.parse("5281").unwrap(), rules.parse(guess).unwrap())),
            )
        };
        assert_eq!(lines(Rules::CLASH, ["5000", "0001"]), "🟩⬜⬜⬜\n🟩⬜⬜⬜\n");
        assert_eq!(lines(Rules::DUEL, ["5802", "2051"]), "🟩🟨🟨⬜\n🟩🟨🟨⬜\n");
    }
}
