//! The codes left after each guess, on a scale where every tenfold cut is the same step.

use super::review::{Reviewed, SIDES};
use crate::ui::parts::thousands;
use leptos::prelude::*;

const LEFT: i32 = 46;
const RIGHT: i32 = 310;
const TOP: i32 = 8;
const BOTTOM: i32 = 122;
/// Where a cracked code is drawn: a little under one code left.
const CRACKED: f64 = 0.4;

pub fn chart(reviewed: &[Reviewed]) -> AnyView {
    let guesses = reviewed.iter().map(|(_, steps)| steps.len()).max().unwrap_or(1);
    let codes = reviewed[0].1[0].before;
    let x = |guess: usize| LEFT + (RIGHT - LEFT) * guess as i32 / guesses as i32;
    let height = |left: f64| (left.max(CRACKED) / CRACKED).ln();
    let y = |left: f64| BOTTOM - (f64::from(BOTTOM - TOP) * height(left) / height(codes as f64)) as i32;
    let path = |class: String, d: String| view! { <path class=class d=d /> }.into_any();
    let label = |class: &'static str, x: i32, y: i32, words: String| {
        view! { <text class=class x=x.to_string() y=y.to_string()>{words}</text> }.into_any()
    };

    let mut shapes = Vec::new();
    for level in (0..=codes.ilog10()).map(|power| 10_usize.pow(power)) {
        let y = y(level as f64);
        shapes.extend([
            path("rule".to_owned(), format!("M{LEFT} {y}H{RIGHT}")),
            label("level", LEFT - 6, y + 3, thousands(level)),
        ]);
    }
    let numbered = (1..=guesses).filter(|guess| guess % guesses.div_ceil(10) == 0);
    shapes.extend(numbered.map(|guess| label("", x(guess), BOTTOM + 16, guess.to_string())));
    for ((_, steps), side) in reviewed.iter().zip(SIDES) {
        let (mut left, mut average, mut best) = (format!("M{LEFT} {TOP}"), String::new(), String::new());
        for (step, x) in steps.iter().zip((1..).map(x)) {
            left += &format!("L{x} {}", y(step.after as f64));
            average += &format!("M{x} {}a3 3 0 1 0 .01 0z", y(step.average(step.played)) - 3);
            best += &format!("M{} {}h12", x - 6, y(step.average(step.better.unwrap_or(step.played))));
        }
        shapes.extend(
            [("left", left), ("average", average), ("best", best)].map(|(kind, d)| path(format!("{side} {kind}"), d)),
        );
    }
    view! {
        <figure class="chart">
            <svg viewBox="0 0 320 142" role="img" aria-label="Codes left after each guess. The lists below give the numbers.">
                {shapes}
            </svg>
            <figcaption>
                "The line is the codes left, a ring what the guess leaves on average, and a dash what the best guess does. "
                <b>"Skill"</b>" is ring against dash, and "<b>"luck"</b>" is line against ring."
            </figcaption>
        </figure>
    }
    .into_any()
}
