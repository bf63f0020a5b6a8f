use super::*;
use std::collections::HashSet;

const GAMES: u64 = 400;

/// The number of guesses in each of many seeded games.
fn lengths(rules: Rules, level: Level) -> Vec<usize> {
    (0..GAMES).map(|seed| play(rules, level, seed, secret(rules, seed + GAMES * level as u64)).len()).collect()
}

/// How many of its games `one` wins, when each of its results meets each of the other's and the start alternates.
fn win_rate(one: &[usize], other: &[usize]) -> f64 {
    let halves = |mine: &usize| other.iter().map(|theirs| (1 + theirs.cmp(mine) as i32) as usize).sum::<usize>();
    one.iter().map(halves).sum::<usize>() as f64 / (2 * one.len() * other.len()) as f64
}

fn assert_each_level_beats_the_one_below(rules: Rules) {
    let [easy, medium, hard] = Level::ALL.map(|level| lengths(rules, level));
    let rates = [win_rate(&medium, &easy), win_rate(&hard, &medium)];
    let means = [&easy, &medium, &hard].map(|games| games.iter().sum::<usize>() as f64 / GAMES as f64);
    println!("mean guesses {means:.2?}, win rates {rates:.3?}");

    assert!(rates[0] > 0.8 && rates[1] > 0.53, "{rates:?}");
    // Someone who just tries each digit in turn needs about ten in Clash, and thirteen in Duel.
    assert!(means[0] > 13.0 && means[0] < 25.0, "{means:?}");
}

#[test]
fn each_level_beats_the_one_below_at_clash() {
    assert_each_level_beats_the_one_below(Rules::CLASH);
}

#[test]
fn each_level_beats_the_one_below_at_duel() {
    assert_each_level_beats_the_one_below(Rules::DUEL);
}

#[test]
fn medium_never_contradicts_a_clue_in_duel_and_nobody_repeats_a_guess() {
    for (seed, level) in (0..30).flat_map(|seed| Level::ALL.map(|level| (seed, level))) {
        let game = play(Rules::DUEL, level, seed, secret(Rules::DUEL, seed));
        for (made, Clue { guess, .. }) in game.iter().enumerate() {
            assert!(game[..made].iter().all(|earlier| earlier.guess != *guess));
            assert!(level != Level::Medium || game[..made].iter().all(|earlier| earlier.allows(Rules::DUEL, *guess)));
        }
    }
}

#[test]
fn hard_opens_differently_each_game_and_has_no_fixed_worst_secret() {
    for (rules, secret) in [(Rules::CLASH, "9999"), (Rules::DUEL, "9876"), (colours(4, 6), "4421")] {
        let games: Vec<_> = (0..20).map(|seed| play(rules, Level::Hard, seed, rules.parse(secret).unwrap())).collect();

        assert!(games.iter().map(|game| game[0].guess.to_string()).collect::<HashSet<_>>().len() >= 18);
        assert!(games.iter().map(Vec::len).collect::<HashSet<_>>().len() > 1);
    }
}

#[test]
fn hard_cracks_every_size_in_few_guesses() {
    for (length, count) in (4..=6).flat_map(|length| (4..=6).map(move |count| (length, count))) {
        let rules = colours(length, count);
        assert!(play(rules, Level::Hard, 7, secret(rules, 7)).len() <= 7, "{length} pegs, {count} colours");
    }
}

#[test]
fn hard_plays_on_from_guesses_that_it_would_not_have_made() {
    let rules = Rules::DUEL;
    let mut computer = finish(Computer::new(rules, Level::Hard, 3));
    clues(rules, "5281", &["0123", "4567", "5218", "2581", "8251"]).into_iter().for_each(|clue| computer.hear(clue));

    assert_eq!(finish(computer.guess()).to_string(), "5281");
}
