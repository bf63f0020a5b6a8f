//! Each guess of a game, with what it was worth.

use super::{Breaker, chart::chart, thinking};
use crate::{
    client::think,
    game::{Code, Rules},
    solver::coach::{self, Step},
    ui::{
        codes, live,
        parts::{self, thousands},
        pegs,
    },
};
use gloo_timers::future::TimeoutFuture;
use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};

/// Guesses drawn between pauses, for each breaker.
const BATCH: usize = 2;
pub const SIDES: [&str; 2] = ["near", "far"];

pub type Reviewed = (String, Vec<Step>);

pub fn review(rules: Rules, breakers: Vec<Breaker>) -> AnyView {
    let (reviewed, shown) = (RwSignal::new(Vec::<Reviewed>::new()), RwSignal::new(0));
    spawn_local_scoped_with_cancellation(async move {
        let mut all = Vec::new();
        for (name, clues) in &breakers {
            all.push((name.clone(), think::in_slices(coach::review(rules, clues)).await));
        }
        TimeoutFuture::new(0).await;
        reviewed.set(all);
        while breakers.iter().any(|(_, clues)| clues.len() > shown.get_untracked()) {
            TimeoutFuture::new(0).await;
            *shown.write() += BATCH;
        }
    });
    let draw = move || {
        let reviewed = reviewed.get();
        if reviewed.is_empty() {
            return thinking();
        }
        let lists = reviewed.iter().zip(SIDES).map(|(breaker, side)| guesses(rules, breaker.clone(), side, shown));
        let scores = reviewed.iter().zip(SIDES).map(|(breaker, side)| scores(breaker, side)).collect();
        [parts::group("scores", scores), chart(&reviewed)].into_iter().chain(lists).collect::<Vec<_>>().into_any()
    };
    live::part(draw).into_any()
}

fn scores((name, steps): &Reviewed, side: &'static str) -> AnyView {
    let name = name.clone();
    let words = worth(coach::skill(steps), coach::luck(steps));
    parts::group(
        side,
        vec![parts::paragraph("name", move || name.clone()), parts::paragraph("", move || words.clone())],
    )
}

fn worth(skill: f64, luck: f64) -> String {
    // Rounded down, so that 100% means that there was no better guess.
    format!("Skill {}% · Luck ×{}", (skill * 100.0 + 1e-9) as u32, decimal(luck))
}

/// To two places, or to none from 100 up. Formatting a float would bring 20 KB of WASM with it.
fn decimal(number: f64) -> String {
    match (number * 100.0).round() as usize {
        hundredths @ ..10_000 => format!("{}.{:02}", hundredths / 100, hundredths % 100),
        _ => thousands(number.round() as usize),
    }
}

fn guesses(rules: Rules, (name, steps): Reviewed, side: &'static str, shown: RwSignal<usize>) -> AnyView {
    let count = steps.len();
    let items = live::list(move || (0..shown.get().min(count)).collect(), move |index| step(rules, &steps, index));
    view! { <section class=side><h3>{name.clone()}</h3><ol role="list" aria-label=format!("{name}: guesses reviewed")>{items}</ol></section> }
        .into_any()
}

fn step(rules: Rules, steps: &[Step], index: usize) -> AnyView {
    let step = steps[index];
    let code = |code: Code| {
        if rules.is_coloured() { pegs::code(code) } else { view! { <b>{code.to_string()}</b> }.into_any() }
    };
    let row = codes::row(rules, Some(step.clue.guess), step.clue.feedback);
    let after = if step.after == 0 { "cracked".to_owned() } else { thousands(step.after) };
    let narrowed = format!("{} → {after}", thousands(step.before));
    let note = |class: &'static str, before: String, code: AnyView, after: String| {
        view! { <p class=class>{before}{code}{after}</p> }.into_any()
    };
    let mut lines = vec![
        parts::group("guess", vec![row, parts::paragraph("narrowed", move || narrowed.clone())]),
        parts::paragraph("detail", move || worth(step.skill(), step.luck())),
    ];
    lines.extend(step.contradicts.map(|earlier| {
        let opening = format!("Contradicts the answer to guess {}, ", earlier + 1);
        note("contradiction", opening, code(steps[earlier].clue.guess), ".".to_owned())
    }));
    lines.push(match step.better {
        Some(better) => {
            let averages = [better, step.played].map(|guess| decimal(step.average(guess)));
            let gain = format!(" leaves {} on average, against {}.", averages[0], averages[1]);
            note("detail", "Better: ".to_owned(), code(better.guess), gain)
        }
        None if step.is_exhaustive => parts::paragraph("best", || "No guess was better.".to_owned()),
        None => parts::paragraph("best", || "No guess in a large sample was better.".to_owned()),
    });
    view! { <li>{lines}</li> }.into_any()
}
