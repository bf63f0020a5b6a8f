//! Everything that crosses the wire, as JSON. No event and no live secret can be put in it.

mod archive;
pub mod json;
mod pages;
mod refusal;
mod talk;
mod theme;

pub use archive::*;
pub use pages::*;
pub use refusal::Refusal;
pub use talk::*;
pub use theme::Theme;

use crate::game::{Change, Game, Play, Seat, Timestamp, party};
use serde::{Deserialize, Serialize};
use std::{fmt, time::Duration};

pub const MAX_MESSAGE_BYTES: usize = 16 * 1024;
/// Holds how many minutes a browser is ahead of UTC.
pub const OFFSET_COOKIE: &str = "codeclash-utc-offset";
/// The server is never silent for longer, on a socket or a poll.
pub const BEAT: Duration = Duration::from_secs(4);

/// Six characters that spell nothing and that nobody mistakes for one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct RoomCode([u8; 6]);

/// What a connection follows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// Who is online and what they are waiting for.
    Menu,
    /// The same, while standing in the queue.
    Queue,
    Room(RoomCode, Stance),
}

/// Whose eyes a tab looks through.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    /// This seat if the player holds it, else any seat they hold, else a spectator's.
    Prefer(Seat),
    Watch,
}

/// Browser to server, on a socket.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToServer {
    /// Answers the server's beat.
    Beat,
    Request(Request),
}

/// Sent again and again until a push names its `id`. A repeat changes nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub id: i64,
    pub ask: Ask,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    Play(Seat, Play),
    Party(Seat, party::Play),
    Say(Seat, Say),
    /// "That's me", on an absent seat.
    Claim(Seat),
    /// The opponent's or the master's answer to the claim with this id.
    Answer {
        claim: u32,
        admit: bool,
    },
}

/// Server to browser.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Push {
    Beat,
    /// The page is from another build and must reload. Every build understands this one.
    Outdated,
    /// The room up to its `seq`th change, already on disk. `ack` is the request that caused it, if it was yours.
    Room {
        seq: u32,
        now: Timestamp,
        change: Change,
        ack: Option<i64>,
    },
    People(People),
    Talk(Box<Talk>),
    Lobby(Lobby),
    /// A request succeeded with nothing more to tell.
    Done(i64),
    /// Without an id, it is about the connection, or a message too broken to have one.
    Refused {
        id: Option<i64>,
        refusal: Refusal,
    },
}

/// How much of a room a poll already has: the latest `seq`, and the latest version of [`People`] and [`Talk`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seen {
    pub seq: u32,
    pub people: i64,
    pub talk: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct People {
    pub version: i64,
    /// Everyone at first, and from then on those who have changed.
    pub seats: Vec<Person>,
    pub claim: Option<Claim>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub seat: Seat,
    pub name: String,
    pub away_since: Option<Timestamp>,
    /// Held by the viewer's browser, in this tab or another.
    pub yours: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub id: u32,
    pub seat: Seat,
    pub yours: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    /// Players with a page open, the viewer included.
    pub online: u32,
    /// The games that someone else is waiting for.
    pub wanted: Vec<Game>,
    /// Only on [`Topic::Queue`], until the viewer cancels or stays away.
    pub ticket: Option<Ticket>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    pub game: Game,
    pub since: Timestamp,
    pub matched: Option<RoomCode>,
}

impl Person {
    pub fn is_online(&self) -> bool {
        self.away_since.is_none()
    }
}

impl People {
    /// Keeps `seats` whole and in seat order.
    pub fn merge(&mut self, Self { version, seats, claim }: Self) {
        (self.version, self.claim) = (version, claim);
        for person in seats {
            let index = person.seat.index();
            self.seats.resize(self.seats.len().max(index + 1), Person::default());
            self.seats[index] = person;
        }
    }
}

impl RoomCode {
    pub const ALPHABET: &str = "23456789BCDFGHJKMNPQRSTVWXZ";

    pub fn random(rng: &mut impl rand::RngExt) -> Self {
        Self([(); 6].map(|()| Self::ALPHABET.as_bytes()[rng.random_range(0..Self::ALPHABET.len())]))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("the alphabet is ASCII")
    }

    pub fn watch_path(self) -> String {
        format!("/r/{self}/watch")
    }

    /// The address of this room for whoever sits in `seat`.
    pub fn path(self, seat: Seat) -> String {
        if seat == Seat::HOST { format!("/r/{self}") } else { format!("/r/{self}?seat={}", seat.0) }
    }
}

impl TryFrom<String> for RoomCode {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        match text.chars().find(|typed| !Self::ALPHABET.chars().any(|allowed| allowed == *typed)) {
            Some(stray) => Err(Refusal::RoomCodeCharacter(stray)),
            None => text.as_bytes().try_into().map(Self).map_err(|_| Refusal::RoomCodeLength),
        }
    }
}

impl From<RoomCode> for String {
    fn from(code: RoomCode) -> Self {
        code.as_str().to_owned()
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
