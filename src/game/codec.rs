//! Events as stored text. This is the one way a live secret leaves memory.

use super::Event;

/// Stored beside each row. A change that old rows would not survive needs a new number.
pub const FORMAT: i64 = 1;

/// Says nothing of the text, which may hold a secret.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("cannot read stored events of format {0}")]
pub struct Unreadable(i64);

pub fn encode(events: &[Event]) -> String {
    serde_json::to_string(events).expect("events are plain data")
}

pub fn decode(format: i64, text: &str) -> Result<Vec<Event>, Unreadable> {
    match format {
        FORMAT => serde_json::from_slice(text.as_bytes()).map_err(|_| Unreadable(format)),
        _ => Err(Unreadable(format)),
    }
}

pub(super) mod secret {
    use crate::game::{Code, secret::Secret};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(secret: &Secret, serializer: S) -> Result<S::Ok, S::Error> {
        secret.reveal().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Secret, D::Error> {
        Code::deserialize(deserializer).map(Secret::hide)
    }
}
