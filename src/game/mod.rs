//! The rules. No I/O, no clock and no Leptos: time and chance are passed in.

pub mod attempt;
mod code;
pub mod codec;
mod command;
mod event;
mod matchup;
pub mod party;
pub mod record;
mod relabelling;
mod room;
mod rules;
mod scoring;
mod secret;
mod settings;
mod time;
mod turns;
mod view;

#[cfg(test)]
mod tests;

pub use code::{Code, CodeError};
pub use command::{Action, Command, Illegal, Play, Typed};
pub use event::Event;
pub use matchup::Matchup;
pub use relabelling::Relabelling;
pub use room::{Moment, Room, RoomView};
pub use rules::{COLOURS, Feedback, Rules};
pub use scoring::Scorable;
pub use settings::{Game, Settings, TurnClock};
pub use time::Timestamp;
pub use turns::{MAX_GUESSES, MAX_MISSES};
pub use view::{Change, Outcome, Phase, Row, Score, Seat, Turn, View};
