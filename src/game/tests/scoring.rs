use super::*;
use std::collections::HashMap;

fn classic() -> Rules {
    Rules::colours(4, 6).unwrap()
}

fn score(rules: Rules, secret: &str, guess: &str) -> Feedback {
    rules.score(rules.parse(secret).unwrap(), rules.parse(guess).unwrap())
}

fn counts(exact: u8, misplaced: u8) -> Feedback {
    Feedback::Counts { exact, misplaced }
}

#[test]
fn clash_shows_exact_places_only() {
    for (guess, shown) in [("5384", "5*8*"), ("5284", "528*"), ("1528", "****"), ("5555", "5***")] {
        let feedback = score(Rules::CLASH, "5281", guess);
        let marks = guess.chars().enumerate().map(|(place, digit)| if feedback.reveals(place) { digit } else { '*' });
        assert_eq!(marks.collect::<String>(), shown);
    }
}

#[test]
fn duel_counts_digits_and_positions() {
    assert_eq!(score(Rules::DUEL, "1234", "1543"), counts(1, 2));
    assert_eq!(score(Rules::DUEL, "1234", "4321"), counts(0, 4));
}

#[test]
fn each_peg_of_the_secret_answers_at_most_one_peg_of_the_guess() {
    assert_eq!(score(classic(), "1234", "1122"), counts(1, 1));
    assert_eq!(score(classic(), "1234", "2222"), counts(1, 0));
    assert_eq!(score(classic(), "2222", "1234"), counts(1, 0));
    assert_eq!(score(classic(), "1122", "2211"), counts(0, 4));
}

/// Crosses pegs off one at a time, as a person would. Kept to plain loops so that it is quick unoptimised.
fn naive_score(secret: &[u8], guess: &[u8], shows_places: bool) -> Feedback {
    const PLACES: [usize; 4] = [0, 1, 2, 3];
    let exact = PLACES.map(|place| secret[place] == guess[place]);
    if shows_places {
        return Feedback::Places(exact[0] as u8 + 2 * exact[1] as u8 + 4 * exact[2] as u8 + 8 * exact[3] as u8);
    }
    let (mut crossed, mut right, mut misplaced) = (exact, 0, 0);
    for tried in PLACES {
        if exact[tried] {
            right += 1;
        } else if let Some(hidden) = PLACES.into_iter().find(|&at| !crossed[at] && secret[at] == guess[tried]) {
            crossed[hidden] = true;
            misplaced += 1;
        }
    }
    counts(right, misplaced)
}

fn assert_agrees_on_all_pairs(rules: Rules) {
    let (codes, shows_places) = (all_codes(rules), rules == Rules::CLASH);
    for secret in &codes {
        for guess in &codes {
            let naive = naive_score(secret.symbols(), guess.symbols(), shows_places);
            assert_eq!(rules.score(*secret, *guess), naive, "secret {secret}, guess {guess}");
        }
    }
}

#[test]
fn clash_agrees_with_a_naive_scorer_on_all_pairs() {
    assert_agrees_on_all_pairs(Rules::CLASH);
}

#[test]
fn duel_agrees_with_a_naive_scorer_on_all_pairs() {
    assert_agrees_on_all_pairs(Rules::DUEL);
}

#[test]
fn colours_agree_with_a_naive_scorer_on_all_pairs() {
    assert_agrees_on_all_pairs(classic());
}

fn partition(rules: Rules, codes: &[Code], guess: Code) -> HashMap<Feedback, Vec<Code>> {
    let mut parts = HashMap::<_, Vec<_>>::new();
    for code in codes {
        parts.entry(rules.score(*code, guess)).or_default().push(*code);
    }
    parts
}

#[test]
fn answers_split_the_secrets_as_published() {
    let by_exact: [(Rules, &str, [&[usize]; 5]); 2] = [
        (classic(), "1122", [&[256, 256, 96, 16, 1], &[256, 208, 36], &[114, 32, 4], &[20], &[1]]),
        (Rules::DUEL, "0123", [&[360, 1440, 1260, 264, 9], &[480, 720, 216, 8], &[180, 72, 6], &[24], &[1]]),
    ];
    for (rules, guess, sizes) in by_exact {
        let parts = partition(rules, &all_codes(rules), rules.parse(guess).unwrap());
        for (exact, row) in (0..).zip(sizes) {
            for (misplaced, size) in (0..).zip(row) {
                assert_eq!(parts[&counts(exact, misplaced)].len(), *size, "{guess}: {exact}, {misplaced}");
            }
        }
    }
}

#[test]
fn knuths_example_narrows_down_as_published() {
    let mut possible = all_codes(classic());
    for (guess, left) in [("1122", 256), ("1344", 44), ("3526", 7), ("1462", 1)] {
        possible.retain(|code| score(classic(), &code.to_string(), guess) == score(classic(), "3632", guess));
        assert_eq!(possible.len(), left);
    }
}

/// Total and worst number of guesses over `possible`, always trying the lowest.
fn lowest_first(rules: Rules, possible: &[Code]) -> (usize, usize) {
    let parts = partition(rules, possible, possible[0]);
    let deeper =
        parts.iter().filter(|(answer, _)| !rules.is_solved(**answer)).map(|(_, part)| lowest_first(rules, part));
    deeper.fold((possible.len(), 1), |(total, worst), part| (total + part.0, worst.max(part.1 + 1)))
}

#[test]
fn guessing_the_lowest_possible_code_takes_the_reference_totals() {
    assert_eq!(lowest_first(classic(), &all_codes(classic())), (7_471, 9));
    assert_eq!(lowest_first(Rules::DUEL, &all_codes(Rules::DUEL)), (28_024, 9));
    assert_eq!(lowest_first(Rules::CLASH, &all_codes(Rules::CLASH)), (84_667, 10));
}
