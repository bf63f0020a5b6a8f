//! Reactions and voice. None of it is stored.

use crate::game::Seat;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// The reactions, each with its name.
pub const EMOJI: [(&str, &str); 8] = [
    ("👍", "Thumbs up"),
    ("👏", "Applause"),
    ("😂", "Laughing"),
    ("😮", "Surprised"),
    ("🤔", "Thinking"),
    ("😎", "Cool"),
    ("😭", "Crying"),
    ("🔥", "Fire"),
];
pub const MAX_VOICES: usize = 6;
/// How often a page says that it is still in voice.
pub const VOICE_RENEWAL: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Say {
    React(String),
    /// Joins voice, or stays in it. `tab` tells apart the pages that share a seat.
    Voice {
        tab: u32,
        muted: bool,
        /// Only a fresh press takes the place of another tab, or two tabs could oust each other.
        ousts: bool,
    },
    HangUp {
        tab: u32,
    },
    Signal(Signal),
}

/// One end of a call as it stands, with every candidate found so far, so each replaces the last.
/// The lower seat offers, and the higher answers with the same `attempt`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signal {
    /// The other end: who it is for on the way up, and who it is from on the way down.
    pub peer: Seat,
    pub attempt: u32,
    pub sdp: String,
}

/// What has been said since the viewer's last `version`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Talk {
    pub version: i64,
    /// Each with its place in [`EMOJI`].
    pub reactions: Vec<(Seat, u8)>,
    /// Everyone in voice, if that has changed.
    pub voices: Option<Vec<Voice>>,
    /// These two are only for a seat that is in voice.
    pub ice: Option<Ice>,
    pub signals: Vec<Signal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Voice {
    pub seat: Seat,
    pub tab: u32,
    pub muted: bool,
    /// The version in which they joined. When it changes, calls with them start afresh.
    pub joined: i64,
}

/// How a call may be routed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ice {
    pub relay_only: bool,
    /// [`Ice::OWN_HOST`] stands for the page's own.
    pub urls: Vec<String>,
    pub username: String,
    pub credential: String,
}

impl Ice {
    pub const OWN_HOST: &str = "{host}";
}
