//! What travels inside a page.

use super::{Lobby, Packed, People, PuzzlePage, Refusal, ReplayPage, RoomCode, Stance};
use crate::game::{Game, RoomView, Timestamp};
use serde::{Deserialize, Serialize};

/// What a page was rendered from. It travels in the HTML, and the browser hydrates from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Page {
    Menu {
        form: Form,
        lobby: Lobby,
        games: Vec<OpenGame>,
        has_quick_match: bool,
    },
    Queue {
        game: Game,
        lobby: Lobby,
        now: Timestamp,
    },
    Room(Box<RoomPage>),
    Replay(Packed<ReplayPage>),
    Puzzle(Packed<PuzzlePage>),
    NewChallenge(Form),
    /// Clash or Duel on the device. Like the next three, it is the same for everyone, so the device can keep it.
    Local,
    Solo,
    OfflineMenu,
    /// Stands in for any other page that needs the server.
    Offline,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomPage {
    pub invite: Invite,
    pub stance: Stance,
    pub form: Form,
    pub seq: u32,
    pub now: Timestamp,
    pub view: RoomView,
    pub people: People,
    pub has_voice: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Invite {
    pub code: RoomCode,
    pub link: String,
    pub reach: Reach,
}

/// From where a link can be opened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    ThisComputer,
    /// It would reach the Wi-Fi, but the server is on none.
    NoNetwork,
    SameNetwork,
    Anywhere,
}

/// What to fill a form with: the remembered name, or all that was typed before a refusal.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Form {
    pub name: String,
    pub game: Game,
    pub code: String,
    pub refusal: Option<Refusal>,
}

/// A way back into an unfinished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenGame {
    pub code: RoomCode,
    /// `None` for a party.
    pub game: Option<Game>,
    pub opponent: Option<String>,
}
