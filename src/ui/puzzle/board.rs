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
        compose::{self, Notes, Scratch, keyboard},
        dialog, live,
        parts::{self, count, face},
        preferences,
    },
};
use leptos::prelude::*;

fn guessed(ask: &Ask) -> Option<&str> {
    if let Ask::Party(_, Play { action: Action::Guess(typed), .. }) = ask { Some(&typed.0) } else { None }
}

fn act(line: Line, action: Action) {
    line.ask(Ask::Party(BREAKER, Play { round: 1, action }));
}

fn on_its_way(line: Line, rules: Rules) -> Option<Code> {
    line.pending.read().iter().find_map(|request| rules.parse(guessed(&request.ask)?).ok())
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

    let words =
        move |index: usize| view.read().0.get(index).map(|row| codes::row_words(rules, Some(row.guess), row.feedback));
    let item = move |index: usize| {
        let row = view.read().0[index];
        let reuse = parts::button(
            "reuse",
            codes::row(rules, Some(row.guess), row.feedback),
            || false,
            move || scratch.draft.start_from(row.guess),
        );
        parts::item(words(index).unwrap_or_default(), reuse)
    };
    let sending = live::keyed(
        move || on_its_way(line, rules),
        move |guess| {
            guess.map_or_else(live::nothing, |guess| parts::group("peg-row sending", vec![codes::code(rules, guess)]))
        },
    );
    let rows = parts::list("", "Your guesses", live::list(move || (0..made()).collect(), item));
    let pane = vec![
        parts::subheading(|| "Your guesses".to_owned()),
        parts::scroller("scroller", "Your guesses".to_owned(), vec![rows, sending.into_any()]),
    ];
    let goal = puzzle
        .to_beat
        .map_or(puzzle.title.clone(), |guesses| format!("To beat: {}", count(guesses.into(), "guess", "guesses")));
    let title = vec![
        parts::announcement("status", "status", move || {
            if is_over.get() { "Finished" } else { "Crack the code!" }.to_owned()
        }),
        parts::paragraph("detail", move || goal.clone()),
    ];
    let children = vec![
        parts::heading("spoken", puzzle.title.clone()),
        parts::group("race-head", vec![parts::group("race-title", title)]),
        parts::group("panes alone", vec![parts::group("pane own", pane)]),
        codes::legend(rules),
        console(line, view, scratch),
        parts::announcement("log", "spoken", move || {
            words(made().wrapping_sub(1)).map(|row| format!("You guessed {row}")).unwrap_or_default()
        }),
    ];
    let (cost, answers) =
        (|| "The code is shown, and you get no second attempt.".to_owned(), ["Keep playing", "Yes, give up"]);
    let give_up = dialog::confirmed(face("flag", "Give up"), "Give up this code?", cost, answers, move || {
        act(line, Action::Leave)
    });
    let kind = if puzzle.daily.is_some() { "Daily code" } else { "Challenge" };
    let tools = vec![parts::paragraph("bar-game", move || kind.to_owned()), give_up, preferences::button()];
    parts::frame(
        "page party",
        vec![parts::bar(tools), parts::connection_notice(line.connection)],
        parts::group("race", children),
    )
}

fn console(line: Line, view: RwSignal<View>, Scratch { draft, notes }: Scratch) -> AnyView {
    let is_sending = move || on_its_way(line, draft.rules).is_some();
    let guess = move || {
        // While one is on its way, the next waits in the slots, where it can be seen and is saved.
        if let Some(code) = untrack(|| (!is_sending()).then(|| draft.take())).flatten() {
            act(line, Action::Guess(Typed(code.into())));
        }
    };
    keyboard::listen(draft, guess);
    draft.take_back_refused(guessed);
    let hint = move || match view.read().0.as_slice() {
        rows if rows.iter().any(|row| Some(row.guess) == draft.code()) => "You have already tried that.".to_owned(),
        [] => codes::rules_words(draft.rules),
        [first] => codes::explain(draft.rules, first.guess, first.feedback),
        _ => "Tap an old guess to start from it.".to_owned(),
    };
    let submit = parts::button("key submit", face("", "Guess"), move || is_sending() || draft.code().is_none(), guess);
    let children = vec![
        compose::hint(line, hint),
        parts::group("compose", vec![compose::field(draft, "Your next guess"), Notes::toggle()]),
        parts::group("pads", vec![compose::keys(draft, Some(notes), submit), notes.grid()]),
    ];
    parts::group("console", children)
}
