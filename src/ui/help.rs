use super::{examples::scored, parts, pegs};
use crate::game::{
    Game,
    party::{Row, Settings},
};
use leptos::prelude::*;

pub fn help() -> AnyView {
    let example =
        |game, secret, guess, meaning: &'static str| view! { <li>{scored(game, secret, guess)}<p>{meaning}</p></li> };
    let rules = Settings::default().rules();
    let [secret, guesses @ ..] = ["rbgy", "rrbb", "bbbb", "brYG"].map(|code| rules.parse(code).unwrap_or_default());
    let marked = |index: usize, meaning: &'static str| {
        let row = Row { feedback: rules.score(secret, guesses[index]), pegs: Some(guesses[index]) };
        view! { <li>{pegs::row(row, rules.length())}<p>{meaning}</p></li> }
    };
    let article = view! {
        <article class="help">
            <h1>"How to play"</h1>
            <p class="lead">
                "In Clash and Duel you each hide four digits, then take turns guessing. The first to crack the other’s code wins. In Party, a whole room races on one colour code."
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
            <section class="card" id="party">
                <h2>"Party"</h2>
                <p>"A filled mark (R) is a peg of the right colour in the right place. A hollow one (W) is a right colour in the wrong place. Their order means nothing. Say the code is "{pegs::code(secret)}</p>
                <ul class="worked">
                    {marked(0, "One red is in place, and one blue is not.")}
                    {marked(1, "The code has just one blue.")}
                    {marked(2, "Every colour, none in its place.")}
                </ul>
            </section>
            <section class="card">
                <h2>"A party’s rounds"</h2>
                <ul class="points">
                    <li>"The master sets the code and presses Start. Everyone guesses at their own pace, up to 50 times."</li>
                    <li>"There are two titles: fewest guesses and fastest time. Ties share."</li>
                    <li>"You can join late, but after the first solve you win no title."</li>
                    <li>"Tap a colour to fill the next circle, or tap a circle to change it. On a keyboard, type each colour’s initial."</li>
                    <li>"If the master is away for 2 minutes, a breaker can take the controls."</li>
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
            <section class="card">
                <h2>"On your own, or with no signal"</h2>
                <ul class="points">
                    <li>"The computer has three levels and sees only what a player would. Against it you get hints and a count of the codes left."</li>
                    <li>"Pass and play is for two on one device. Solo colours sets you against par: the guesses that Hard takes on the same code."</li>
                    <li>"After one visit these need no connection, and a game waits while the app is closed."</li>
                </ul>
            </section>
            <section class="card">
                <h2>"The review"</h2>
                <ul class="points">
                    <li>"After any game, Review shows how many codes were still possible at each guess, and a better guess if there was one."</li>
                    <li>"Skill compares the codes your guess leaves on average with the best guess. 100% cannot be beaten."</li>
                    <li>"Luck compares that average with the codes it really left. Above ×1 is lucky."</li>
                </ul>
            </section>
            <section class="card">
                <h2>"The daily code and challenges"</h2>
                <ul class="points">
                    <li>"Each day everybody gets the same code, and one attempt. It is Duel’s digits one day and colours the next."</li>
                    <li>"Set a challenge, or press "<b>"Beat my score"</b>" after a game, and send the link. You see how each friend did."</li>
                </ul>
            </section>
            <section class="card">
                <h2>"Your games"</h2>
                <ul class="points">
                    <li><a href="/me">"My games"</a>" has your replays and statistics, and moves them to another device."</li>
                    <li>"There is no account. "<a href="/privacy">"Privacy"</a>" says what is stored."</li>
                </ul>
            </section>
            {parts::link("button primary", "/".to_owned(), parts::face("bolt", "Play now"))}
        </article>
    };
    parts::page(article.into_any())
}
