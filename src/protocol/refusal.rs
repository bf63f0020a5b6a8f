use crate::game::Illegal;
use serde::{Deserialize, Serialize};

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
