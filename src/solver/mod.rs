//! The computer and the coach. They work from clues, as a player does, and cannot name a secret.
//!
//! Whatever takes long is a future that pauses often and waits for nothing. The browser runs it in
//! slices, and anyone else with [`finish`].

mod book;
pub mod coach;
mod computer;
mod field;
mod search;

#[cfg(test)]
mod tests;

pub use book::Book;
pub use computer::{Computer, Level};
pub use field::{Clue, Field};
pub use search::Rated;

use futures::FutureExt;

/// Runs some thinking to its end, with no pauses.
pub fn finish<T>(thinking: impl Future<Output = T>) -> T {
    let mut thinking = std::pin::pin!(thinking);
    loop {
        if let Some(result) = thinking.as_mut().now_or_never() {
            return result;
        }
    }
}
