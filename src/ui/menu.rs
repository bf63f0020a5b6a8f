use super::{
    examples, install, live, lobby, offline,
    parts::{self, face, icon},
    preferences, tiles,
};
use crate::{
    api::action,
    client::{calendar, local::Mode, page, remote},
    game::{Game, Seat},
    protocol::{Form, Lobby, OpenGame, Topic},
};
use leptos::prelude::*;

pub fn menu(form: Form, lobby: Lobby, games: Vec<OpenGame>, has_quick_match: bool) -> AnyView {
    page::once_hydrated(|| _ = calendar::remember_zone());
    let (lobby, connection) = remote::follow_lobby(Topic::Menu, lobby);
    draw(form, Some(lobby), games, has_quick_match, parts::connection_notice(connection))
}

/// The menu from the device's copy.
pub fn without_server() -> AnyView {
    offline::return_when_online();
    let form = Form { name: String::new(), game: Game::default(), code: String::new(), refusal: None };
    draw(form, None, Vec::new(), true, live::nothing())
}

/// With no `lobby`, whatever needs the server is greyed out.
fn draw(
    form: Form,
    lobby: Option<RwSignal<Lobby>>,
    games: Vec<OpenGame>,
    has_quick_match: bool,
    notice: AnyView,
) -> AnyView {
    let is_offline = lobby.is_none();
    let submit = |class: &'static str, action: &'static str, face: AnyView| {
        view! { <button class=class formaction=action disabled=is_offline>{face}</button> }.into_any()
    };
    let why_not = || {
        parts::announcement("status", "advice", || "No connection. Online games come back by themselves.".to_owned())
    };
    let headcount = lobby.map_or_else(|| parts::paragraph("detail", || "Offline".to_owned()), lobby::headcount);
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
                <button class="spoken" tabindex="-1" aria-hidden="true" disabled=is_offline></button>
                {parts::form_refusal(form.refusal)}
                {if is_offline { why_not() } else { parts::group("identity", vec![parts::name_field(form.name), parts::link("", "/me".to_owned(), face("", "My games"))]) }}
                <fieldset class="games" aria-label="Game">{choices}</fieldset>
                <div class=if has_quick_match { "pair" } else { "stack" }>
                    {if has_quick_match { submit("button primary", action::QUICK_MATCH, face("bolt", "Quick match")) } else { live::nothing() }}
                    {submit(if has_quick_match { "button" } else { "button primary" }, action::PLAY_A_FRIEND, face("friend", "Play a friend"))}
                </div>
                <div class="more-games">
                    {submit("button", action::HOST_A_PARTY, face("screen", "Host a party"))}
                    {go("/daily", is_offline, face("calendar", "Daily code"))}
                    {go("/challenge", is_offline, face("flag", "Set a challenge"))}
                </div>
                <div class="more-games" role="group" aria-label="On this device">
                    {go(Mode::Computer(form.game).route(), false, face("chip", "Play the computer"))}
                    {go(Mode::PassAndPlay(form.game).route(), false, face("phone", "Pass and play"))}
                    {go(Mode::Solo.route(), false, face("target", "Solo colours"))}
                </div>
                <div class="field-row join">
                    <label class="field">
                        <span>"Room code"</span>
                        <input type="text" name="code" value=form.code placeholder="6 characters" autocomplete="off" autocapitalize="characters" spellcheck="false" enterkeyhint="go" />
                    </label>
                    {submit("button", action::JOIN, face("", "Join"))}
                </div>
            </form>
            <footer class="menu-foot">{headcount} <a href="/how-to-play">"How to play"</a> {install::button()} {preferences::button()}</footer>
        </div>
    };
    parts::frame("page menu", vec![notice], main.into_any())
}

/// It takes the name and the chosen game along in the address.
fn go(path: &'static str, is_disabled: bool, face: AnyView) -> AnyView {
    view! { <button class="button" formaction=path formmethod="get" name="new" disabled=is_disabled>{face}</button> }
        .into_any()
}

fn game_choice(game: Game, chosen: bool, lobby: Option<RwSignal<Lobby>>) -> AnyView {
    let about = format!("about-{}", game.key());
    view! {
        <label class="game-choice">
            <input type="radio" name="game" value=game.key() checked=chosen aria-label=game.title() aria-describedby=about.clone() />
            <strong>{game.title()}</strong>
            <div id=about>
                <span class="wanted" hidden=live::flag(move || lobby.is_none_or(|lobby| !lobby.read().wanted.contains(&game)))>"Player waiting"</span>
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
        resume(code.path(Seat::HOST), what)
    };
    let on_device = || {
        let under_way = Mode::ALL.into_iter().filter(|mode| mode.is_under_way());
        under_way.map(|mode| resume(mode.path(), mode.title())).collect::<Vec<_>>().into_any()
    };
    parts::group(
        "resumes",
        games.into_iter().map(way_back).chain([live::once_hydrated(on_device, live::nothing)]).collect(),
    )
}

fn resume(path: String, what: String) -> AnyView {
    let face = view! { <span><b>"Back to your game"</b><small>{what}</small></span>{icon("next")} };
    parts::link("resume", path, face.into_any())
}
