//! The pages of the daily code and of challenges.

use super::{
    Before, Lenient,
    document::{Content, Visit},
    or_default,
};
use crate::{
    api::forms::Returned,
    game::{RoomView, Rules, attempt::BREAKER},
    protocol::{Attempted, Daily, Packed, Page, PuzzlePage, Refusal, Stage, Stance},
    server::{Server, Snapshot, archive, calendar::Day, ids, puzzles},
    store::{Entrant, Puzzle},
    ui,
};
use axum::{
    Router,
    extract::Path,
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use std::sync::Arc;

const ENTRANTS_PER_PAGE: u32 = 50;
const NO_SUCH_CHALLENGE: Content =
    Content::Missing("No such challenge", "Check that the link is whole, or ask for it again.");

pub fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/daily", get(today))
        .route("/daily/{date}", get(one_day))
        .route("/challenge", get(new_challenge))
        .route("/c/{id}", get(challenge))
}

async fn new_challenge(returned: Lenient<Returned>, visit: Visit) -> Response {
    let content = visit.form(or_default(returned)).await.map(|form| Content::Live(Page::NewChallenge(form)));
    visit.render(content).await
}

async fn today(returned: Lenient<Returned>, visit: Visit) -> Response {
    let content = async {
        let (today, store, player) = (visit.today(), &visit.server.store, visit.caller.player);
        // Midnight does not take away the code that they are in the middle of.
        let is_behind = store.attempt(player, &today.to_string()).await?.is_none()
            && store.attempt(player, &today.before().to_string()).await?.is_some_and(|attempt| attempt.game.is_none());
        daily(&visit, if is_behind { today.before() } else { today }, or_default(returned)).await
    };
    let content = content.await;
    visit.render(content).await
}

/// Any other day than today has a page only for those who have attempted it.
async fn one_day(Path(date): Path<String>, returned: Lenient<Returned>, visit: Visit) -> Response {
    let Some(day) = Day::parse(&date) else { return visit.render(Ok(Content::NOT_FOUND)).await };
    let content = match visit.server.store.attempt(visit.caller.player, &date).await {
        Ok(None) if day != visit.today() => return Redirect::to("/daily").into_response(),
        Ok(_) => daily(&visit, day, or_default(returned)).await,
        Err(unavailable) => Err(unavailable.into()),
    };
    visit.render(content).await
}

async fn daily(visit: &Visit, day: Day, returned: Returned) -> Result<Content, Refusal> {
    let (Visit { server, caller, .. }, id) = (visit, day.to_string());
    let par = server.store.puzzle(&id).await?.and_then(|puzzle| puzzle.par);
    let daily = Daily {
        next_at: visit.zone().end_of(day),
        is_current: day.is_current(server.clock.now()),
        streak: visit.today().streak(server.store.daily_run(caller.player).await?),
    };
    let stage = own_stage(visit, &id, par, returned).await?;
    let page = blank_page(visit, id, format!("Daily code, {}", day.words()), day.rules(), stage);
    Ok(shared(PuzzlePage { link: visit.link("/daily").0, daily: Some(daily), ..page }))
}

async fn challenge(
    Path(id): Path<String>,
    returned: Lenient<Returned>,
    before: Lenient<Before>,
    visit: Visit,
) -> Response {
    let content = async {
        let Some(puzzle) = visit.server.store.puzzle(&ids::read(&id)).await? else { return Ok(NO_SUCH_CHALLENGE) };
        let Some(setter) = &puzzle.setter else { return Ok(NO_SUCH_CHALLENGE) };
        let stage = match puzzles::is_setter(&puzzle, visit.caller.player) {
            true => setters_stage(&visit, &puzzle, or_default(before)).await?,
            false => own_stage(&visit, &puzzle.id, None, or_default(returned)).await?,
        };
        let title = format!("{}’s challenge", ui::isolate(&setter.name));
        let page = blank_page(&visit, puzzle.id.clone(), title, puzzles::blank_attempt(&puzzle)?.rules(), stage);
        Ok(shared(PuzzlePage { to_beat: puzzle.par, ..page }))
    };
    let content = content.await;
    visit.render(content).await
}

fn blank_page(visit: &Visit, id: String, title: String, rules: Rules, stage: Stage) -> PuzzlePage {
    let (path, now) = (puzzles::path(&id), visit.server.clock.now());
    PuzzlePage { link: visit.link(&path).0, id, title, path, rules, now, daily: None, to_beat: None, stage }
}

fn shared(page: PuzzlePage) -> Content {
    let dare = page.to_beat.map(|guesses| format!("Can you beat {}? ", ui::guesses(guesses)));
    let description = dare.unwrap_or_default() + &ui::rules_words(page.rules);
    Content::Shared { page: Page::Puzzle(Packed::new(&page)), title: page.title, description }
}

async fn own_stage(visit: &Visit, puzzle: &str, par: Option<u8>, returned: Returned) -> Result<Stage, Refusal> {
    let Visit { server, caller, .. } = visit;
    let Some(attempt) = server.store.attempt(caller.player, puzzle).await? else {
        return Ok(Stage::Door(visit.form(returned).await?));
    };
    let Snapshot { seq, view, .. } = server.look_at_room(*caller, attempt.room, Stance::Prefer(BREAKER)).await?;
    let RoomView::Attempt(view) = view else { return Err(Refusal::Unavailable) };
    Ok(match attempt.game {
        Some(game) => {
            Stage::Finished { view, replay: archive::path(&game), par, tally: server.store.puzzle_tally(puzzle).await? }
        }
        None => Stage::Playing { room: attempt.room, seq, view },
    })
}

async fn setters_stage(visit: &Visit, puzzle: &Puzzle, before: Before) -> Result<Stage, Refusal> {
    let store = &visit.server.store;
    let mut entrants = store.entrants(&puzzle.id, before.position(), ENTRANTS_PER_PAGE + 1).await?;
    let older = Before::cut(&mut entrants, ENTRANTS_PER_PAGE, |entrant| entrant.position);
    let attempted = |Entrant { name, finish, .. }| Attempted {
        name,
        finish: finish.map(|(game, guesses)| (archive::path(&game), guesses)),
    };
    Ok(Stage::Set {
        code: puzzles::blank_attempt(puzzle)?.setters_view(),
        attempts: entrants.into_iter().map(attempted).collect(),
        older,
        tally: store.puzzle_tally(&puzzle.id).await?,
    })
}
