mod archive;
mod browser;
mod duel;
mod party;
mod server;
mod socket;
mod turn;

pub use browser::{Browser, refusal_in};
pub use duel::Duel;
pub use party::{Party, sized};
pub use server::{START, TestServer};
pub use socket::Socket;
pub use turn::Turn;
