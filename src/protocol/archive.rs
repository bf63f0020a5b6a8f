//! The pages of finished games, daily codes and challenges.

use super::{Form, RoomCode};
use crate::game::{Code, Feedback, Rules, Timestamp, attempt, record::Verdict};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::marker::PhantomData;

/// Data that stays JSON until the part of the WASM that draws it has loaded, so that no other page pays for its parser.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Packed<T>(String, #[serde(skip)] PhantomData<T>);

impl<T: Serialize + DeserializeOwned> Packed<T> {
    pub fn new(data: &T) -> Self {
        Self(serde_json::to_string(data).expect("plain data"), PhantomData)
    }

    pub fn open(&self) -> T {
        super::json::read(&self.0).expect("packed by this build")
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReplayPage {
    pub title: String,
    pub summary: String,
    pub link: String,
    pub rules: Rules,
    /// The viewer's first, and then the best.
    pub breakers: Vec<Replayed>,
    pub viewer_played: bool,
    /// Where the code can be played, if it is hidden from the viewer for that reason.
    pub sealed_by: Option<String>,
    /// The code is today's somewhere, so it is passed on by the daily code's own link.
    pub is_current_daily: bool,
    /// How many guesses are shown at first.
    pub step: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replayed {
    pub name: String,
    pub verdict: Verdict,
    pub target: Option<Code>,
    /// Each with its place among all the guesses, from 1.
    pub guesses: Vec<(usize, Option<Code>, Feedback)>,
}

/// A daily code or a challenge, as far as the viewer has got with it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PuzzlePage {
    pub id: String,
    pub title: String,
    /// Its lasting address, and the one to pass on.
    pub path: String,
    pub link: String,
    pub rules: Rules,
    pub now: Timestamp,
    pub daily: Option<Daily>,
    /// The guesses that a challenge's setter took on the same code.
    pub to_beat: Option<u8>,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Daily {
    /// When the viewer's next day begins.
    pub next_at: Timestamp,
    /// Whether it is still today's code anywhere.
    pub is_current: bool,
    pub streak: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Door(Form),
    Playing {
        room: RoomCode,
        seq: u32,
        view: attempt::View,
    },
    Finished {
        view: attempt::View,
        replay: String,
        par: Option<u8>,
        tally: Tally,
    },
    /// For a challenge's setter.
    Set {
        code: Code,
        attempts: Vec<Attempted>,
        older: Option<String>,
        tally: Tally,
    },
}

/// Numbers of guesses, with 0 for a code left unbroken, and how often each came up.
pub type Tally = Vec<(u8, u32)>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attempted {
    pub name: String,
    /// Once it is over: its replay's address, and its guesses as in a [`Tally`].
    pub finish: Option<(String, u8)>,
}

/// What a new challenge is made of, as one form value: the rules, the code, and the guesses to beat or 0.
pub fn dare(rules: Rules, code: Code, to_beat: usize) -> String {
    format!("{} {code} {to_beat}", String::from(rules))
}
