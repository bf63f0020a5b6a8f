/// A colour theme: its name in the cookie and in style/0-tokens.css, and its name for players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme(&'static str, &'static str);

impl Theme {
    pub const COOKIE: &str = "codeclash-theme";
    pub const ALL: [Self; 6] = [
        Self("system", "System"),
        Self("light", "Light"),
        Self("dark", "Dark"),
        Self("contrast", "High contrast"),
        Self("ocean", "Ocean"),
        Self("paper", "Paper"),
    ];

    pub fn from_key(key: &str) -> Self {
        Self::ALL.into_iter().find(|theme| theme.key() == key).unwrap_or_default()
    }

    pub fn key(self) -> &'static str {
        self.0
    }

    pub fn title(self) -> &'static str {
        self.1
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::ALL[0]
    }
}
