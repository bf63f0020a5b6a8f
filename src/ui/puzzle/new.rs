//! Setting a challenge. The code stays in this page until the form sends it.

use crate::{
    api::action,
    client::{Line, Place, chance::BrowserRng, page},
    game::{Game, Rules, Timestamp},
    protocol::{self, Form, People},
    ui::{
        choices, codes,
        compose::{self, Draft, keyboard},
        live,
        parts::{self, face},
        preferences,
    },
};
use leptos::{html, prelude::*};

pub fn new_challenge(form: Form) -> AnyView {
    page::once_hydrated(|| page::set_address(&page::path()));
    let (game, size) = (RwSignal::new(Some(form.game)), [4, 6].map(RwSignal::new));
    let rules =
        move || game.get().map(Game::rules).or(Rules::colours(size[0].get(), size[1].get())).unwrap_or(Rules::DUEL);
    let names = Game::ALL.iter().map(|game| game.title()).chain(["Colours"]).map(str::to_owned).collect();
    let nth = |index: usize| Game::ALL.get(index).copied();
    let games =
        choices::segments("Rules", names, move |index| game.get() == nth(index), move |index| game.set(nth(index)));
    let sizes = move || choices::sizes(move |side| size[side].get(), move |side, wanted| size[side].set(wanted));
    let (line, element) =
        (Line::new(Place::Nowhere, People::default(), Timestamp::default()), NodeRef::<html::Form>::new());
    let form = view! {
        <form class="stack" method="post" action=action::CREATE_CHALLENGE node_ref=element>
            {parts::form_refusal(form.refusal)}
            {parts::name_field(form.name)}
            {parts::group("settings", vec![games, live::when(move || game.get().is_none(), sizes).into_any()])}
            {live::keyed(rules, move |rules| console(Draft::new(line, rules), line, element))}
        </form>
    };
    preferences::page_with_tools(parts::card(
        "party new-challenge",
        "Set a challenge".to_owned(),
        vec![form.into_any()],
    ))
}

fn console(draft: Draft, line: Line, form: NodeRef<html::Form>) -> AnyView {
    let create = move || match untrack(|| draft.code()) {
        Some(_) => _ = form.get_untracked().map(|form| form.request_submit()),
        None => line.refuse(draft.rules.wrong_length().into()),
    };
    keyboard::listen(draft, create);
    let dare = live::text(move || draft.code().map(|code| protocol::dare(draft.rules, code, 0)).unwrap_or_default());
    let random = parts::button(
        "tool",
        face("dice", "Random code"),
        || false,
        move || draft.start_from(draft.rules.random(&mut BrowserRng)),
    );
    let submit = parts::button("key submit", face("", "Make the link"), move || draft.code().is_none(), create);
    let children = vec![
        view! { <input type="hidden" name="dare" value=dare /> }.into_any(),
        // Enter in the name field presses a form's first submit button, and with none would send any draft.
        view! { <button hidden disabled=live::flag(move || draft.code().is_none())></button> }.into_any(),
        compose::hint(line, move || codes::rules_words(draft.rules)),
        parts::group("compose", vec![compose::field(draft, "Your code"), random]),
        compose::keys(draft, None, submit),
    ];
    parts::group("console", children)
}
