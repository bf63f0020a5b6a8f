//! Names that nobody can guess, in the alphabet of room codes.

use super::room_codes;
use crate::protocol::RoomCode;
use rand::seq::IndexedRandom;

/// Some 95 bits.
const LASTING_LENGTH: usize = 20;

pub fn random(length: usize) -> String {
    let alphabet = RoomCode::ALPHABET.as_bytes();
    (0..length).map(|_| char::from(*alphabet.choose(&mut rand::rng()).expect("not empty"))).collect()
}

/// For the address of a replay or a challenge.
pub fn lasting() -> String {
    random(LASTING_LENGTH).to_lowercase()
}

/// One of those, from a link that may have changed case or picked up a full stop.
pub fn read(linked: &str) -> String {
    room_codes::tidy(linked).to_lowercase().replace(char::is_control, "")
}
