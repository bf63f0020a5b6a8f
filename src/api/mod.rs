//! The server functions, each a thin shell over `server`, and the socket that also carries them.
//!
//! Endpoints are fixed, so that plain forms reach them before the WASM has loaded.

#[cfg(feature = "ssr")]
pub mod archive;
#[cfg(feature = "ssr")]
mod context;
mod encoding;
#[cfg(feature = "ssr")]
pub mod forms;
#[cfg(feature = "ssr")]
pub mod socket;

#[cfg(feature = "ssr")]
pub use context::handle;

use crate::protocol::{Push, Refusal, Request, RoomCode, Seen, Topic};
use encoding::Answer;
use leptos::{
    prelude::*,
    server_fn::codec::{Json, Post},
};

/// Where the forms post. The functions behind these are in `forms` and `archive`, which the browser never needs.
pub mod action {
    pub const PLAY_A_FRIEND: &str = "/api/create_room";
    pub const HOST_A_PARTY: &str = "/api/host_party";
    pub const JOIN: &str = "/api/join_room";
    pub const JOIN_INVITE: &str = "/api/accept_invite";
    pub const JOIN_AS_ANOTHER: &str = "/api/join_as_another";
    pub const QUICK_MATCH: &str = "/api/quick_match";
    pub const SEARCH_AGAIN: &str = "/api/search_again";
    pub const CANCEL_MATCH: &str = "/api/cancel_match";
    pub const ENTER_KEY: &str = "/api/enter";
    pub const CREATE_CHALLENGE: &str = "/api/create_challenge";
    pub const BEGIN_ATTEMPT: &str = "/api/begin_attempt";
    pub const RENAME: &str = "/api/rename";
    pub const BEGIN_MOVE: &str = "/api/begin_move";
    pub const FINISH_MOVE: &str = "/api/finish_move";
    pub const DELETE_ME: &str = "/api/delete_me";
}

pub const PLAY: &str = "/api/play";
pub const SOCKET: &str = "/api/socket";

/// Checks a guess, or does whatever else a player asks of a room. The reply names the request,
/// and holds what has changed since the `seq` that was `seen`.
#[server(endpoint = "play", input = Json, output = Post<Answer>)]
pub async fn play(room: RoomCode, request: Request, seen: Option<u32>) -> Result<Vec<Push>, Refusal> {
    context::to_completion(move |server, caller| async move {
        let (outbox, mut pushes) = crate::server::Outbox::channel();
        server.answer(caller, room, request, crate::server::Reply { outbox: &outbox, seen }).await;
        Ok(crate::server::drain(&mut pushes))
    })
    .await
}

/// Stands in for the socket where a network blocks it.
#[server(endpoint = "poll", input = Json, output = Post<Answer>)]
pub async fn poll(build: String, topic: Topic, seen: Option<Seen>) -> Result<Vec<Push>, Refusal> {
    let (server, caller) = context::current()?;
    server.poll(caller, &build, topic, seen).await
}
