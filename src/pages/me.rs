//! A player's own pages. None takes a player's id: the cookie alone says whose they are.

use super::{
    Before, Lenient,
    document::{Content, Visit},
    or_default, qr_code,
};
use crate::{
    api::forms::Returned,
    game::{Timestamp, record::Verdict},
    protocol::Refusal,
    server::{
        Server, archive,
        calendar::Day,
        players::{MOVE_LIFETIME, parse_move_code},
        puzzles,
    },
    store::{Kind, Played, Rival, SetChallenge},
    ui::{
        self,
        me::{
            self, Overview, data,
            lists::{self, Entry, Section},
            privacy,
        },
    },
};
use axum::{
    Json, Router,
    extract::Path,
    http::{StatusCode, header::CONTENT_DISPOSITION},
    response::{IntoResponse, Response},
    routing::get,
};
use serde::Deserialize;
use std::sync::Arc;

const PER_PAGE: u32 = 20;
/// Of the lists beside the games, on the overview.
const GLIMPSE: u32 = 5;

#[derive(Clone, Copy)]
enum List {
    Games,
    Opponents,
    Challenges,
}

#[derive(Default, Deserialize)]
struct Done {
    done: String,
}

pub fn routes() -> Router<Arc<Server>> {
    let list = |list: List| {
        get(move |before: Lenient<Before>, visit: Visit| async move {
            let section = section(&visit, list, or_default(before), PER_PAGE).await;
            visit.render(section.map(|section| Content::plain(section.title, move || lists::page(&section)))).await
        })
    };
    let form_page = |title, draw: fn(_) -> _| {
        get(move |returned: Lenient<Returned>, visit: Visit| {
            let form = or_default(returned).into_form(None);
            visit.render(Ok(Content::plain(title, move || draw(form.clone()))))
        })
    };
    Router::new()
        .route("/me", get(overview))
        .route("/me/games", list(List::Games))
        .route("/me/opponents", list(List::Opponents))
        .route("/me/challenges", list(List::Challenges))
        .route("/me/export.json", get(export))
        .route("/me/move", form_page("Move to another device", data::moving))
        .route("/me/move/{code}", get(move_code))
        .route("/me/move/{code}/qr.svg", get(move_qr))
        .route("/me/delete", form_page("Delete my data", data::deleting))
        .route("/privacy", get(|visit: Visit| visit.render(Ok(Content::plain("Privacy", privacy::privacy)))))
}

async fn overview(returned: Lenient<Returned>, done: Lenient<Done>, visit: Visit) -> Response {
    let content = async {
        let (store, player) = (&visit.server.store, visit.caller.player);
        let news = match or_default(done).done.as_str() {
            "renamed" => "Your name is saved.",
            "moved" => "This device is now the same player as the other one.",
            "deleted" => "Your data has been deleted.",
            _ => "",
        };
        let mut sections = Vec::from_iter(unfinished(store.open_attempts(player, PER_PAGE).await?));
        for (list, length) in [(List::Games, PER_PAGE), (List::Opponents, GLIMPSE), (List::Challenges, GLIMPSE)] {
            sections.push(section(&visit, list, Before::default(), length).await?);
        }
        let overview = Overview {
            form: visit.form(or_default(returned)).await?,
            news,
            statistics: store.statistics_of(player).await?,
            daily_streak: visit.today().streak(store.daily_run(player).await?),
            sections,
        };
        Ok(Content::plain("My games", move || me::overview(&overview)))
    };
    let content = content.await;
    visit.render(content).await
}

fn unfinished(attempts: Vec<String>) -> Option<Section> {
    let entry = |id: &String| {
        let (kind, detail) = Day::parse(id).map_or((Kind::Challenge, String::new()), |day| (Kind::Daily, day.words()));
        Entry { path: Some(puzzles::path(id)), what: kind.title().to_owned(), detail, badge: ("", "Go on".to_owned()) }
    };
    (!attempts.is_empty()).then(|| Section {
        title: "Unfinished",
        blank: "",
        entries: attempts.iter().map(entry).collect(),
        more: None,
    })
}

