//! The addresses people open. Each gathers what its page shows and renders it; none changes anything.

mod document;
mod install;
mod theme;

use crate::{
    api::forms::Returned,
    client::local::Mode,
    game::{Game, Seat},
    protocol::{Invite, Page, Refusal, RoomPage, Stance},
    server::{Server, Snapshot, room_codes},
};
use axum::{
    Router,
    extract::{Path, Query, rejection::QueryRejection},
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use document::{Content, Visit};
use fast_qr::{
    ECL, QRBuilder,
    convert::{Builder, svg::SvgBuilder},
};
use serde::Deserialize;
use std::sync::Arc;

/// Links get mangled on their way, so a query that makes no sense counts as none.
type Lenient<T> = Result<Query<T>, QueryRejection>;

fn or_default<T: Default>(query: Lenient<T>) -> T {
    query.map(|Query(query)| query).unwrap_or_default()
}

#[derive(Default, Deserialize)]
struct Tab {
    seat: u16,
}

pub fn routes() -> Router<Arc<Server>> {
    let same_for_all = |page: Page| get(|visit: Visit| visit.render(Ok(Content::Live(page))));
    let local = [Mode::Computer(Game::default()), Mode::PassAndPlay(Game::default()), Mode::Solo];
    local
        .into_iter()
        .fold(install::routes(), |router, mode| router.route(mode.route(), same_for_all(Page::Local)))
        .route("/offline", same_for_all(Page::Offline))
        .route("/offline/menu", same_for_all(Page::OfflineMenu))
        .route("/", get(menu))
        .route("/lobby", get(lobby))
        .route("/how-to-play", get(|visit: Visit| visit.render(Ok(Content::Help))))
        .route("/r/{code}", get(room))
        .route("/r/{code}/", get(room))
        .route("/r/{code}/watch", get(watch))
        .route("/r/{code}/qr.svg", get(qr_code))
        .route("/healthz", get("ok"))
        .fallback(|visit: Visit| visit.render(Ok(Content::NotFound)))
}

async fn menu(returned: Lenient<Returned>, visit: Visit) -> Response {
    let Visit { server, caller, .. } = &visit;
    let content = async {
        let form = or_default(returned).into_form(server.store.remembered_name(caller.player).await?);
        let games = server.store.unfinished_games(caller.player).await?;
        Ok(Content::Live(Page::Menu { form, lobby: server.look_at_lobby(*caller, None), games }))
    };
    let content = content.await;
    visit.render(content).await
}

async fn lobby(visit: Visit) -> Response {
    let Visit { server, caller, .. } = &visit;
    let content = match server.store.ticket(caller.player).await {
        Ok(Some(ticket)) => match ticket.matched {
            Some(code) => return Redirect::to(&code.path(Seat::HOST)).into_response(),
            None => {
                let lobby = server.look_at_lobby(*caller, Some(ticket));
                Ok(Content::Live(Page::Queue { game: ticket.game, lobby, now: server.clock.now() }))
            }
        },
        Ok(None) => return Redirect::to("/").into_response(),
        Err(unavailable) => Err(unavailable.into()),
    };
    visit.render(content).await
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
    let form = returned.into_form(server.store.remembered_name(caller.player).await?);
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
async fn qr_code(Path(code): Path<String>, visit: Visit) -> Result<Response, StatusCode> {
    let code = room_codes::parse(&code).map_err(|_| StatusCode::NOT_FOUND)?;
    let qr = QRBuilder::new(visit.link(&code.path(Seat::HOST)).0).ecl(ECL::M).build();
    let svg = SvgBuilder::default().margin(4).to_str(&qr.map_err(|_| StatusCode::URI_TOO_LONG)?);
    Ok(([(CONTENT_TYPE, "image/svg+xml")], svg).into_response())
}
