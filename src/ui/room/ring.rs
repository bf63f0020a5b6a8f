use crate::ui::{live, parts};
use leptos::prelude::*;
use std::time::Duration;

const URGENT_MS: u32 = 10_000;
const CRITICAL_MS: u32 = 5_000;
/// The ring's `pathLength`.
const RING: u32 = 1_000;

#[derive(Clone)]
pub enum Face {
    Countdown {
        left: Duration,
        limit: Duration,
    },
    /// Its name for screen readers, and what it shows.
    Still(&'static str, String),
}

/// A clock whose ring runs down, and grows urgent near the end.
pub fn ring(face: Signal<Face>) -> AnyView {
    // Milliseconds left, and out of how many.
    let time = move || match face.get() {
        Face::Countdown { left, limit } => Some((left.min(limit).as_millis() as u32, limit.as_millis() as u32)),
        Face::Still(..) => None,
    };
    let class = live::text(move || {
        match time() {
            Some((..=CRITICAL_MS, _)) => "clock urgent critical",
            Some((..=URGENT_MS, _)) => "clock urgent",
            Some(_) => "clock",
            None => "clock still",
        }
        .to_owned()
    });
    let reading = move || match (face.get(), time().map_or(0, |(left, _)| left.div_ceil(1_000))) {
        (Face::Still(label, shown), _) => (label, shown),
        (_, seconds @ ..=60) => ("Time left", seconds.to_string()),
        (_, seconds) => ("Time left", parts::minutes(seconds.into())),
    };
    let (label, shown) = (live::text(move || reading().0.to_owned()), live::text(move || reading().1));
    let used = live::text(move || time().map_or(0, |(left, limit)| RING - left * RING / limit).to_string());
    let warning = move || if matches!(time(), Some((..=URGENT_MS, _))) { "Time is nearly up" } else { "" }.to_owned();
    view! {
        <div class=class>
            <svg viewBox="0 0 40 40" aria-hidden="true">
                <circle class="track" cx="20" cy="20" r="17.5" />
                <circle class="arc" cx="20" cy="20" r="17.5" pathLength="1000" stroke-dashoffset=used />
            </svg>
            <span role="timer" aria-label=label>{shown}</span>
            {parts::announcement("log", "spoken", warning)}
        </div>
    }
    .into_any()
}