async fn section(visit: &Visit, list: List, before: Before, length: u32) -> Result<Section, Refusal> {
    let (store, player, before) = (&visit.server.store, visit.caller.player, before.position());
    let date = |at| visit.zone().day_at(at).words();
    let more = |query: Option<String>, path, words| query.map(|query| (format!("{path}{query}"), words));
    Ok(match list {
        List::Games => {
            let mut games = store.games_of(player, before, length + 1).await?;
            let more = more(Before::cut(&mut games, length, |game| game.position), "/me/games", "Older games");
            let entries = games.into_iter().map(|game| game_entry(date(game.at), game)).collect();
            Section {
                title: "Games",
                blank: "Each online game that you finish will be here, with its replay.",
                entries,
                more,
            }
        }
        List::Opponents => {
            let mut rivals = store.rivals_of(player, before, length + 1).await?;
            let more =
                more(Before::cut(&mut rivals, length, |rival| rival.position), "/me/opponents", "More opponents");
            let entries = rivals.into_iter().map(rival_entry).collect();
            Section { title: "Opponents", blank: "Your record against each opponent will be here.", entries, more }
        }
        List::Challenges => {
            let mut set = store.challenges_of(player, before, length + 1).await?;
            let more = more(
                Before::cut(&mut set, length, |challenge| challenge.position),
                "/me/challenges",
                "Older challenges",
            );
            let entry = |SetChallenge { position, id, finishers }| Entry {
                path: Some(puzzles::path(&id)),
                what: "Your challenge".to_owned(),
                detail: date(Timestamp(position)),
                badge: ("", format!("{finishers} finished")),
            };
            let entries = set.into_iter().map(entry).collect();
            Section { title: "Challenges", blank: "Codes that you set for friends will be here.", entries, more }
        }
    })
}

fn game_entry(date: String, Played { id, kind, verdict, cracked_in, opponent, .. }: Played) -> Entry {
    let against = opponent.map(|name| format!(" against {}", ui::isolate(&name))).unwrap_or_default();
    let detail = if cracked_in == 0 { date } else { format!("{date} · {}", ui::guesses(cracked_in)) };
    let words = match (Kind::RATED.contains(&kind), verdict) {
        (true, _) => ui::verdict_words(verdict),
        (false, Verdict::Won) => "Cracked",
        (false, _) => "Not cracked",
    };
    Entry {
        path: Some(archive::path(&id)),
        what: kind.title().to_owned() + &against,
        detail,
        badge: (verdict.key(), words.to_owned()),
    }
}

fn rival_entry(Rival { name, record: [wins, losses, draws], .. }: Rival) -> Entry {
    let counts = [(wins, "win", "wins"), (losses, "loss", "losses"), (draws, "draw", "draws")];
    let detail = counts.map(|(number, one, many)| ui::count(number as usize, one, many)).join(", ");
    Entry { path: None, what: ui::isolate(&name), detail, badge: ("", format!("{wins} – {losses}")) }
}

async fn export(visit: Visit) -> Response {
    match visit.server.export(visit.caller).await {
        Ok(data) => ([(CONTENT_DISPOSITION, "attachment; filename=\"code-clash.json\"")], Json(data)).into_response(),
        Err(refusal) => visit.render(Err(refusal)).await,
    }
}

/// Like its QR code, it is drawn for any well-formed code, so it tells nobody which ones work.
async fn move_code(Path(code): Path<String>, visit: Visit) -> Response {
    let page = |code: String| {
        Content::plain("Your one-time code", move || data::move_code(&code, MOVE_LIFETIME.as_secs() / 60))
    };
    visit.render(Ok(parse_move_code(&code).map_or(Content::NOT_FOUND, page))).await
}

async fn move_qr(Path(code): Path<String>, visit: Visit) -> Result<Response, StatusCode> {
    let code = parse_move_code(&code).map_err(|_| StatusCode::NOT_FOUND)?;
    qr_code(visit.link(&format!("/me/move?code={code}")).0)
}
