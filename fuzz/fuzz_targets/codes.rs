//! Whatever is accepted as a code is a legal one, and reads back as itself.
#![no_main]

use codeclash::game::Rules;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((key, typed)) = text.split_once(' ') else { return };
    let Ok(rules) = Rules::try_from(key.to_owned()) else { return };
    assert_eq!(String::from(rules), key);
    let Ok(code) = rules.parse(typed) else { return };
    let symbols = code.symbols();
    assert_eq!(symbols.len(), rules.length());
    assert!(symbols.iter().all(|symbol| rules.symbols().contains(symbol)));
    assert!(rules != Rules::DUEL || (1..symbols.len()).all(|place| !symbols[..place].contains(&symbols[place])));
    assert_eq!(rules.parse(&code.to_string()), Ok(code));
    assert!(rules.is_solved(rules.score(code, code)));
});
