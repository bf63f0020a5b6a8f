//! Names that nobody can guess, in the alphabet of room codes.

use super::room_codes;
use crate::{game::Timestamp, protocol::RoomCode};
use rand::seq::IndexedRandom;

/// Some 76 bits.
const LASTING_RANDOM_LENGTH: usize = 16;

pub fn random(length: usize) -> String {
    let alphabet = RoomCode::ALPHABET.as_bytes();
    (0..length).map(|_| char::from(*alphabet.choose(&mut rand::rng()).expect("not empty"))).collect()
}

/// For the address of a replay or a challenge. It begins with the minute, so that new ones share a page of the index.
pub fn lasting(at: Timestamp) -> String {
    let (alphabet, minute) = (RoomCode::ALPHABET.as_bytes(), at.since(Timestamp(0)).as_secs() as usize / 60);
    let digit = |place| char::from(alphabet[minute / alphabet.len().pow(place) % alphabet.len()]);
    (String::from_iter([3, 2, 1, 0].map(digit)) + &random(LASTING_RANDOM_LENGTH)).to_lowercase()
}

/// One of those, from a link that may have changed case or picked up a full stop.
pub fn read(linked: &str) -> String {
    room_codes::tidy(linked).to_lowercase().replace(char::is_control, "")
}
