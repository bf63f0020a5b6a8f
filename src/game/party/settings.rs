use crate::game::{Illegal, Rules};
use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub length: u8,
    pub colours: u8,
    /// Seconds that the others get after the first solve, or 0 for as long as they need.
    pub countdown: u16,
    /// Everyone sees all pegs except winning rows.
    pub open_guesses: bool,
    /// The room makes the code and hides it from everyone.
    pub race_along: bool,
    /// Made-up names, no taking the controls, and the code relabelled for each breaker.
    pub classroom: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { length: 4, colours: 6, countdown: 0, open_guesses: false, race_along: false, classroom: false }
    }
}

impl Settings {
    pub const COUNTDOWNS: [u16; 4] = [0, 30, 60, 120];

    pub fn checked(self) -> Result<Self, Illegal> {
        Rules::colours(self.length, self.colours).ok_or(Illegal::NoSuchSize)?;
        if Self::COUNTDOWNS.contains(&self.countdown) { Ok(self) } else { Err(Illegal::NoSuchCountdown) }
    }

    pub fn rules(self) -> Rules {
        Rules::colours(self.length, self.colours).expect("a party takes only checked settings")
    }

    pub fn closing_time(self) -> Option<Duration> {
        (self.countdown > 0).then(|| Duration::from_secs(self.countdown.into()))
    }
}
