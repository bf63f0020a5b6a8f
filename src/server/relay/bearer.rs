use crate::{game::Timestamp, protocol::RoomCode, store::PlayerId};
use std::{
    hash::{BuildHasher, RandomState},
    sync::LazyLock,
};

/// Whom a TURN username was issued to. It reads `expiry:room:player`, as TURN servers expect.
#[derive(Clone, Copy, PartialEq)]
pub struct Bearer {
    pub room: u64,
    pub player: u64,
}

impl Bearer {
    /// A username crosses the network in the clear, so it holds no room code, which would let anyone in.
    pub fn new(room: RoomCode, player: PlayerId) -> Self {
        static KEYED: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        Self { room: KEYED.hash_one(room), player: KEYED.hash_one(player) }
    }

    pub fn username(self, expires: Timestamp) -> String {
        format!("{}:{}:{}", expires.0 / 1_000, self.room, self.player)
    }

    pub(super) fn read(username: &str) -> Option<(Self, Timestamp)> {
        let numbers: Vec<u64> = username.split(':').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let [expires, room, player] = numbers.try_into().ok()?;
        Some((Self { room, player }, Timestamp(i64::try_from(expires).ok()?.checked_mul(1_000)?)))
    }
}
