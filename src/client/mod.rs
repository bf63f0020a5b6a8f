//! What runs in the browser besides the screens. It compiles for the server too, but is called
//! only from effects and event handlers, which never run there.

pub mod chance;
mod clock;
mod link;
pub mod page;
pub mod remote;
mod session;
pub mod share;
mod socket;
pub mod sound;
pub mod storage;

pub use clock::RoomClock;
pub use link::Connection;
pub use session::Session;
