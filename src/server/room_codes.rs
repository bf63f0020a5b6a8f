//! Room codes as people type and paste them.

use crate::protocol::{Refusal, RoomCode};
use regex::Regex;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

static LINK: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"/R/([A-Z0-9-]*)").expect("a valid pattern"));
static FILLER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[\s\p{P}\p{Cf}`ー−]").expect("a valid pattern"));

/// Accepts any case, spaces, dashes, full-width characters, or a whole message with the invite link in it.
pub fn parse(typed: &str) -> Result<RoomCode, Refusal> {
    let text = typed.nfkc().collect::<String>().to_uppercase();
    let code = LINK.captures(&text).and_then(|link| link.get(1)).map_or(text.as_str(), |code| code.as_str());
    tidy(code).try_into()
}

/// In capitals, and with only what could belong to a code.
pub fn tidy(typed: &str) -> String {
    FILLER.replace_all(&typed.nfkc().collect::<String>().to_uppercase(), "").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_as_people_write_it() {
        for typed in [
            "B7K2XQ",
            " b7k2xq\n",
            "B7K 2XQ",
            "b7k-2xq",
            "B7K–2XQ.",
            "“B7K2XQ”",
            "\u{200e}B7K2XQ",
            "Ｂ７Ｋー２ＸＱ",
            "/r/B7K2XQ",
            "localhost:3000/r/b7k2xq/",
            "https://clash.example/r/B7K2XQ/watch?utm_source=chat#top",
            "Play Clash with me! https://clash.example/r/B7K2XQ.",
        ] {
            assert_eq!(parse(typed).map(String::from), Ok("B7K2XQ".to_owned()), "{typed:?}");
        }
    }

    #[test]
    fn a_wrong_code_names_its_fault() {
        assert_eq!(parse(""), Err(Refusal::RoomCodeLength));
        assert_eq!(parse("B7K2X"), Err(Refusal::RoomCodeLength));
        assert_eq!(parse("B7K2XQQ"), Err(Refusal::RoomCodeLength));
        assert_eq!(parse("B7K2Xo"), Err(Refusal::RoomCodeCharacter('O')));
        assert_eq!(parse("В7К2ХQ"), Err(Refusal::RoomCodeCharacter('В')));
    }

    #[test]
    fn codes_have_no_vowels_and_no_look_alikes() {
        assert!(!RoomCode::ALPHABET.contains(['A', 'E', 'I', 'O', 'U', 'Y', 'L', '0', '1']));
    }
}
