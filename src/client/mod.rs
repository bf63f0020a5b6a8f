//! What runs in the browser besides the screens. It compiles for the server too, but is called
//! only from effects and event handlers, which never run there.

pub mod calendar;
pub mod chance;
mod clock;
mod cookies;
pub mod install;
mod line;
mod link;
pub mod local;
pub mod notice;
pub mod pace;
pub mod page;
mod party;
pub mod preferences;
pub mod remote;
mod session;
pub mod share;
mod socket;
pub mod sound;
pub mod storage;
mod talk;
pub mod think;
pub mod voice;
pub mod wake;

pub use clock::RoomClock;
pub use line::{Line, Place};
pub use link::Connection;
pub use party::PartySession;
pub use session::Session;
pub use talk::Talk;
