mod coach;
mod levels;
mod totals;

use super::{Clue, Computer, Field, Level, finish};
use crate::game::{Code, Rules};
use rand::{SeedableRng, rngs::StdRng};

fn colours(length: u8, colours: u8) -> Rules {
    Rules::colours(length, colours).unwrap()
}

fn clues(rules: Rules, secret: &str, guesses: &[&str]) -> Vec<Clue> {
    let secret = rules.parse(secret).unwrap();
    guesses.iter().map(|guess| clue(rules, secret, rules.parse(guess).unwrap())).collect()
}

fn clue(rules: Rules, secret: Code, guess: Code) -> Clue {
    Clue { guess, feedback: rules.score(secret, guess) }
}

/// A whole game by the computer, to the guess that cracks `secret`.
fn play(rules: Rules, level: Level, seed: u64, secret: Code) -> Vec<Clue> {
    let (mut computer, mut game) = (finish(Computer::new(rules, level, seed)), Vec::<Clue>::new());
    while game.last().is_none_or(|last| last.guess != secret) {
        assert!(game.len() < 200, "{level:?} never cracks {secret}");
        game.push(clue(rules, secret, finish(computer.guess())));
        computer.hear(game[game.len() - 1]);
    }
    game
}

fn secret(rules: Rules, seed: u64) -> Code {
    rules.random(&mut StdRng::seed_from_u64(seed))
}
