//! Before a round, for whoever holds the controls: the code, the options, and Start.

use crate::{
    client::{PartySession, chance::BrowserRng},
    game::{
        Rules, Typed,
        party::{Action, Control, Play, Settings},
    },
    protocol::Ask,
    ui::{
        choices,
        compose::{self, Draft, keyboard, palette},
        live,
        parts::{self, face},
    },
};
use leptos::prelude::*;

pub fn sizes(party: PartySession) -> AnyView {
    fn field(settings: &mut Settings, side: usize) -> &mut u8 {
        if side == 0 { &mut settings.length } else { &mut settings.colours }
    }
    let set = move |side, size| configure(party, &|settings| *field(settings, side) = size);
    choices::sizes(move |side| *field(&mut party.wanted_settings(), side), set)
}

pub fn setup(party: PartySession) -> AnyView {
    let countdown = choices::segments(
        "Countdown after the first solve",
        Settings::COUNTDOWNS.map(choices::duration).into(),
        move |index| party.wanted_settings().countdown == Settings::COUNTDOWNS[index],
        move |index| configure(party, &|settings| settings.countdown = Settings::COUNTDOWNS[index]),
    );
    let code = live::keyed(
        move || (party.wanted_settings().rules(), party.wanted_settings().race_along),
        move |(rules, hidden)| code_and_start(party, rules, hidden),
    );
    let options = vec![
        switch(party, "Race along", "The room hides a random code, and you guess too.", |settings| {
            &mut settings.race_along
        }),
        open_guesses(party),
        switch(
            party,
            "Classroom",
            "Made-up names, no voice, reactions or takeovers, and the code shuffled for each breaker.",
            |settings| &mut settings.classroom,
        ),
        countdown,
    ];
    vec![sizes(party), code.into_any(), parts::group("settings", options)].into_any()
}

pub fn open_guesses(party: PartySession) -> AnyView {
    switch(party, "Open guesses", "Everyone sees all pegs, except winning rows.", |settings| &mut settings.open_guesses)
}

fn switch(
    party: PartySession,
    name: &'static str,
    meaning: &'static str,
    field: fn(&mut Settings) -> &mut bool,
) -> AnyView {
    let set = move |on| configure(party, &|settings| *field(settings) = on);
    choices::switch(name, meaning, move || *field(&mut party.wanted_settings()), set)
}

fn configure(party: PartySession, change: &dyn Fn(&mut Settings)) {
    let mut settings = party.wanted_settings();
    change(&mut settings);
    party.control(Control::Configure(settings));
}

/// The code stays in this page until Start sends it.
fn code_and_start(party: PartySession, rules: Rules, hidden: bool) -> AnyView {
    let draft = Draft::new(party.line, rules);
    let is_starting = move || party.sending().iter().any(|action| matches!(action, Action::Control(Control::Start(_))));
    let has_breaker = move || {
        let head = party.head();
        party.standings().into_iter().any(|seat| seat != head.master && (hidden || Some(seat) != head.you))
    };
    let missing = move || match (hidden || draft.code().is_some(), has_breaker()) {
        _ if is_starting() => Some("Starting…"),
        (false, false) => Some("Start needs a code and a breaker."),
        (false, true) => Some("Start needs a code: tap the circles or the colours."),
        (true, false) => Some("Start needs a breaker."),
        (true, true) => None,
    };
    let start = move || {
        if untrack(missing).is_none() {
            let code = if hidden { None } else { draft.take() };
            party.control(Control::Start(Typed(code.map(String::from).unwrap_or_default())));
        }
    };
    let mut children = Vec::new();
    if hidden {
        children
            .push(parts::paragraph("hidden-code", || "The code will be random, and hidden from you too.".to_owned()));
    } else {
        keyboard::listen(draft, start);
        draft.take_back_refused(|ask| match ask {
            Ask::Party(_, Play { action: Action::Control(Control::Start(typed)), .. }) => Some(&typed.0),
            _ => None,
        });
        let random = move || draft.start_from(rules.random(&mut BrowserRng));
        let tools = vec![
            compose::delete_key(draft),
            parts::button("key random", face("dice", "Auto-create code"), || false, random),
        ];
        children.extend([
            palette::circles(draft, "Secret code"),
            palette::colours(draft, None),
            parts::group("numpad", tools),
        ]);
    }
    children.extend([
        compose::hint(party.line, move || missing().unwrap_or("Ready when you are.").to_owned()),
        parts::button("key submit", face("", "Start"), move || missing().is_some(), start),
    ]);
    parts::group("console", children)
}
