//! The server functions behind plain forms. Each answers with a redirect: onward, or back to the
//! form with the refusal and everything that was typed.

use super::context::{current, to_completion};
use crate::{
    game::{Game, Illegal, Seat},
    protocol::{Form, Refusal, RoomCode},
    server::room_codes,
};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

/// A refused form, as the query of the page it goes back to.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Returned {
    /// A [`Refusal`] as JSON rather than its words, so that a link cannot put words in our mouth.
    refused: String,
    name: Option<String>,
    game: Game,
    code: String,
}

impl Returned {
    /// The name that was typed, or else `remembered`.
    pub fn into_form(self, remembered: Option<String>) -> Form {
        let (name, refusal) = (self.name.or(remembered).unwrap_or_default(), serde_json::from_str(&self.refused).ok());
        Form { name, game: self.game, code: self.code, refusal }
    }

    pub(super) fn with_code(self, code: &str) -> Self {
        Self { code: code.to_owned(), ..self }
    }

    pub(super) fn typed(name: &str, game: Game, code: &str) -> Self {
        Self { refused: String::new(), name: Some(name.to_owned()), game, code: code.to_owned() }
    }

    pub(super) fn go(self, onward: Result<String, Refusal>, back: &str) -> Result<(), Refusal> {
        leptos_axum::redirect(&onward.unwrap_or_else(|refusal| {
            let refused = serde_json::to_string(&refusal).unwrap_or_default();
            format!("{back}?{}", serde_urlencoded::to_string(Self { refused, ..self }).unwrap_or_default())
        }));
        Ok(())
    }
}

fn room_path(code: RoomCode) -> String {
    code.path(Seat::HOST)
}

#[server(endpoint = "create_room")]
pub async fn create_room(#[server(default)] name: String, #[server(default)] game: Game) -> Result<(), Refusal> {
    let typed = Returned::typed(&name, game, "");
    let created = to_completion(|server, caller| async move { server.create_room(caller, &name, game).await });
    typed.go(created.await.map(room_path), "/")
}

#[server(endpoint = "host_party")]
pub async fn host_party(#[server(default)] name: String, #[server(default)] game: Game) -> Result<(), Refusal> {
    let typed = Returned::typed(&name, game, "");
    let created = to_completion(|server, caller| async move { server.host_party(caller, &name).await });
    typed.go(created.await.map(room_path), "/")
}

/// Join, on the menu.
#[server(endpoint = "join_room")]
pub async fn join_room(
    #[server(default)] name: String,
    #[server(default)] game: Game,
    #[server(default)] code: String,
) -> Result<(), Refusal> {
    let typed = Returned::typed(&name, game, &code);
    let code = room_codes::parse(&code);
    let onward = async { take_seat(code?, name).await }.await;
    // A full party's own page says so, and offers to watch.
    let is_full = onward == Err(Illegal::PartyFull.into());
    typed.go(onward, &code.ok().filter(|_| is_full).map_or("/".to_owned(), room_path))
}

/// Join, on the page of an invite link.
#[server(endpoint = "accept_invite")]
pub async fn accept_invite(#[server(default)] name: String, code: RoomCode) -> Result<(), Refusal> {
    Returned::typed(&name, Game::default(), "").go(take_seat(code, name).await, &room_path(code))
}

async fn take_seat(code: RoomCode, name: String) -> Result<String, Refusal> {
    match to_completion(|server, caller| async move { server.join_room(caller, code, &name).await }).await {
        // A full room's own page says so, and offers to watch or to ask for a seat back.
        Ok(()) | Err(Refusal::Illegal(Illegal::Full)) => Ok(room_path(code)),
        Err(refusal) => Err(refusal),
    }
}

#[server(endpoint = "join_as_another")]
pub async fn join_as_another(code: RoomCode) -> Result<(), Refusal> {
    let joined = to_completion(|server, caller| async move { server.join_as_another(caller, code).await });
    Returned::default().go(joined.await.map(|seat| code.path(seat)), &room_path(code))
}

#[server(endpoint = "quick_match")]
pub async fn quick_match(#[server(default)] name: String, #[server(default)] game: Game) -> Result<(), Refusal> {
    let typed = Returned::typed(&name, game, "");
    let queued = to_completion(|server, caller| async move { server.join_queue(caller, &name, game).await });
    typed.go(queued.await.map(|()| "/lobby".to_owned()), "/")
}

/// Quick match from a screen with no name field, under the remembered name.
#[server(endpoint = "search_again")]
pub async fn search_again(game: Game) -> Result<(), Refusal> {
    let name = to_completion(|server, caller| async move { Ok(server.store.remembered_name(caller.player).await?) });
    match name.await {
        Ok(name) => quick_match(name.unwrap_or_default(), game).await,
        Err(refusal) => Returned::default().go(Err(refusal), "/"),
    }
}

#[server(endpoint = "cancel_match")]
pub async fn cancel_match() -> Result<(), Refusal> {
    let left = to_completion(|server, caller| async move { server.leave_queue(caller).await });
    Returned::default().go(left.await.map(|matched| matched.map_or("/".to_owned(), room_path)), "/")
}

/// Enter, in either field of the menu: joins if there is a room code, and else starts a game in the first way that the menu offers.
#[server(endpoint = "enter")]
pub async fn enter(
    #[server(default)] name: String,
    #[server(default)] game: Game,
    #[server(default)] code: String,
) -> Result<(), Refusal> {
    match (code.trim(), current()?.0.options.no_quick_match) {
        ("", false) => quick_match(name, game).await,
        ("", true) => create_room(name, game).await,
        _ => join_room(name, game, code).await,
    }
}
