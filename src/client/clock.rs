use crate::game::Timestamp;
use gloo_timers::callback::Interval;
use leptos::prelude::*;

const TICK_MS: u32 = 200;

/// The time on the clock of whoever runs the room. The device's date plays no part, so it may be wrong.
#[derive(Clone, Copy)]
pub struct RoomClock {
    now: RwSignal<Timestamp>,
    /// The room's time when this page began to load.
    origin: StoredValue<Timestamp>,
}

impl RoomClock {
    /// Stands at the time the page was rendered until it has hydrated, then runs for as long as the page.
    pub fn new(rendered_at: Timestamp) -> Self {
        let clock = Self { now: RwSignal::new(rendered_at), origin: StoredValue::new(rendered_at) };
        crate::client::page::once_hydrated(move || {
            Interval::new(TICK_MS, move || clock.now.set(clock.exactly())).forget();
        });
        clock
    }

    pub fn now(self) -> Timestamp {
        self.now.get()
    }

    /// Not tracked, and not waiting for the next tick.
    pub fn exactly(self) -> Timestamp {
        Timestamp(self.origin.get_value().0 + page_age_ms())
    }

    pub fn set(self, now: Timestamp) {
        self.origin.set_value(Timestamp(now.0 - page_age_ms()));
        self.now.set(now);
    }
}

pub fn page_age_ms() -> i64 {
    window().performance().map_or(0.0, |performance| performance.now()) as i64
}
