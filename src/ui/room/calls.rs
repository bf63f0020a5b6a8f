//! Reaching a player who is not looking at the board: the tab's title, a chime, a screen reader.

use super::{hints, name, result, who};
use crate::{
    client::{
        Session, page,
        sound::{self, Chime},
        storage,
    },
    game::{Phase, Row},
    ui::{self, live, parts, tiles},
};
use leptos::prelude::*;

const MUTED_KEY: &str = "codeclash:muted";

/// Sets the calls going, and gives the button that mutes the chimes.
pub fn calls(session: Session) -> AnyView {
    let muted = RwSignal::new(false);
    page::once_hydrated(move || {
        muted.set(storage::get(MUTED_KEY).is_some());
        sound::unlock_on_touch();
    });
    page::effect(move || {
        if session.you().is_some() {
            let mark = if matches!(occasion(session), Some((Chime::Call, ..))) { "● " } else { "" };
            document().set_title(&ui::tab_title(&format!("{mark}{}", hints::status(session))));
        }
    });
    let mut last = untrack(|| occasion(session));
    page::effect(move || {
        let now = occasion(session);
        let is_new = std::mem::replace(&mut last, now) != now;
        if let Some((chime, ..)) = now.filter(|_| is_new && !muted.get_untracked()) {
            sound::play(chime);
        }
    });

    let toggle = move |_| {
        muted.set(!muted.get_untracked());
        storage::set(MUTED_KEY, muted.get_untracked().then_some("yes"));
    };
    view! {
        <button type="button" class="tool" aria-label="Sound" aria-pressed=live::state(move || !muted.get()) disabled=live::until_hydrated() on:click=toggle>
            {live::part(move || parts::icon(if muted.get() { "muted" } else { "sound" }))}
        </button>
        <p class="spoken" aria-live="polite">{live::text(move || latest_news(session))}</p>
    }
    .into_any()
}

/// What there is to chime about, with the game and turn, so that each occasion chimes once.
fn occasion(session: Session) -> Option<(Chime, u32, u16)> {
    let (you, game) = (session.you()?, session.view.read().game);
    match session.phase() {
        Phase::Choosing { ready, .. } if !ready[you.index()] => Some((Chime::Call, game, 0)),
        Phase::Playing(turn) if turn.seat == you => Some((Chime::Call, game, turn.number)),
        Phase::Over { .. } if result::you_won(session) => Some((Chime::Won, game, 0)),
        Phase::Over { .. } => Some((Chime::Ended, game, 0)),
        _ => None,
    }
}

fn latest_news(session: Session) -> String {
    let latest = session.view.read().rows.last().copied();
    match (latest, session.you(), session.phase()) {
        (Some(Row { seat, guess, feedback }), ..) => {
            format!("{} guessed {}", who(session, seat), tiles::row_words(guess, feedback))
        }
        (None, Some(you), Phase::Choosing { .. }) => format!("A new game against {}", name(session, you.opponent())),
        _ => String::new(),
    }
}
