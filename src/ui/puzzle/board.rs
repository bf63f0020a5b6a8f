//! An attempt in progress. Once it is over, the server renders its result.

use crate::{
    client::{Line, Place, page, remote, wake},
    game::{
        Change, Code, Rules, Typed,
        attempt::{BREAKER, View},
        party::{Action, Play},
    },
    protocol::{Ask, People, PuzzlePage, RoomCode, Stance},
    ui::{
        codes,
        compose::{self, Scratch, guessing},
        parts, preferences,
    },
};
use leptos::prelude::*;

fn act(line: Line, action: Action) {
    line.ask(Ask::Party(BREAKER, Play { round: 1, action }));
}

fn on_its_way(line: Line, rules: Rules) -> Option<Code> {
    line.pending.read().iter().find_map(|request| rules.parse(guessing::guessed(&request.ask)?).ok())
}

pub fn board(puzzle: &PuzzlePage, room: RoomCode, seq: u32, view: View) -> AnyView {
    let (line, view) = (Line::new(Place::Server(room), People::default(), puzzle.now), RwSignal::new(view));
    let (rules, path) = (puzzle.rules, puzzle.path.clone());
    let apply = move |change| {
        if let Change::Attempt(latest) = change {
            view.set(*latest);
        }
    };
    remote::follow_room(line, room, Stance::Prefer(BREAKER), seq, Box::new(apply));
    let (made, is_over) = (move || view.read().0.len(), Memo::new(move |_| view.read().1.is_some()));
    let scratch = Scratch::restore(
        line,
        rules,
        (1, BREAKER),
        Box::new(move || (!is_over.get()).then(|| (made(), on_its_way(line, rules)))),
    );
    wake::keep_awake(Signal::derive(move || !is_over.get()));
    page::effect(move || _ = is_over.get().then(|| page::replace(&path)));

    let guesses = Signal::derive(move || view.read().0.iter().map(|row| (Some(row.guess), row.feedback)).collect());
    let pane = guessing::own_guesses(scratch.draft, guesses, Signal::derive(move || on_its_way(line, rules)));
    let goal = puzzle.to_beat.map_or(puzzle.title.clone(), |guesses| format!("To beat: {}", parts::guesses(guesses)));
    let title = vec![
        parts::announcement("status", "status", move || {
            if is_over.get() { "Finished" } else { "Crack the code!" }.to_owned()
        }),
        parts::paragraph("detail", move || goal.clone()),
    ];
    let children = vec![
        parts::heading("spoken", puzzle.title.clone()),
        parts::group("race-head", vec![parts::group("race-title", title)]),
        parts::group("panes alone", vec![pane]),
        codes::legend(rules),
        console(line, view, scratch),
        guessing::latest_guess(rules, guesses),
    ];
    let give_up =
        guessing::give_up("The code is shown, and you get no second attempt.", move || act(line, Action::Leave));
    let kind = if puzzle.daily.is_some() { "Daily code" } else { "Challenge" };
    let tools = vec![parts::paragraph("bar-game", move || kind.to_owned()), give_up, preferences::button()];
    parts::frame(
        "page party",
        vec![parts::bar(tools), parts::connection_notice(line.connection)],
        parts::group("race", children),
    )
}

fn console(line: Line, view: RwSignal<View>, scratch @ Scratch { draft, .. }: Scratch) -> AnyView {
    let is_sending = move || on_its_way(line, draft.rules).is_some();
    let guess = move || {
        // While one is on its way, the next waits in the slots, where it can be seen and is saved.
        if let Some(code) = untrack(|| (!is_sending()).then(|| draft.take())).flatten() {
            act(line, Action::Guess(Typed(code.into())));
        }
    };
    let hint = move || match view.read().0.as_slice() {
        rows if rows.iter().any(|row| Some(row.guess) == draft.code()) => "You have already tried that.".to_owned(),
        [] => codes::rules_words(draft.rules),
        [first] => codes::explain(draft.rules, first.guess, first.feedback),
        _ => "Tap an old guess to start from it.".to_owned(),
    };
    guessing::console(
        (line, scratch),
        hint,
        (compose::field(draft, "Your next guess"), compose::keys),
        is_sending,
        guess,
    )
}
