use crate::game::Timestamp;
use std::time::Duration;

/// How long someone still counts as there, which bridges a reload or the gap between two polls.
pub const LINGER: Duration = Duration::from_secs(2);

/// One person's connections to something.
#[derive(Clone, Copy, Default)]
pub struct Attendance {
    connections: u32,
    last_seen: Timestamp,
}

impl Attendance {
    pub fn arrive(&mut self) {
        self.connections += 1;
    }

    pub fn leave(&mut self, now: Timestamp) {
        self.connections = self.connections.saturating_sub(1);
        self.last_seen = now;
    }

    pub fn touch(&mut self, now: Timestamp) {
        self.last_seen = now;
    }

    pub fn is_connected(self) -> bool {
        self.connections > 0
    }

    pub fn seen_within(self, span: Duration, now: Timestamp) -> bool {
        self.is_connected() || now.since(self.last_seen) < span
    }
}
