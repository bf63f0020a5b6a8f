//! Notices outages, so that they cost nobody a turn. Every commit counts as a heartbeat.

use crate::game::Timestamp;
use parking_lot::Mutex;
use std::time::Duration;

const OUTAGE: Duration = Duration::from_secs(3);

pub struct Uptime(Mutex<State>);

struct State {
    up_since: Timestamp,
    /// `None` from a failed commit until the next good one.
    last_beat: Option<Timestamp>,
    unannounced: bool,
}

impl State {
    fn is_down(&self, now: Timestamp) -> bool {
        // A gap backwards is a clock that was set, which spoils running turns just as much.
        self.last_beat.is_none_or(|beat| now.since(beat).max(beat.since(now)) >= OUTAGE)
    }
}

impl Uptime {
    /// Starting up is itself the end of an outage.
    pub fn new(now: Timestamp) -> Self {
        Self(Mutex::new(State { up_since: now, last_beat: Some(now), unannounced: false }))
    }

    pub fn record(&self, committed: bool, now: Timestamp) {
        let mut state = self.0.lock();
        if committed && state.is_down(now) {
            state.up_since = now;
            state.unannounced = true;
        }
        state.last_beat = committed.then_some(now);
    }

    /// Whether the latest commit did.
    pub fn has_failed(&self) -> bool {
        self.0.lock().last_beat.is_none()
    }

    pub fn is_down(&self, now: Timestamp) -> bool {
        self.0.lock().is_down(now)
    }

    /// When the last outage ended, or `now` during one.
    pub fn up_since(&self, now: Timestamp) -> Timestamp {
        let state = self.0.lock();
        if state.is_down(now) { now } else { state.up_since.min(now) }
    }

    /// True once after each outage.
    pub fn take_recovery(&self) -> bool {
        std::mem::take(&mut self.0.lock().unannounced)
    }
}
