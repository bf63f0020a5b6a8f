//! The pages of finished games.

use super::{
    Lenient,
    document::{Content, Visit},
    or_default,
};
use crate::{
    game::{
        Seat,
        record::{Format, Verdict},
    },
    protocol::{Packed, Page, Refusal, ReplayPage},
    server::{
        Server,
        archive::{self, Replay},
        calendar::Day,
        ids,
        puzzles::{self, Sight},
        room_codes,
    },
    ui,
};
use axum::{
    Router,
    extract::Path,
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use serde::Deserialize;
use std::sync::Arc;

const NO_SUCH_GAME: Content =
    Content::Missing("No such game", "Check that the link is whole. A game gets its replay only once it is over.");

#[derive(Default, Deserialize)]
struct Position {
    step: Option<usize>,
}

pub fn routes() -> Router<Arc<Server>> {
    Router::new().route("/g/{id}", get(replay)).route("/r/{code}/games/{number}", get(own_game))
}

/// A room's code can be guessed, so this leads only its players on.
async fn own_game(Path((code, number)): Path<(String, String)>, visit: Visit) -> Response {
    let id = match room_codes::parse(&code).ok().zip(number.parse().ok()) {
        Some((room, number)) => visit.server.store.game_in_room(visit.caller.player, room, number).await,
        None => Ok(None),
    };
    match id {
        Ok(Some(id)) => Redirect::to(&archive::path(&id)).into_response(),
        other => visit.render(other.map(|_| NO_SUCH_GAME).map_err(Refusal::from)).await,
    }
}

async fn replay(Path(id): Path<String>, position: Lenient<Position>, visit: Visit) -> Response {
    let id = ids::read(&id);
    let content = |replay: Replay| {
        let (title, story) = headline(&replay);
        let summary = format!("{story} {}.", visit.zone().day_at(replay.at).words());
        let puzzle = replay.format.puzzle();
        let page = ReplayPage {
            title: title.clone(),
            summary: summary.clone(),
            link: visit.link(&archive::path(&id)).0,
            rules: replay.rules,
            viewer_played: replay
                .breakers
                .iter()
                .any(|(seat, own)| Some(*seat) == replay.own_seat && own.verdict != Verdict::Hosted),
            sealed_by: puzzle.filter(|_| replay.sight == Sight::Ahead).map(puzzles::path),
            is_current_daily: puzzle.and_then(Day::parse).is_some_and(|day| day.is_current(visit.server.clock.now())),
            breakers: replay
                .breakers
                .into_iter()
                .map(|(_, breaker)| breaker)
                .filter(|breaker| breaker.verdict != Verdict::Hosted)
                .collect(),
            step: or_default(position).step,
        };
        Content::Shared { page: Page::Replay(Packed::new(&page)), title, description: summary }
    };
    let content =
        visit.server.replay(visit.caller.player, &id).await.map(|replay| replay.map_or(NO_SUCH_GAME, content));
    visit.render(content).await
}

/// A title and a sentence. Neither holds a code, since chat apps show them to everyone.
fn headline(Replay { format, names, breakers, .. }: &Replay) -> (String, String) {
    let name = |seat: Seat| ui::isolate(&names[seat.index()]);
    let made =
        |seat: Seat| breakers.iter().find(|(own, _)| *own == seat).map_or(0, |(_, breaker)| breaker.guesses.len());
    let with = |verdict: Verdict| {
        breakers.iter().filter(move |(_, breaker)| breaker.verdict == verdict).map(|(seat, _)| name(*seat))
    };
    match format {
        Format::Matchup(game, outcome) => {
            let title = match outcome.winner() {
                Some(winner) => format!("{} beat {} at {}", name(winner), name(winner.opponent()), game.title()),
                None => format!("{} against {} at {}", name(Seat::HOST), name(Seat::GUEST), game.title()),
            };
            (title, ui::reason(*outcome, &name, &made))
        }
        Format::Party { round, .. } => {
            let host =
                breakers.iter().filter(|(_, lane)| lane.verdict == Verdict::Hosted).map(|(seat, _)| seat.0).min();
            let host = host.map_or("Party".to_owned(), |seat| format!("{}’s party", name(Seat(seat))));
            let winners = Vec::from_iter(with(Verdict::Won));
            let story = if winners.is_empty() {
                "Nobody won a title.".to_owned()
            } else {
                format!("Won by {}.", winners.join(", "))
            };
            (format!("{host}, round {round}"), story)
        }
        Format::Attempt { .. } => {
            let (kind, guesses) = (archive::kind(format).title(), ui::guesses(made(Seat::HOST)));
            let story = if with(Verdict::Won).next().is_some() { "Cracked in" } else { "Not cracked, after" };
            (format!("{kind}: {}’s attempt", name(Seat::HOST)), format!("{story} {guesses}."))
        }
    }
}
