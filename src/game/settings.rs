use super::Rules;
use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Game {
    #[default]
    Clash,
    Duel,
}

impl Game {
    pub const ALL: [Self; 2] = [Self::Clash, Self::Duel];

    pub fn rules(self) -> Rules {
        match self {
            Self::Clash => Rules::CLASH,
            Self::Duel => Rules::DUEL,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Clash => "Clash",
            Self::Duel => "Duel",
        }
    }

    /// Its name in forms and tables, the same as on the wire.
    pub fn key(self) -> &'static str {
        match self {
            Self::Clash => "clash",
            Self::Duel => "duel",
        }
    }

    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.key() == key)
    }
}

/// Seconds per turn, or 0 for no clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnClock(pub u16);

impl TurnClock {
    pub const OFF: Self = Self(0);
    pub const CHOICES: [Self; 4] = [Self::OFF, Self(30), Self(60), Self(300)];

    pub fn limit(self) -> Option<Duration> {
        (self != Self::OFF).then(|| Duration::from_secs(self.0.into()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub game: Game,
    pub clock: TurnClock,
    /// If the starter cracks the code, the other player gets one more guess to draw.
    pub last_reply: bool,
    /// Made by Quick match rather than by invitation.
    pub strangers: bool,
}

impl Settings {
    pub fn among_friends(game: Game) -> Self {
        let clock = if game == Game::Clash { TurnClock(30) } else { TurnClock::OFF };
        Self { game, clock, last_reply: false, strangers: false }
    }

    pub fn among_strangers(game: Game) -> Self {
        let clock = if game == Game::Clash { TurnClock(30) } else { TurnClock(60) };
        Self { game, clock, last_reply: false, strangers: true }
    }

    /// How long players have to lock in. Friends may take as long as they like.
    pub fn lock_in_limit(self) -> Option<Duration> {
        self.strangers.then_some(Duration::from_secs(60))
    }
}
