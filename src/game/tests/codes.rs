use super::*;

#[test]
fn a_leading_zero_is_a_symbol_like_any_other() {
    let code = Rules::DUEL.parse("0123").unwrap();
    assert_eq!(code.symbols(), [0, 1, 2, 3]);
    assert_eq!(serde_json::to_string(&code).unwrap(), r#""0123""#);
    assert_eq!(serde_json::from_str::<Code>(r#""0123""#).unwrap(), code);
}

#[test]
fn spaces_and_dashes_mean_nothing() {
    for text in [" 0123\n", "0 1 2 3", "01-23", "01–23", "0\u{a0}123"] {
        assert_eq!(Rules::DUEL.parse(text).unwrap().to_string(), "0123", "{text:?}");
    }
}

#[test]
fn an_illegal_code_is_refused_with_its_cause() {
    for (text, message) in [
        ("", "A code has exactly 4 digits."),
        ("123", "A code has exactly 4 digits."),
        ("1234567890", "A code has exactly 4 digits."),
        ("12O4", "“O” can’t be part of a code. Use the digits 0 to 9."),
        ("١٢٣٤", "“١” can’t be part of a code. Use the digits 0 to 9."),
        ("1231", "Every digit must be different in this game, and 1 is there twice."),
    ] {
        assert_eq!(Rules::DUEL.parse(text).unwrap_err().to_string(), message, "{text:?}");
    }
}

#[test]
fn each_game_has_its_number_of_codes() {
    assert_eq!(all_codes(Rules::CLASH).len(), 10_000);
    assert_eq!(all_codes(Rules::DUEL).len(), 5_040);
    assert_eq!(all_codes(Rules::colours(4, 6).unwrap()).len(), 1_296);
    assert_eq!(all_codes(Rules::colours(5, 4).unwrap()).len(), 1_024);
    assert_eq!(Rules::colours(7, 6), None);
}

#[test]
fn random_codes_are_legal_and_reach_every_code() {
    let mut rng = StdRng::seed_from_u64(7);
    let drawn: std::collections::BTreeSet<_> = (0..80_000).map(|_| Rules::DUEL.random(&mut rng).to_string()).collect();
    assert!(drawn.into_iter().eq(all_codes(Rules::DUEL).into_iter().map(String::from)));
}

#[test]
fn colours_are_read_by_number_or_initial() {
    let rules = Rules::colours(4, 5).unwrap();
    assert_eq!(rules.parse("r B 3 p").unwrap().to_string(), "1235");
    assert_eq!(rules.parse("rbgo"), Err(CodeError::NotAColour { found: 'o', colours: 5 }));
    assert_eq!(rules.parse("120"), Err(CodeError::NotAColour { found: '0', colours: 5 }));
    assert_eq!(rules.parse("123"), Err(CodeError::WrongPegCount(4)));
}
