//! Each game in a line and a picture. The pictures are scored by the real rules.

use super::{parts, tiles};
use crate::game::Game;
use leptos::prelude::*;

pub fn pitch(game: Game) -> &'static str {
    match game {
        Game::Clash => "Right digits turn green.",
        Game::Duel => "You only learn how many.",
    }
}

pub fn scored(game: Game, secret: &str, guess: &str) -> AnyView {
    let rules = game.rules();
    let [secret, guess] = [secret, guess].map(|code| rules.parse(code).unwrap_or_default());
    tiles::guess_row(guess, rules.score(secret, guess))
}

pub fn example(game: Game) -> AnyView {
    let row = match game {
        Game::Clash => scored(game, "5281", "5384"),
        Game::Duel => scored(game, "1234", "1543"),
    };
    let words = match game {
        Game::Clash => "5 and 8 are in place",
        Game::Duel => "3 digits, 1 in position",
    };
    parts::group("example", vec![row, view! { <small aria-hidden="true">{words}</small> }.into_any()])
}
