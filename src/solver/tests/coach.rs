use super::*;
use crate::solver::coach::{self, Step};
use std::collections::HashMap;

fn review(rules: Rules, secret: &str, guesses: &[&str]) -> Vec<Step> {
    finish(coach::review(rules, &clues(rules, secret, guesses)))
}

/// The codes that `guess` leaves, summed over each secret in turn, with no shortcut.
fn left_in_all(rules: Rules, possible: &[Code], guess: Code) -> u32 {
    let mut groups = HashMap::<_, u32>::new();
    for secret in possible.iter().filter(|secret| **secret != guess) {
        *groups.entry(rules.score(*secret, guess)).or_default() += 1;
    }
    groups.values().map(|size| size * size).sum()
}

/// Tries every guess in each position with at most `largest` codes left.
fn assert_agrees_with_brute_force(rules: Rules, game: &[Clue], largest: usize) -> usize {
    let (mut possible, mut searched) = (Vec::from_iter(rules.codes()), 0);
    for (made, step) in finish(coach::review(rules, game)).into_iter().enumerate() {
        let Clue { guess, feedback } = game[made];
        assert_eq!(step.before, possible.len());
        assert_eq!(step.played.left_in_all, left_in_all(rules, &possible, guess));
        assert_eq!(step.contradicts.is_none(), possible.contains(&guess));
        if let Some(better) = step.better {
            assert_eq!(better.left_in_all, left_in_all(rules, &possible, better.guess));
            assert!(better.left_in_all < step.played.left_in_all);
        }
        if possible.len() <= largest {
            let least = rules.codes().map(|other| left_in_all(rules, &possible, other)).min();
            assert_eq!(Some(step.better.unwrap_or(step.played).left_in_all), least, "{game:?}, guess {made}");
            assert!(step.is_exhaustive);
            searched += 1;
        }
        possible.retain(|secret| rules.score(*secret, guess) == feedback && *secret != guess);
        assert_eq!(step.after, possible.len());
    }
    searched
}

#[test]
fn reviews_agree_with_brute_force() {
    for (rules, games, largest) in [
        (colours(4, 4), 8, 256),
        (colours(4, 6), 3, 300),
        (Rules::DUEL, 1, 200),
        (Rules::CLASH, 3, 20),
        (colours(6, 6), 1, 5),
    ] {
        let game = |seed| play(rules, Level::Easy, seed, secret(rules, seed));
        let searched: usize = (0..games).map(|seed| assert_agrees_with_brute_force(rules, &game(seed), largest)).sum();
        assert!(searched > 0, "{rules:?}");
    }
}

#[test]
fn knuths_example_narrows_down_as_published() {
    let steps = review(colours(4, 6), "3632", &["1122", "1344", "3526", "1462", "3632"]);

    let counts: Vec<_> = steps.iter().map(|step| (step.before, step.after)).collect();
    assert_eq!(counts, [(1_296, 256), (256, 44), (44, 7), (7, 1), (1, 0)]);
    // 1122 earned one R, and would have earned two against 1462.
    assert_eq!(Vec::from_iter(steps.iter().map(|step| step.contradicts)), [None, None, None, Some(0), None]);
}

#[test]
fn skill_is_about_the_guess_and_luck_about_its_answer() {
    let [lucky, unlucky] = ["1124", "3456"].map(|secret| review(colours(4, 6), secret, &["1122"]));

    // By the published sizes of its answers, 1122 leaves 265,077 codes in all, and the best opening 240,107.
    assert_eq!(lucky[0].better.map(|better| better.guess.to_string()).as_deref(), Some("1123"));
    assert_eq!([coach::skill(&lucky), coach::skill(&unlucky)].map(|skill| (skill * 1e3).round()), [906.0; 2]);
    assert_eq!([lucky[0].after, unlucky[0].after], [20, 256]);
    assert_eq!([coach::luck(&lucky), coach::luck(&unlucky)].map(|luck| (luck * 10.0).round()), [102.0, 8.0]);
}

#[test]
fn a_repeated_guess_learns_nothing_and_missing_the_last_code_shows_no_skill() {
    let steps = review(Rules::CLASH, "5281", &["5280", "5280"]);
    assert_eq!((steps[1].before, steps[1].after, steps[1].contradicts), (9, 9, Some(0)));

    let steps = review(colours(4, 6), "3632", &["1122", "1344", "3526", "1462", "1111"]);
    assert_eq!((steps[4].skill(), steps[4].luck()), (0.0, 1.0));
}
