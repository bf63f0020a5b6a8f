//! A stored row is either refused or read as events that are written and read again unchanged.
#![no_main]

use codeclash::game::codec::{FORMAT, decode, encode};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(events) = decode(FORMAT, text) {
        assert_eq!(decode(FORMAT, &encode(&events)), Ok(events));
    }
});
