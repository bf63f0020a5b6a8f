//! Whatever is accepted as a room's code is six characters of the alphabet, and reads back as itself.
#![no_main]

use codeclash::{
    protocol::RoomCode,
    server::{ids, room_codes},
};

libfuzzer_sys::fuzz_target!(|typed: &str| {
    assert!(!ids::read(typed).contains(char::is_control));
    let Ok(code) = room_codes::parse(typed) else { return };
    assert_eq!(code.as_str().chars().filter(|found| RoomCode::ALPHABET.contains(*found)).count(), 6);
    assert_eq!(room_codes::parse(&format!("https://clash.example/r/{code}")), Ok(code));
});
