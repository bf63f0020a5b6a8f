//! A chosen name is within its limits, holds no controls, and stays as it is when the form sends it again.
#![no_main]

use codeclash::server::names;

libfuzzer_sys::fuzz_target!(|typed: &str| {
    let Ok(name) = names::choose(typed) else { return };
    assert!((1..=256).contains(&name.len()));
    assert!(!name.contains(|found: char| found.is_control() || ('\u{202a}'..='\u{202e}').contains(&found)));
    assert_eq!(names::choose(&name).as_ref(), Ok(&name));
    assert_ne!(names::distinct(&name, [name.as_str()].into_iter()), name);
});
