//! Codes and feedback, drawn as tiles and put into words.

use super::parts::count;
use crate::game::{Code, Feedback};
use leptos::prelude::*;

/// A row of tiles, each a class and what it shows. Screen readers get words instead.
pub fn tiles(tiles: Vec<(&'static str, char)>) -> AnyView {
    let tile = |(class, shown): (&'static str, char)| view! { <span class=class>{shown.to_string()}</span> };
    view! { <span class="tiles" aria-hidden="true">{tiles.into_iter().map(tile).collect_view()}</span> }.into_any()
}

/// `picture` for the eye, and `words` for the ear.
pub fn described(class: &'static str, words: String, picture: Vec<AnyView>) -> AnyView {
    view! { <span class=class><span class="spoken">{words}</span>{picture}</span> }.into_any()
}

pub fn plain(class: &'static str, text: &str) -> AnyView {
    tiles(text.chars().map(|shown| (class, shown)).collect())
}

/// Green where a digit is known, and `*` where it is not.
pub fn revealed(known: &[Option<char>]) -> AnyView {
    tiles(known.iter().map(|digit| digit.map_or(("tile miss", '*'), |digit| ("tile hit", digit))).collect())
}

/// The digits of `guess` that `feedback` gives away, by place.
pub fn hits(guess: Code, feedback: Feedback) -> Vec<Option<char>> {
    guess.to_string().chars().enumerate().map(|(place, digit)| feedback.reveals(place).then_some(digit)).collect()
}

/// A guess beside its answer.
pub fn guess_row(guess: Code, feedback: Feedback) -> AnyView {
    let digit = |count: u8| char::from(b'0' + count);
    let picture = match feedback {
        Feedback::Places(_) => vec![plain("tried", &guess.to_string()), revealed(&hits(guess, feedback))],
        Feedback::Counts { exact, misplaced } => {
            let solved = usize::from(exact) == guess.symbols().len();
            let badge = |count, class, none| (if count == 0 { none } else { class }, digit(count));
            vec![
                plain(if solved { "tile hit" } else { "tile" }, &guess.to_string()),
                tiles(vec![
                    badge(exact + misplaced, "badge digits", "badge digits none"),
                    badge(exact, "badge positions", "badge positions none"),
                ]),
            ]
        }
    };
    described("row", row_words(guess, feedback), picture)
}

pub fn legend() -> AnyView {
    view! { <p class="legend" aria-hidden="true"><span>"digits"</span><span>"positions"</span></p> }.into_any()
}

/// Digit by digit, or a screen reader would say "five thousand".
pub fn spell(text: &str) -> String {
    text.chars().map(String::from).collect::<Vec<_>>().join(" ")
}

pub fn known_words(known: &[Option<char>]) -> String {
    known.iter().map(|digit| digit.map_or("hidden".to_owned(), String::from)).collect::<Vec<_>>().join(", ")
}

pub fn row_words(guess: Code, feedback: Feedback) -> String {
    let answer = match feedback {
        Feedback::Places(_) => known_words(&hits(guess, feedback)),
        Feedback::Counts { exact, misplaced } => {
            let digits = count((exact + misplaced).into(), "digit", "digits");
            format!("{digits}, {}", count(exact.into(), "position", "positions"))
        }
    };
    format!("{}: {answer}", spell(&guess.to_string()))
}

/// What an answer means, for someone who has never seen one.
pub fn explain(guess: Code, feedback: Feedback) -> String {
    let is = |count: usize| if count == 1 { "is" } else { "are" };
    match feedback {
        Feedback::Places(_) => {
            let right: Vec<_> = hits(guess, feedback).into_iter().flatten().map(String::from).collect();
            let Some(right_ones) = super::parts::series(&right) else {
                return format!("No digit of {guess} is in its right place. One that is turns green.");
            };
            format!("The green {right_ones} {} in the right place. Each * is still hidden.", is(right.len()))
        }
        Feedback::Counts { exact, misplaced } => match (usize::from(exact + misplaced), usize::from(exact)) {
            (0, _) => format!("None of the digits of {guess} is in their code."),
            (digits, positions) => {
                let placed =
                    if positions == 0 { "none is".to_owned() } else { format!("{positions} {}", is(positions)) };
                let digits = format!("{} of {guess} {}", count(digits, "digit", "digits"), is(digits));
                format!("{digits} in their code, and {placed} in the right position.")
            }
        },
    }
}

pub fn spinner() -> AnyView {
    super::parts::group("spinner", vec![plain("tile", "****")])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    fn say(words: fn(Code, Feedback) -> String, rules: Rules, secret: &str, guess: &str) -> String {
        let guess = rules.parse(guess).unwrap();
        words(guess, rules.score(rules.parse(secret).unwrap(), guess))
    }

    #[test]
    fn rows_read_aloud_digit_by_digit() {
        assert_eq!(say(row_words, Rules::CLASH, "5281", "5384"), "5 3 8 4: 5, hidden, 8, hidden");
        assert_eq!(say(row_words, Rules::DUEL, "1234", "1543"), "1 5 4 3: 3 digits, 1 position");
        assert_eq!(say(row_words, Rules::DUEL, "1234", "0561"), "0 5 6 1: 1 digit, 0 positions");
    }

    #[test]
    fn feedback_is_explained_in_a_sentence() {
        for (rules, guess, sentence) in [
            (Rules::CLASH, "0000", "No digit of 0000 is in its right place. One that is turns green."),
            (Rules::CLASH, "1000", "The green 1 is in the right place. Each * is still hidden."),
            (Rules::CLASH, "1230", "The green 1, 2 and 3 are in the right place. Each * is still hidden."),
            (Rules::DUEL, "5678", "None of the digits of 5678 is in their code."),
            (Rules::DUEL, "5671", "1 digit of 5671 is in their code, and none is in the right position."),
            (Rules::DUEL, "1543", "3 digits of 1543 are in their code, and 1 is in the right position."),
        ] {
            assert_eq!(say(explain, rules, "1234", guess), sentence);
        }
    }
}
