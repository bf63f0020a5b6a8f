//! A player's half-typed guess and notes. They stay on the device, and outlive a reload.

use super::{composer, draft::Draft, notes::Notes};
use crate::{
    client::{Session, page, storage},
    game::{Code, Seat},
    protocol::RoomCode,
};

#[derive(Clone, Copy)]
pub struct Scratch {
    pub draft: Draft,
    pub notes: Notes,
}

/// The game, how many guesses had been made, the draft and the notes.
type Saved = (u32, usize, Code, String);

impl Scratch {
    pub fn restore(session: Session, room: RoomCode, game: u32, you: Seat) -> Self {
        let scratch = Self { draft: Draft::new(session), notes: Notes::new(session.rules()) };
        let key = format!("codeclash:scratch:{room}:{}", you.0);
        page::once_hydrated(move || {
            let saved = storage::get(&key).and_then(|saved| serde_json::from_slice::<Saved>(saved.as_bytes()).ok());
            if let Some((_, guesses, draft, notes)) = saved.filter(|saved| saved.0 == game) {
                scratch.notes.load(notes);
                // If a guess has landed since, this draft was that guess.
                if guesses == session.rows_of(you).len() {
                    scratch.draft.put_back(draft);
                }
            }
            page::effect(move || {
                let saved =
                    session.phase().turn().and_then(|_| serde_json::to_string(&scratch.saved(session, game, you)).ok());
                storage::set(&key, saved.as_deref());
            });
        });
        scratch
    }

    fn saved(self, session: Session, game: u32, you: Seat) -> Saved {
        // Until a guess is acknowledged, a reload must bring it back.
        let draft = composer::guess_on_its_way(session).unwrap_or(self.draft.code());
        (game, session.rows_of(you).len(), draft, self.notes.marks())
    }
}
