//! What is stored. It has to change with migrations/, and with each cookie or key on the device.

use crate::ui::parts;
use leptos::prelude::*;

pub fn privacy() -> AnyView {
    let article = view! {
        <article class="help">
            <h1>"Privacy"</h1>
            <p class="lead">"There is no account, no advertising and no tracking, and no page loads anything from another site."</p>
            <section class="card">
                <h2>"On the server"</h2>
                <ul class="points">
                    <li>"A hash of the random token in your cookie, when it was first used, your latest name, and the size of your last party’s code."</li>
                    <li>"Each online game, daily code and challenge that you play or set: its codes, every move with its time, your seat and name in it, and the result."</li>
                    <li>"Totals of those: wins, losses, draws, streaks, guesses needed, and your record against each opponent."</li>
                    <li>"Your place in the Quick match queue, while you wait."</li>
                    <li>"A hash of each code for moving to another device, for a day, with your token locked by that code until it is used. After a move, a hash of the device’s old token, which leads on to the new one."</li>
                </ul>
            </section>
            <section class="card">
                <h2>"On your device"</h2>
                <ul class="points">
                    <li>"Three cookies: your token, your theme, and your time zone’s offset, which tells when your day begins."</li>
                    <li>"Sound and vibration settings, notes, half-typed guesses, whom you muted, games played on the device, and the app itself. None of it is sent."</li>
                </ul>
                <h2>"Never stored"</h2>
                <ul class="points">
                    <li>"Voice and reactions. Your IP address is held in memory only, for rate limits and calls. Whoever hosts this server may keep logs of their own."</li>
                </ul>
            </section>
            <section class="card">
                <h2>"Who sees what"</h2>
                <ul class="points">
                    <li>"Anyone with a room’s code or a replay’s link sees its names and guesses. Whoever set a challenge sees your attempt."</li>
                    <li>"In a private room’s voice, the others can see your IP address. In a quick match they cannot."</li>
                    <li>"Only you see My games."</li>
                </ul>
            </section>
            <section class="card">
                <h2>"Deleting"</h2>
                <p>
                    "Unless this server deletes old games, everything stays until you "<a href="/me/delete">"delete it"</a>". That removes your token’s hash, your names and your totals. "
                    "Moves and challenges stay, with no name, for the others who played them. To clear your device too, delete this site’s data in your browser."
                </p>
            </section>
            {super::back_link()}
        </article>
    };
    parts::page(article.into_any())
}
