use super::{CodeError, Seat, Timestamp, TurnClock, party};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Everything a room can be asked to do. Only the plays come straight from a player.
#[derive(Clone, Debug)]
pub enum Command {
    /// Fills the next seat. `doubled` means that one person now holds several.
    Join {
        doubled: bool,
    },
    /// Join again, from someone who already has this seat.
    Rejoin(Seat),
    /// The seat's holder has connected.
    Arrive(Seat),
    /// Hands a seat to its player's other browser.
    Reclaim(Seat),
    Play(Seat, Play),
    Party {
        seat: Seat,
        play: party::Play,
        /// Since when nobody who holds the controls has been connected.
        unattended_since: Option<Timestamp>,
    },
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
    #[error("That move belongs to another kind of game.")]
    WrongFormat,
    #[error("This party is full: the limit is 100 breakers at once, and 1,000 in all.")]
    PartyFull,
    #[error("The master has locked this room, so nobody can join.")]
    Locked,
    #[error("You were removed from this party.")]
    Removed,
    #[error("You have left this party. Join again to play.")]
    Left,
    #[error("That player is no longer in this party.")]
    NoSuchPlayer,
    #[error("That seat runs the party, so nobody can let you into it.")]
    NobodyToAsk,
    #[error("That player has cracked the code, so their seat can’t move until the round is over.")]
    SeatKnowsCode,
    #[error("Only whoever holds the controls can do that.")]
    NotInControl,
    #[error("Only the master can do that.")]
    MasterOnly,
    #[error("A party needs its master. Hand over the controls or close the room.")]
    MasterMustStay,
    #[error("The controls can be taken once they have gone unattended for 2 minutes.")]
    ControlsAttended,
    #[error("Nobody can take the controls in a classroom.")]
    NoTakeover,
    #[error("A code has 4 to 6 pegs, from 4 to 6 colours.")]
    NoSuchSize,
    #[error("The closing countdown is off, or 30, 60 or 120 seconds.")]
    NoSuchCountdown,
    #[error("Wait for a breaker to join first.")]
    NoBreakers,
    #[error("The round hasn’t started yet.")]
    RoundNotStarted,
    #[error("That has to wait until this round is over and reset.")]
    RoundOn,
    #[error("That round is already over.")]
    RoundOver,
    #[error("You are sitting this round out.")]
    NotRacing,
    #[error("You have already cracked the code.")]
    AlreadySolved,
    #[error("You have used all 50 guesses.")]
    OutOfGuesses,
}
