//! A finished game, guess by guess. Without the WASM, each step is a link.

use super::{
    afterwards::{afterwards, beat_my_score},
    codes, live,
    parts::{self, face},
    preferences,
    sharing::sharing,
};
use crate::{
    client::page,
    game::{Rules, record::Verdict},
    protocol::{ReplayPage, Replayed},
    solver::Clue,
};
use leptos::{ev::MouseEvent, prelude::*};

pub fn verdict_words(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Won => "Won",
        Verdict::Lost => "Lost",
        Verdict::Drew => "Drew",
        Verdict::NoResult => "No result",
        Verdict::Hosted => "Hosted",
    }
}

fn clues(breaker: &Replayed) -> Vec<Clue> {
    breaker.guesses.iter().filter_map(|&(_, guess, feedback)| Some(Clue { guess: guess?, feedback })).collect()
}

pub fn replay(page: ReplayPage) -> AnyView {
    let ReplayPage { title, summary, link, rules, breakers, viewer_played, sealed_by, is_current_daily, step } = page;
    let steps = breakers.iter().map(|breaker| breaker.guesses.len()).sum();
    let step = RwSignal::new(step.map_or(steps, |step: usize| step.min(steps)));
    let reviewed = breakers.iter().take(2).map(|breaker| (breaker.name.clone(), clues(breaker))).collect();
    let challenge = match breakers.first().filter(|_| viewer_played && !is_current_daily) {
        Some(own) => beat_my_score(rules, own.target, &clues(own)),
        None => live::nothing(),
    };
    let is_sealed = breakers.iter().any(|breaker| breaker.target.is_none());
    let why =
        |words: &'static str| parts::paragraph("", move || format!("The code and the guesses stay hidden {words}."));
    let sealed = match sealed_by {
        Some(path) => parts::group(
            "offer",
            vec![
                why("until you have finished it yourself"),
                parts::link("button primary", path, face("bolt", "Play this code")),
            ],
        ),
        None if is_sealed => parts::group("offer", vec![why("while anyone is still playing it")]),
        None => live::nothing(),
    };
    let all = StoredValue::new(breakers.clone());
    let lanes = breakers.into_iter().map(|breaker| lane(rules, breaker, step)).collect();
    let children = vec![
        parts::heading("", title),
        parts::paragraph("lead", move || summary.clone()),
        sealed,
        stepper(step, steps, move |step| all.with_value(|all| step_words(rules, all, step))),
        parts::group("lanes", lanes),
        if is_sealed { super::pegs::legend() } else { codes::legend(rules) },
        afterwards(rules, reviewed, None, challenge),
        sharing("Link to this replay", "Copy link", link),
    ];
    preferences::page_with_tools(parts::group("replay", children))
}

fn step_words(rules: Rules, breakers: &[Replayed], step: usize) -> String {
    let words = |breaker: &Replayed| {
        let &(_, guess, feedback) = breaker.guesses.iter().find(|(at, ..)| *at == step)?;
        Some(format!("{} guessed {}", super::isolate(&breaker.name), codes::row_words(rules, guess, feedback)))
    };
    breakers.iter().find_map(words).unwrap_or_default()
}

fn stepper(step: RwSignal<usize>, steps: usize, words: impl Fn(usize) -> String + Send + Sync + 'static) -> AnyView {
    let link = move |class: &'static str, face: AnyView, to: fn(usize, usize) -> usize| {
        let target = move || to(step.get(), steps);
        let go = move |event: MouseEvent| {
            event.prevent_default();
            step.set(untrack(target));
            page::set_address(&format!("?step={}", step.get_untracked()));
        };
        let (href, is_there) =
            (live::text(move || format!("?step={}", target())), live::state(move || target() == step.get()));
        view! { <a class=class href=href aria-disabled=is_there rel="nofollow" on:click=go>{face}</a> }
    };
    view! {
        <nav class="stepper" aria-label="Guesses">
            {link("button wordless back", face("last", "Start"), |_, _| 0)}
            {link("button wordless back", face("next", "Previous guess"), |step, _| step.saturating_sub(1))}
            {parts::announcement("status", "position", move || format!("{} of {steps}", step.get()))}
            {link("button wordless", face("next", "Next guess"), |step, steps| steps.min(step + 1))}
            {link("button wordless", face("last", "End"), |_, steps| steps)}
            {parts::announcement("log", "spoken", move || words(step.get()))}
        </nav>
    }
    .into_any()
}

fn lane(rules: Rules, Replayed { name, verdict, target, guesses }: Replayed, step: RwSignal<usize>) -> AnyView {
    let steps: Vec<_> = guesses.iter().map(|(at, ..)| *at).collect();
    let item = move |index: usize| {
        let (at, guess, feedback) = guesses[index];
        let is_latest = live::state(move || step.get() == at);
        view! { <li aria-label=codes::row_words(rules, guess, feedback) aria-current=is_latest>{codes::row(rules, guess, feedback)}</li> }.into_any()
    };
    let rows = live::list(move || (0..steps.partition_point(|at| *at <= step.get())).collect(), item);
    view! {
        <div class="lane">
            <h2><bdi>{name.clone()}</bdi>" "<small class=verdict.key()>{verdict_words(verdict)}</small></h2>
            <div class="target"><span class="spoken">"The code: "</span>{target.map_or_else(|| codes::hidden(rules), |code| codes::code(rules, code))}</div>
            <ol aria-label=format!("{name}’s guesses")>{rows}</ol>
        </div>
    }
    .into_any()
}
