use crate::{game::Timestamp, protocol::RoomCode, store::PlayerId};
use sha2::{Digest, Sha256};

/// A number that stands for `data`, and says nothing of it to anyone without the key.
pub fn disguise(key: &str, data: &[u8]) -> u64 {
    let hash = Sha256::new_with_prefix(key).chain_update(data).finalize();
    u64::from_be_bytes(std::array::from_fn(|index| hash[index]))
}

/// Whom a TURN username was issued to. It reads `expiry:room:player`, as TURN servers expect.
#[derive(Clone, Copy, PartialEq)]
pub struct Bearer {
    pub room: u64,
    pub player: u64,
}

impl Bearer {
    /// A username crosses the network in the clear, so it holds no room code, which would let anyone in.
    pub fn new(key: &str, room: RoomCode, player: PlayerId) -> Self {
        Self { room: disguise(key, room.as_str().as_bytes()), player: disguise(key, &player.0) }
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
