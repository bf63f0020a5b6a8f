//! Solo colours: one breaker's race against Hard, whose count of guesses is the par.

use super::{Screen, aid::aid};
use crate::{
    client::{
        PartySession,
        local::{Host, computer},
        page,
        sound::Chime,
    },
    game::{
        RoomView, Seat, Typed,
        party::{Control, Phase},
    },
    solver::Clue,
    ui::{
        afterwards::{afterwards, beat_my_score},
        compose::guessing,
        live,
        parts::{self, face},
        party::{board, setup, words},
        pegs, problem,
        room::{self, alerts},
    },
};
use leptos::prelude::*;
use std::cmp::Ordering;

const YOU: Seat = Seat::HOST;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Choose,
    Play,
    Over,
}

fn stage(party: PartySession) -> Stage {
    match party.phase() {
        Phase::Setup => Stage::Choose,
        Phase::Racing { .. } => Stage::Play,
        Phase::Over(_) | Phase::Closed => Stage::Over,
    }
}

pub fn screen(host: Host) -> Option<Screen> {
    let RoomView::Party(view) = host.view() else { return None };
    let party = PartySession::new(host.line, view);
    host.run(Box::new(move |change| party.apply(change)));
    let is_playing = move || stage(party) == Stage::Play;
    let chime = move || if has_solved(party) { Chime::Won } else { Chime::Ended };
    let occasion = Signal::derive(move || (stage(party) == Stage::Over).then(|| (chime(), party.head().round, 0)));
    alerts::start(occasion, Signal::derive(is_playing), Box::new(move || Some(host.mode.title())));
    let main = live::keyed(
        move || (party.head().round, stage(party)),
        move |(round, stage)| match stage {
            Stage::Choose => choose(party),
            Stage::Play => play(party, round),
            Stage::Over => result(host, party),
        },
    );
    let give_up =
        move || guessing::give_up("The code is shown, and the game ends.", move || party.control(Control::Stop));
    let tools = vec![parts::paragraph("bar-game", || "Solo".to_owned()), live::when(is_playing, give_up).into_any()];
    Some(Screen { class: "page party", tools, main: main.into_any() })
}

fn has_solved(party: PartySession) -> bool {
    party.member(YOU).solved_in.is_some()
}

/// `None` while the computer is still guessing.
fn par(party: PartySession) -> Option<usize> {
    party.member(computer::SEAT).solved_in.map(|_| party.rows(computer::SEAT).len())
}

fn choose(party: PartySession) -> AnyView {
    page::catch_focus(".card .primary");
    let start = move || party.control(Control::Start(Typed(String::new())));
    let pitch = || "Break a hidden code. Par is the number of guesses that the computer takes on it, at its best.";
    let children = vec![
        live::part(move || {
            let settings = party.wanted_settings();
            let colours = (0..settings.length).map(|place| Some(place % settings.colours + 1));
            parts::group("emblem", vec![pegs::picture(colours)])
        })
        .into_any(),
        parts::paragraph("lead", move || pitch().to_owned()),
        setup::sizes(party),
        parts::button("button primary", face("bolt", "Start"), || false, start),
    ];
    parts::card("centred", "Solo colours".to_owned(), children)
}

fn play(party: PartySession, round: u32) -> AnyView {
    let scratch = board::scratch(party, round, YOU);
    let title = vec![
        parts::announcement("status", "status", || "Crack the code!".to_owned()),
        parts::paragraph("detail", move || words::size(party)),
    ];
    let side = vec![
        parts::paragraph("par", move || par(party).map_or("Par …".to_owned(), |par| format!("Par {par}"))),
        aid(scratch.draft, Memo::new(move |_| Clue::of_race(&party.rows(YOU)))),
    ];
    let children = vec![
        parts::heading("spoken", "Solo colours".to_owned()),
        parts::group("race-head", vec![parts::group("race-title", title)]),
        parts::group(
            "panes solo",
            vec![board::own_guesses(party, YOU, scratch.draft), parts::group("pane side", side)],
        ),
        pegs::legend(),
        board::console(party, YOU, scratch, |_| String::new()),
        board::latest_guess(party, YOU),
    ];
    parts::group("race", children)
}

fn result(host: Host, party: PartySession) -> AnyView {
    let (made, par) = (party.rows(YOU).len(), par(party).unwrap_or_default());
    let verdict = match made.cmp(&par) {
        _ if !has_solved(party) => "Not this time".to_owned(),
        Ordering::Less => format!("{} under par!", par - made),
        Ordering::Equal => "On par!".to_owned(),
        Ordering::Greater => format!("{} over par", made - par),
    };
    let feat = if has_solved(party) { "You cracked it in" } else { "You stopped after" };
    let breakers = [("You", YOU), ("Computer", computer::SEAT)];
    let breakers = breakers.map(|(name, seat)| (name.to_owned(), Clue::of_race(&party.rows(seat))));
    let challenge = beat_my_score(party.rules(), party.head().secret, &breakers[0].1);
    let actions = vec![
        parts::button("button primary", face("again", "Play again"), || false, move || host.play_again()),
        problem::menu_link(),
        afterwards(party.rules(), breakers.into(), None, challenge),
    ];
    let children = vec![
        parts::group("emblem", party.head().secret.map(pegs::code).into_iter().collect()),
        parts::paragraph("lead", move || format!("{feat} {}. Par was {par}.", parts::guesses(made))),
        parts::group("actions", actions),
        if has_solved(party) { room::confetti() } else { live::nothing() },
    ];
    parts::card("centred solo-result", verdict, children)
}
