mod archive;
mod binary;
mod browser;
mod duel;
mod party;
mod server;
mod socket;
mod turn;

pub use binary::run;
pub use browser::{Browser, cookie_of, refusal_in};
pub use duel::{Duel, Seated};
pub use party::{Party, classroom, sized};
pub use server::{START, TestServer, new_postgres_database};
pub use socket::Socket;
pub use turn::Turn;
