//! Stored text as the values it stands for.

use super::{Holder, PlayerId, Unavailable};
use crate::{game::Game, protocol::RoomCode};

pub(super) fn holder(player: &str, name: String) -> Result<Holder, Unavailable> {
    Ok(Holder { player: PlayerId::from_hex(player)?, name })
}

pub(super) fn room_code(text: String) -> Result<RoomCode, Unavailable> {
    text.try_into().map_err(Unavailable::because)
}

pub(super) fn game(key: &str) -> Result<Game, Unavailable> {
    Game::from_key(key).ok_or_else(|| Unavailable::because(format_args!("unknown game {key}")))
}
