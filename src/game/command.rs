use super::{CodeError, Seat, Timestamp, TurnClock};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Everything a room can be asked to do. Only a [`Play`] comes straight from a player.
#[derive(Clone, Debug)]
pub enum Command {
    /// Fills the free seat. `doubled` means that the same person now holds both.
    Join {
        doubled: bool,
    },
    /// Hands a seat to its player's other browser.
    Reclaim(Seat),
    Play(Seat, Play),
    /// Acts on the time. A clock that started before `up_since` ran through an outage.
    Tick {
        up_since: Timestamp,
    },
}

/// An action, with the game and turn it answers, so that a late one lands nowhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Play {
    pub game: u32,
    pub turn: u16,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Configure { clock: TurnClock, last_reply: bool },
    LockIn(Typed),
    Guess(Typed),
    Resign,
    Rematch,
}

/// A code as a player sent it, unchecked. It may be a secret, so `Debug` hides it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Typed(pub String);

impl fmt::Debug for Typed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Typed")
    }
}

/// Why the rules refuse a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Illegal {
    #[error(transparent)]
    Code(#[from] CodeError),
    #[error("This room is full: both seats are taken.")]
    Full,
    #[error("This room has closed.")]
    Closed,
    #[error("Wait for an opponent to join first.")]
    NoOpponent,
    #[error("Your code is already locked in.")]
    AlreadyLocked,
    #[error("Guessing starts once both codes are locked in.")]
    NotStarted,
    #[error("It isn’t your turn.")]
    NotYourTurn,
    #[error("That turn was already over, so the guess didn’t count.")]
    TurnOver,
    #[error("That game is already over.")]
    GameOver,
    #[error("Finish this game before asking for a rematch.")]
    NotOver,
    #[error("Only the room’s creator can change its settings, until the other player locks in.")]
    SettingsFixed,
    #[error("The clock is off, or 30, 60 or 300 seconds.")]
    NoSuchClock,
    #[error("Seats in a quick match can’t be handed over.")]
    NotPrivate,
}
