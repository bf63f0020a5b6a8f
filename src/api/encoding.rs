//! How server functions answer: JSON, read as all other JSON is.

use crate::protocol::{Refusal, json};
use leptos::server_fn::{
    Bytes, ContentType, Decodes, Encodes, Format, FormatType,
    error::{FromServerFnError, ServerFnErrorErr},
};
use serde::{Serialize, de::DeserializeOwned};

pub struct Answer;

impl ContentType for Answer {
    const CONTENT_TYPE: &'static str = "application/json";
}

impl FormatType for Answer {
    const FORMAT_TYPE: Format = Format::Text;
}

impl<T: Serialize> Encodes<T> for Answer {
    type Error = serde_json::Error;

    fn encode(output: &T) -> Result<Bytes, Self::Error> {
        serde_json::to_vec(output).map(Bytes::from)
    }
}

impl<T: DeserializeOwned> Decodes<T> for Answer {
    type Error = &'static str;

    fn decode(bytes: Bytes) -> Result<T, Self::Error> {
        str::from_utf8(&bytes).ok().and_then(json::read).ok_or("unreadable")
    }
}

/// The details are dropped, since they can quote a message that held a secret.
impl FromServerFnError for Refusal {
    type Encoder = Answer;

    fn from_server_fn_error(error: ServerFnErrorErr) -> Self {
        // In the browser, these errors mean that the network or a proxy answered instead of the server.
        let unreadable = matches!(
            error,
            ServerFnErrorErr::Args(_) | ServerFnErrorErr::MissingArg(_) | ServerFnErrorErr::Deserialization(_)
        );
        if unreadable && cfg!(feature = "ssr") { Self::Malformed } else { Self::Unavailable }
    }
}
