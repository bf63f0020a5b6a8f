use super::{
    examples, live, lobby,
    parts::{self, face, icon},
    pegs, preferences, tiles,
};
use crate::{
    api::action,
    client::remote,
    game::{Game, Seat},
    protocol::{Form, Lobby, OpenGame, Topic},
};
use leptos::prelude::*;

pub fn menu(form: Form, lobby: Lobby, games: Vec<OpenGame>) -> AnyView {
    let (lobby, connection) = remote::follow_lobby(Topic::Menu, lobby);
    let choices = Vec::from(Game::ALL.map(|game| game_choice(game, game == form.game, lobby)));
    let main = view! {
        <header class="hero">
            <h1 class="logo" aria-label="Code Clash">
                {tiles::plain("tile", "CODE")}
                <span class="logo-clash">"CLASH"</span>
            </h1>
            <p>"Crack their code before they crack yours."</p>
        </header>
        <div class="menu-panel">
            {open_games(games)}
            <form class="card" method="post" action=action::ENTER_KEY>
                // Enter presses a form's first button, and which one is meant depends on the room code.
                <button class="spoken" tabindex="-1" aria-hidden="true"></button>
                {parts::form_refusal(form.refusal)}
                {parts::name_field(form.name)}
                <fieldset class="games" aria-label="Game">{choices}</fieldset>
                <div class="pair">
                    {submit("button primary", action::QUICK_MATCH, face("bolt", "Quick match"))}
                    {submit("button", action::PLAY_A_FRIEND, face("friend", "Play a friend"))}
                </div>
                {submit("button host", action::HOST_A_PARTY, host_face())}
                <div class="join">
                    <label class="field">
                        <span>"Room code"</span>
                        <input type="text" name="code" value=form.code placeholder="6 characters" autocomplete="off" autocapitalize="characters" spellcheck="false" enterkeyhint="go" />
                    </label>
                    {submit("button", action::JOIN, face("", "Join"))}
                </div>
            </form>
            <footer class="menu-foot">{lobby::headcount(lobby)} <a href="/how-to-play">"How to play"</a> {preferences::button()}</footer>
        </div>
    };
    parts::frame("page menu", vec![parts::connection_notice(connection)], main.into_any())
}

fn submit(class: &'static str, action: &'static str, face: AnyView) -> AnyView {
    view! { <button class=class formaction=action>{face}</button> }.into_any()
}

fn host_face() -> AnyView {
    vec![pegs::picture((1..=4).map(Some)), face("", "Host a party")].into_any()
}

fn game_choice(game: Game, chosen: bool, lobby: RwSignal<Lobby>) -> AnyView {
    let about = format!("about-{}", game.key());
    view! {
        <label class="game-choice">
            <input type="radio" name="game" value=game.key() checked=chosen aria-label=game.title() aria-describedby=about.clone() />
            <strong>{game.title()}</strong>
            <div id=about>
                <span class="wanted" hidden=live::flag(move || !lobby.read().wanted.contains(&game))>"Player waiting"</span>
                <p>{examples::pitch(game)}</p>
                {examples::example(game)}
            </div>
        </label>
    }
    .into_any()
}

fn open_games(games: Vec<OpenGame>) -> AnyView {
    let way_back = |OpenGame { code, game, opponent }: OpenGame| {
        let what = match game.map(|game| (game.title(), opponent)) {
            Some((game, Some(name))) => format!("{game} against {}", super::isolate(&name)),
            Some((game, None)) => format!("{game} room {code}, waiting for a friend"),
            None => format!("Party in room {code}"),
        };
        let face = view! { <span><b>"Back to your game"</b><small>{what}</small></span>{icon("next")} };
        parts::link("resume", code.path(Seat::HOST), face.into_any())
    };
    parts::group("resumes", games.into_iter().map(way_back).collect())
}
