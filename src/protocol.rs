//! Everything that crosses the wire, as JSON. No event and no live secret can be put in it.

mod archive;
pub mod json;
mod talk;

pub use archive::*;
pub use talk::*;

use crate::game::{Change, Game, Illegal, Play, RoomView, Seat, Timestamp, party};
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

/// Why nothing changed, in words for the player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error(transparent)]
    Illegal(#[from] Illegal),
    #[error("A room code has 6 letters and digits, like B7K2XQ.")]
    RoomCodeLength,
    #[error("“{0}” is never in these codes: they use Latin consonants except L and Y, and the digits 2 to 9.")]
    RoomCodeCharacter(char),
    #[error("There is no room with that code. Check it with whoever invited you.")]
    NoSuchRoom,
    #[error("That name is too long. The limit is 24 characters (256 bytes).")]
    NameTooLong,
    #[error("That seat is someone else’s.")]
    NotYourSeat,
    #[error("That player is still connected. Close the game in the other browser first.")]
    SeatInUse,
    #[error("That player is away. Hand the controls to someone who is connected.")]
    SeatAway,
    #[error("Someone else is already asking for a seat here. Try again in a moment.")]
    ClaimPending,
    #[error("That request for the seat is no longer open.")]
    ClaimGone,
    #[error("The other player didn’t let you in.")]
    ClaimDeclined,
    #[error("That isn’t one of the reactions.")]
    NoSuchReaction,
    #[error("Slow down: the limit is one reaction a second.")]
    TooManyReactions,
    #[error("A classroom has no voice or reactions.")]
    QuietRoom,
    #[error("Voice is turned off on this server.")]
    VoiceOff,
    #[error(
        "Voice is full: it takes 6 people, since each one’s sound goes to all the others. Join when someone leaves."
    )]
    VoiceFull,
    #[error("Both players must have joined voice.")]
    NotInVoice,
    #[error("This room already has 200 spectators, which is the limit.")]
    TooManySpectators,
    #[error("You have 20 unfinished games, which is the limit. Finish or close one first.")]
    TooManyGames,
    #[error("Slow down: the limit is 10 actions a second.")]
    TooFast,
    #[error("Too many games were started from your network. Wait a few seconds.")]
    TooManyEntries,
    #[error("Too many wrong codes came from your network. Wait 10 seconds.")]
    TooManyWrongCodes,
    #[error("Too many pages are open on your network. Close some and try again.")]
    TooManyConnections,
    #[error("Too many downloads and deletions came from your network. Wait a few seconds.")]
    TooMuchWork,
    #[error("This server is full. Games already under way go on. Try again in a few minutes.")]
    ServerFull,
    #[error("Quick match is turned off on this server. Invite a friend instead.")]
    NoQuickMatch,
    #[error("That code has 12 letters and digits.")]
    MoveCodeLength,
    #[error("That code is wrong. Check it against the other device.")]
    NoSuchMoveCode,
    #[error("That code has been used. Make a new one on the other device.")]
    MoveCodeUsed,
    #[error("That code has expired. Make a new one on the other device.")]
    MoveCodeExpired,
    #[error("That code is this player’s own. Enter it on the other device.")]
    MoveCodeIsOwn,
    #[error("That message is too large. The limit is 16 KiB.")]
    TooLarge,
    #[error("The server couldn’t read that message. Reload the page and try again.")]
    Malformed,
    #[error("That request came from another site, so it was ignored.")]
    ForeignOrigin,
    #[error("Code Clash needs its cookie to keep your seat. Allow cookies for this site, then reload.")]
    NoCookie,
    /// The only refusal after which the same request should be sent again.
    #[error("The server can’t be reached or can’t save just now. Try again in a moment.")]
    Unavailable,
}

/// A colour theme: its name in the cookie and in style/0-tokens.css, and its name for players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme(&'static str, &'static str);

impl Theme {
    pub const COOKIE: &str = "codeclash-theme";
    pub const ALL: [Self; 6] = [
        Self("system", "System"),
        Self("light", "Light"),
        Self("dark", "Dark"),
        Self("contrast", "High contrast"),
        Self("ocean", "Ocean"),
        Self("paper", "Paper"),
    ];

    pub fn from_key(key: &str) -> Self {
        Self::ALL.into_iter().find(|theme| theme.key() == key).unwrap_or_default()
    }

    pub fn key(self) -> &'static str {
        self.0
    }

    pub fn title(self) -> &'static str {
        self.1
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::ALL[0]
    }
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
