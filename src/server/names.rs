//! Players' names: checked, made up, and told apart.

use crate::{
    game::Seat,
    protocol::{Refusal, RoomCode},
};
use rand::seq::IndexedRandom;
use regex::Regex;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

const MAX_CHARACTERS: usize = 24;
const MAX_BYTES: usize = 256;

const ADJECTIVES: [&str; 16] = [
    "Bold", "Brave", "Bright", "Clever", "Cosmic", "Daring", "Jolly", "Keen", "Lucky", "Merry", "Nimble", "Plucky",
    "Quiet", "Sly", "Swift", "Witty",
];
const ANIMALS: [&str; 16] = [
    "Badger", "Falcon", "Fox", "Gecko", "Heron", "Koala", "Lemur", "Lynx", "Moose", "Otter", "Owl", "Panda", "Puffin",
    "Raven", "Tiger", "Wombat",
];

/// Control characters, and the direction overrides that could reach the text around a name.
static CONTROLS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[\p{Cc}\x{202A}-\x{202E}\x{2066}-\x{2069}]").expect("a valid pattern"));
static INVISIBLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[\s\p{Cf}\p{Default_Ignorable_Code_Point}\x{2800}]").expect("a valid pattern"));

/// The name to show for what someone typed.
pub fn choose(typed: &str) -> Result<String, Refusal> {
    let words = typed.split_whitespace().map(|word| CONTROLS.replace_all(word, "")).filter(|word| !word.is_empty());
    let name = Vec::from_iter(words).join(" ");
    if appearance(&name).is_empty() {
        Ok(made_up())
    } else if name.len() > MAX_BYTES || name.graphemes(true).count() > MAX_CHARACTERS {
        Err(Refusal::NameTooLong)
    } else {
        Ok(name)
    }
}

pub fn made_up() -> String {
    [ADJECTIVES, ANIMALS].map(|words| *words.choose(&mut rand::rng()).expect("not empty")).join(" ")
}

/// A seat's name in a classroom. No two in a room are alike.
pub fn alias(room: RoomCode, seat: Seat) -> String {
    let (names, offset) = (ADJECTIVES.len() * ANIMALS.len(), room.as_str().bytes().map(usize::from).sum::<usize>());
    // The stride shares no factor with the number of names, so it visits each once.
    let index = (offset + seat.index() * 37) % names;
    let name = format!("{} {}", ADJECTIVES[index / ANIMALS.len()], ANIMALS[index % ANIMALS.len()]);
    if seat.index() < names { name } else { format!("{name} ({})", seat.index() / names + 1) }
}

/// `name`, numbered if it would look like one already in the room.
pub fn distinct<'a>(name: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let taken: Vec<_> = taken.map(appearance).collect();
    let mut candidates = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
    candidates.find(|candidate| !taken.contains(&appearance(candidate))).expect("endless")
}

fn appearance(name: &str) -> String {
    INVISIBLE.replace_all(&name.nfkc().collect::<String>(), "").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_script_is_kept_as_typed() {
        for name in ["Ada", "<b>Ada</b>", "李小龙", "مريم", "می‌خواهم", "👩‍👩‍👧‍👦 ❤️", "Zoë O’Neil"]
        {
            assert_eq!(choose(name).unwrap(), name);
        }
    }

    #[test]
    fn stray_spaces_and_controls_go() {
        assert_eq!(choose("  Ada \t\n Lovelace\0 ").unwrap(), "Ada Lovelace");
        assert_eq!(choose("\u{202e}adA\u{2069}").unwrap(), "adA");
        assert_eq!(choose("Ada \u{202e} L").unwrap(), "Ada L");
    }

    #[test]
    fn an_invisible_name_counts_as_empty() {
        for name in ["", "   ", "\u{200b}\u{200d}", "\u{3164}", "\u{2800}", "\u{feff}\u{fe0f}", "\u{ad}", "\u{7}"] {
            let chosen = choose(name).unwrap();
            let (adjective, animal) = chosen.split_once(' ').unwrap();
            assert!(ADJECTIVES.contains(&adjective) && ANIMALS.contains(&animal), "{name:?} gave {chosen:?}");
        }
    }

    #[test]
    fn length_is_counted_as_a_reader_would_and_in_bytes() {
        assert!(choose(&"e\u{301}".repeat(24)).is_ok());
        assert_eq!(choose(&"e".repeat(25)), Err(Refusal::NameTooLong));
        assert!(choose(&"👩‍👩‍👧‍👦".repeat(10)).is_ok());
        assert_eq!(choose(&"👩‍👩‍👧‍👦".repeat(11)), Err(Refusal::NameTooLong));
    }

    #[test]
    fn a_classroom_has_no_two_aliases_alike() {
        let room = RoomCode::try_from("B7K2XQ".to_owned()).unwrap();
        let aliases: std::collections::HashSet<_> = (0..1_000).map(|seat| alias(room, Seat(seat))).collect();
        assert_eq!(aliases.len(), 1_000);
    }

    #[test]
    fn names_that_look_alike_are_numbered() {
        assert_eq!(distinct("Bob", ["Ada"].into_iter()), "Bob");
        assert_eq!(distinct("ＡDA\u{200b}", ["Ada"].into_iter()), "ＡDA\u{200b} (2)");
        assert_eq!(distinct("Ada", ["Ada", "Ada (2)"].into_iter()), "Ada (3)");
    }
}
