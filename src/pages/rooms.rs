//! A room, for its players and its spectators.

use super::{Content, Lenient, Visit, or_default, qr_code};
use crate::{
    api::forms::Returned,
    game::{RoomView, Seat},
    protocol::{Invite, Page, Refusal, RoomPage, Stance},
    server::{Server, Snapshot, room_codes},
};
use axum::{Router, extract::Path, http::StatusCode, response::Response, routing::get};
use serde::Deserialize;
use std::sync::Arc;

#[derive(Default, Deserialize)]
struct Tab {
    seat: u16,
}

pub fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/r/{code}", get(room))
        .route("/r/{code}/", get(room))
        .route("/r/{code}/watch", get(watch))
        .route("/r/{code}/qr.svg", get(room_qr))
}

async fn room(Path(code): Path<String>, tab: Lenient<Tab>, returned: Lenient<Returned>, visit: Visit) -> Response {
    let content = room_page(&visit, &code, Stance::Prefer(Seat(or_default(tab).seat)), or_default(returned)).await;
    visit.render(content).await
}

async fn watch(Path(code): Path<String>, visit: Visit) -> Response {
    let content = room_page(&visit, &code, Stance::Watch, Returned::default()).await;
    visit.render(content).await
}

async fn room_page(visit: &Visit, code: &str, stance: Stance, returned: Returned) -> Result<Content, Refusal> {
    let Visit { server, caller, .. } = visit;
    let code = room_codes::parse(code)?;
    let Snapshot { seq, now, view, people } = server.look_at_room(*caller, code, stance).await?;
    if matches!(view, RoomView::Attempt(_)) {
        return Err(Refusal::NoSuchRoom);
    }
    let form = visit.form(returned).await?;
    let (link, reach) = visit.link(&code.path(Seat::HOST));
    let invite = Invite { code, link, reach };
    Ok(Content::Live(Page::Room(Box::new(RoomPage {
        invite,
        stance,
        form,
        seq,
        now,
        view,
        people,
        has_voice: !server.options.voice.no_voice,
    }))))
}

/// Drawn for any well-formed code, so it tells nobody which rooms exist.
async fn room_qr(Path(code): Path<String>, visit: Visit) -> Result<Response, StatusCode> {
    let code = room_codes::parse(&code).map_err(|_| StatusCode::NOT_FOUND)?;
    qr_code(visit.link(&code.path(Seat::HOST)).0)
}
