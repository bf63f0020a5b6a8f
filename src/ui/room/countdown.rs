use crate::{
    client::Session,
    game::Phase,
    ui::{live, parts},
};
use leptos::prelude::*;

const URGENT_MS: u32 = 10_000;
const CRITICAL_MS: u32 = 5_000;
/// The ring's `pathLength`.
const RING: u32 = 1_000;

/// The ring between the players. With no clock running it just stands between them.
pub fn countdown(session: Session) -> AnyView {
    // Milliseconds left, and out of how many.
    let time = move || {
        let phase = session.phase();
        let (deadline, limit) = phase.deadline().zip(phase.time_limit(session.settings()))?;
        Some((deadline.since(session.clock.now()).min(limit).as_millis() as u32, limit.as_millis() as u32))
    };
    let is_untimed_turn = move || matches!(session.phase(), Phase::Playing(_));
    let class = live::text(move || {
        match time() {
            Some((..=CRITICAL_MS, _)) => "clock urgent critical",
            Some((..=URGENT_MS, _)) => "clock urgent",
            Some(_) => "clock",
            None => "clock still",
        }
        .to_owned()
    });
    let shown = live::text(move || match time().map(|(left, _)| left.div_ceil(1_000)) {
        Some(seconds @ ..=60) => seconds.to_string(),
        Some(seconds) => parts::minutes(seconds.into()),
        None if is_untimed_turn() => "∞".to_owned(),
        None => "VS".to_owned(),
    });
    let label = live::text(move || if time().is_some() { "Time left" } else { "No clock" }.to_owned());
    let used = live::text(move || time().map_or(0, |(left, limit)| RING - left * RING / limit).to_string());
    view! {
        <div class=class>
            <svg viewBox="0 0 40 40" aria-hidden="true">
                <circle class="track" cx="20" cy="20" r="17.5" />
                <circle class="arc" cx="20" cy="20" r="17.5" pathLength="1000" stroke-dashoffset=used />
            </svg>
            <span role="timer" aria-label=label>{shown}</span>
        </div>
    }
    .into_any()
}
