mod browser;
mod duel;
mod party;
mod server;
mod socket;

pub use browser::{Browser, refusal_in};
pub use duel::Duel;
pub use party::{Party, sized};
pub use server::{START, TestServer};
pub use socket::Socket;
