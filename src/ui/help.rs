use super::{examples::scored, parts};
use crate::game::Game;
use leptos::prelude::*;

pub fn help() -> AnyView {
    let example =
        |game, secret, guess, meaning: &'static str| view! { <li>{scored(game, secret, guess)}<p>{meaning}</p></li> };
    let article = view! {
        <article class="help">
            <h1>"How to play"</h1>
            <p class="lead">
                "You each hide a code of four digits, then take turns guessing the other’s. The first to crack it wins."
            </p>
            <section class="card">
                <h2>"Clash"</h2>
                <p>"Digits may repeat. Each digit in its exact place turns green, and every other shows *. Say their code is "<b>"5281"</b>":"</p>
                <ul class="worked">
                    {example(Game::Clash, "5281", "1528", "Right digits, but none in its place.")}
                    {example(Game::Clash, "5281", "5384", "5 and 8 are in place.")}
                    {example(Game::Clash, "5281", "5281", "Cracked!")}
                </ul>
            </section>
            <section class="card">
                <h2>"Duel"</h2>
                <p>"All four digits differ, in guesses too. You learn how many of your digits are in the code, and how many of those are in position, but not which. Say their code is "<b>"1234"</b>":"</p>
                <ul class="worked">
                    {example(Game::Duel, "1234", "1543", "3 digits are in the code, 1 in position.")}
                    {example(Game::Duel, "1234", "4321", "All 4 digits, none in position.")}
                    {example(Game::Duel, "1234", "1234", "Cracked!")}
                </ul>
            </section>
            <section class="card">
                <h2>"Turns and the clock"</h2>
                <ul class="points">
                    <li>"A coin flip picks who starts, and a rematch swaps it."</li>
                    <li>"A turn lasts 30 seconds in Clash. In Duel it lasts 60 with a stranger, and has no limit with a friend. A room’s creator can change that."</li>
                    <li>"A turn that runs out passes. Three in a row lose the game."</li>
                    <li>"Starting is an advantage. With "<b>"Last reply"</b>" on, the other player gets one more guess to draw."</li>
                    <li>"After 50 guesses each, the game is drawn."</li>
                </ul>
            </section>
            <section class="card">
                <h2>"Good to know"</h2>
                <ul class="points">
                    <li>"Type your next guess while you wait. A keyboard works too: digits, Backspace and Enter."</li>
                    <li>"Tap one of your old guesses to start from it."</li>
                    <li>"Notes are yours alone. Tap a digit once to rule it out of a place, twice to mark it certain."</li>
                    <li>"Your seat is kept if you reload or lose the connection, but the clock runs on."</li>
                    <li>"Moved to another browser? Open the invite link there and press "<b>"That’s me"</b>"."</li>
                </ul>
            </section>
            {parts::link("button primary", "/".to_owned(), parts::face("bolt", "Play now"))}
        </article>
    };
    parts::frame("page", vec![parts::bar(Vec::new())], article.into_any())
}
