use super::Settings;
use crate::game::{Seat, Typed};
use serde::{Deserialize, Serialize};

/// An action, with the round it answers, so that a late one lands nowhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Play {
    pub round: u32,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Guess(Typed),
    Leave,
    TakeControls,
    Control(Control),
}

/// What only the holder of the controls may do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Configure(Settings),
    /// With the secret, which goes unread when the room is to make its own.
    Start(Typed),
    Stop,
    Reset,
    Lock(bool),
    Remove(Seat),
    HandOver(Seat),
    Close,
}
