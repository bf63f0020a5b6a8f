//! Strategies played against every secret, and held to the published totals.

use super::*;
use std::collections::HashMap;

/// How a breaker guesses, and how it takes in a clue.
type Ways<B> = (fn(&B) -> Code, fn(&mut B, Clue));

/// Total and worst number of guesses over `secrets`. Those that give the same answers share their guesses.
fn over_all<B: Clone>(rules: Rules, secrets: &[Code], breaker: &B, ways @ (guess, hear): Ways<B>) -> (usize, usize) {
    let (guess, mut groups) = (guess(breaker), HashMap::<_, Vec<_>>::new());
    for secret in secrets.iter().filter(|secret| **secret != guess) {
        groups.entry(rules.score(*secret, guess)).or_default().push(*secret);
    }
    groups.into_iter().fold((secrets.len(), 1), |(total, worst), (feedback, group)| {
        let mut breaker = breaker.clone();
        hear(&mut breaker, Clue { guess, feedback });
        let deeper = over_all(rules, &group, &breaker, ways);
        (total + deeper.0, worst.max(deeper.1 + 1))
    })
}

fn hard(rules: Rules, seed: u64) -> (usize, usize) {
    let computer = finish(Computer::new(rules, Level::Hard, seed));
    over_all(rules, &Vec::from_iter(rules.codes()), &computer, (|computer| finish(computer.guess()), Computer::hear))
}

#[test]
fn hard_reaches_the_published_optima_however_it_relabels() {
    for seed in [1, 2] {
        assert_eq!(hard(Rules::CLASH, seed), (84_667, 10));
        assert_eq!(hard(Rules::DUEL, seed), (26_274, 7));
        assert_eq!(hard(colours(4, 6), seed), (5_625, 6));
    }
}

#[test]
fn the_search_alone_takes_the_reference_total_for_smallest_expected_size() {
    let rules = colours(4, 6);
    let ways: Ways<Field> = (|field| finish(field.best()).0.guess, Field::narrow);

    let totals = over_all(rules, &Vec::from_iter(rules.codes()), &finish(Field::new(rules, &[])), ways);

    assert_eq!(totals, (5_696, 6));
}

#[test]
fn every_size_has_its_number_of_codes() {
    let sizes = [Rules::CLASH, Rules::DUEL, colours(4, 4), colours(5, 6), colours(6, 6)];
    assert_eq!(sizes.map(|rules| finish(Field::new(rules, &[])).count()), [10_000, 5_040, 256, 7_776, 46_656]);
}
