mod archive;
mod browser;
mod duel;
mod party;
mod server;
mod socket;
mod turn;

pub use browser::{Browser, refusal_in};
pub use duel::{Duel, Seated};
pub use party::{Party, sized};
pub use server::{START, TestServer, new_postgres_database};
pub use socket::Socket;
pub use turn::Turn;
