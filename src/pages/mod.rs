//! The addresses people open. Each gathers what its page shows and renders it; none changes anything.

mod document;
mod install;
mod me;
mod puzzles;
mod replays;
mod rooms;
mod theme;

use crate::{
    api::forms::Returned,
    client::local::Mode,
    game::{Game, Seat},
    protocol::Page,
    server::Server,
    ui,
};
use axum::{
    Router,
    extract::{Query, State, rejection::QueryRejection},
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

/// Where a page of a list begins.
#[derive(Default, Deserialize)]
struct Before {
    before: Option<i64>,
}

impl Before {
    fn position(&self) -> i64 {
        self.before.unwrap_or(i64::MAX)
    }

    /// Cuts `items` to a page, and gives the query for the next if there were more.
    fn cut<T>(items: &mut Vec<T>, length: u32, position: fn(&T) -> i64) -> Option<String> {
        let has_more = items.len() > length as usize;
        items.truncate(length as usize);
        items.last().filter(|_| has_more).map(|last| format!("?before={}", position(last)))
    }
}

pub fn routes() -> Router<Arc<Server>> {
    let same_for_all = |page: Page| get(|visit: Visit| visit.render(Ok(Content::Live(page))));
    install::routes()
        .route(Mode::Computer(Game::default()).route(), same_for_all(Page::Local))
        .route(Mode::PassAndPlay(Game::default()).route(), same_for_all(Page::Local))
        .route(Mode::Solo.route(), same_for_all(Page::Solo))
        .merge(me::routes())
        .merge(puzzles::routes())
        .merge(replays::routes())
        .merge(rooms::routes())
        .route("/offline", same_for_all(Page::Offline))
        .route("/offline/menu", same_for_all(Page::OfflineMenu))
        .route("/", get(menu))
        .route("/lobby", get(lobby))
        .route("/how-to-play", get(|visit: Visit| visit.render(Ok(Content::plain("How to play", ui::help::help)))))
        .route("/healthz", get(health))
        // Only GET: another site's POST comes without the cookie, and a page would then replace it.
        .fallback(get(|visit: Visit| visit.render(Ok(Content::NOT_FOUND))))
}

async fn health(State(server): State<Arc<Server>>) -> (StatusCode, &'static str) {
    match server.is_healthy().await {
        true => (StatusCode::OK, "ok"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "the database cannot be read or written"),
    }
}

async fn menu(returned: Lenient<Returned>, visit: Visit) -> Response {
    let Visit { server, caller, .. } = &visit;
    let content = async {
        let form = visit.form(or_default(returned)).await?;
        let games = server.store.unfinished_games(caller.player).await?;
        let (lobby, has_quick_match) = (server.look_at_lobby(*caller, None), !server.options.no_quick_match);
        Ok(Content::Live(Page::Menu { form, lobby, games, has_quick_match }))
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

fn qr_code(link: String) -> Result<Response, StatusCode> {
    let qr = QRBuilder::new(link).ecl(ECL::M).build();
    let svg = SvgBuilder::default().margin(4).to_str(&qr.map_err(|_| StatusCode::URI_TOO_LONG)?);
    Ok(([(CONTENT_TYPE, "image/svg+xml")], svg).into_response())
}
