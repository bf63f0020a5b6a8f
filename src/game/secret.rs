use super::Code;
use std::fmt;

/// A code still in play. It has no `Serialize` and no revealing `Debug`, and cannot be read
/// outside `game`, where only scoring, views and the storage codec do so.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Secret(Code);

impl Secret {
    pub(super) fn hide(code: Code) -> Self {
        Self(code)
    }

    pub(super) fn reveal(self) -> Code {
        self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret")
    }
}
