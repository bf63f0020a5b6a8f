use crate::{
    client::{Place, storage},
    game::Game,
};

/// A kind of game that runs on the device. Each has one address and one saved game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Computer(Game),
    PassAndPlay(Game),
    Solo,
}

impl Mode {
    pub const ALL: [Self; 5] = [
        Self::Computer(Game::Clash),
        Self::Computer(Game::Duel),
        Self::PassAndPlay(Game::Clash),
        Self::PassAndPlay(Game::Duel),
        Self::Solo,
    ];

    pub fn at(route: &str, game: Game) -> Option<Self> {
        [Self::Computer(game), Self::PassAndPlay(game), Self::Solo].into_iter().find(|mode| mode.route() == route)
    }

    pub fn route(self) -> &'static str {
        match self {
            Self::Computer(_) => "/play/computer",
            Self::PassAndPlay(_) => "/play/together",
            Self::Solo => "/play/solo",
        }
    }

    pub fn game(self) -> Option<Game> {
        match self {
            Self::Computer(game) | Self::PassAndPlay(game) => Some(game),
            Self::Solo => None,
        }
    }

    pub fn path(self) -> String {
        self.game().map_or(self.route().to_owned(), |game| format!("{}?game={}", self.route(), game.key()))
    }

    pub fn title(self) -> String {
        match self {
            Self::Computer(game) => format!("{} against the computer", game.title()),
            Self::PassAndPlay(game) => format!("{}, pass and play", game.title()),
            Self::Solo => "Solo colours".to_owned(),
        }
    }

    pub(super) fn key(self, kind: &str) -> String {
        Place::Device(self).key(kind)
    }

    /// Whether this device holds such a game, begun and not over.
    pub fn is_under_way(self) -> bool {
        storage::get(&self.key("under-way")).is_some()
    }
}
