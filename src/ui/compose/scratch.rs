//! A player's half-typed guess and notes. They stay on the device, and outlive a reload.

use super::{Draft, Notes};
use crate::{
    client::{Line, page, storage},
    game::{Code, Rules, Seat},
    protocol::json,
};

#[derive(Clone, Copy)]
pub struct Scratch {
    pub draft: Draft,
    pub notes: Notes,
}

/// The game, how many guesses had been made, the draft and the notes.
type Saved = (u32, usize, String, String);

impl Scratch {
    /// `progress` gives the number of guesses made and the one on its way, or `None` once the game is over.
    pub fn restore(
        line: Line,
        rules: Rules,
        (game, you): (u32, Seat),
        progress: Box<dyn Fn() -> Option<(usize, Option<Code>)>>,
    ) -> Self {
        let Self { draft, notes } = Self { draft: Draft::new(line, rules), notes: Notes::new(rules) };
        let key = format!("{}:{}", line.place.key("scratch"), you.0);
        page::once_hydrated(move || {
            let saved = storage::get(&key).and_then(|saved| json::read::<Saved>(&saved));
            if let Some((_, guesses, typed, marks)) = saved.filter(|saved| saved.0 == game) {
                notes.load(marks);
                // If a guess has landed since, this draft was that guess.
                if progress().is_some_and(|(made, _)| made == guesses) {
                    draft.put_back(&typed);
                }
            }
            page::effect(move || {
                // Until a guess is acknowledged, a reload must bring it back.
                let saved =
                    progress().map(|(made, sent)| (game, made, sent.map_or(draft.text(), String::from), notes.marks()));
                storage::set(&key, saved.and_then(|saved| serde_json::to_string(&saved).ok()).as_deref(), "your notes");
            });
        });
        Self { draft, notes }
    }
}
