//! Where a secret or a guess is put together: a hint, the slots, and the keys.

use super::{draft::Draft, hints, numpad, scratch::Scratch};
use crate::{
    client::{Session, chance::BrowserRng, page},
    game::{Action, Code, Illegal, Play, Typed},
    protocol::Ask,
    ui::{
        live,
        parts::{self, face},
        tiles,
    },
};
use leptos::prelude::*;

pub fn for_secret(session: Session) -> AnyView {
    let draft = Draft::new(session);
    let lock_in = move || draft.take().into_iter().for_each(|code| session.act(Action::LockIn(Typed(code.into()))));
    let random = move || draft.start_from(session.rules().random(&mut BrowserRng));
    numpad::listen_to_keyboard(draft, lock_in);
    take_back_refused(session, draft, |action| if let Action::LockIn(typed) = action { Some(typed) } else { None });

    let submit = parts::button("key submit", face("", "Lock in"), move || !draft.is_complete(), lock_in);
    let tool = parts::button("tool", face("dice", "Random code"), || false, random);
    parts::group(
        "console",
        vec![
            hint(session, || "Your opponent won’t see it until the game ends.".to_owned()),
            parts::group("compose", vec![slots(session, draft, "Your code"), tool]),
            numpad::numpad(draft, None, submit),
        ],
    )
}

pub fn for_guesses(session: Session, Scratch { draft, notes }: Scratch) -> AnyView {
    let may_guess = move || session.is_your_turn() && guess_on_its_way(session).is_none();
    let guess = move || match untrack(|| (may_guess(), draft.is_complete())) {
        (true, _) => draft.take().into_iter().for_each(|code| session.act(Action::Guess(Typed(code.into())))),
        (false, true) => draft.refuse(Illegal::NotYourTurn),
        (false, false) => {}
    };
    numpad::listen_to_keyboard(draft, guess);
    take_back_refused(session, draft, guessed);

    let noting = RwSignal::new(false);
    let submit = parts::button("key submit", face("", "Guess"), move || !(may_guess() && draft.is_complete()), guess);
    let toggle = view! {
        <button type="button" class="tool notes-toggle" aria-pressed=live::state(move || noting.get()) disabled=live::until_hydrated()
            on:click=move |_| noting.set(!noting.get_untracked())>{face("notes", "Notes")}</button>
    };
    parts::group(
        "console",
        vec![
            hint(session, move || hints::for_guess(session, draft.code())),
            parts::group("compose", vec![slots(session, draft, "Your next guess"), toggle.into_any()]),
            parts::group("pads", vec![numpad::numpad(draft, Some(notes), submit), notes.grid()]),
        ],
    )
}

/// The guess that has been sent but is not yet on the board.
pub fn guess_on_its_way(session: Session) -> Option<Code> {
    let turn = session.phase().turn()?.number;
    let is_current = |play: &Play| play.turn == turn && play.game == session.view.read().game;
    session.pending.read().iter().find_map(|request| match &request.ask {
        Ask::Play(_, play) if is_current(play) => session.rules().parse(&guessed(&play.action)?.0).ok(),
        _ => None,
    })
}

fn guessed(action: &Action) -> Option<&Typed> {
    if let Action::Guess(typed) = action { Some(typed) } else { None }
}

/// A refused code goes back into the slots, so that nothing typed is lost.
fn take_back_refused(session: Session, draft: Draft, code_of: fn(&Action) -> Option<&Typed>) {
    page::effect(move || {
        if let Some((_, Some(Ask::Play(_, play)))) = &*session.refused.read()
            && let Some(Ok(code)) = code_of(&play.action).map(|typed| session.rules().parse(&typed.0))
        {
            draft.put_back(code);
        }
    });
}

/// A refusal, while there is one, covers the advice.
fn hint(session: Session, advice: impl Fn() -> String + Send + 'static) -> AnyView {
    let advice = view! { <p aria-live="polite">{live::text(advice)}</p> }.into_any();
    parts::group("hint", vec![super::refusal(session), advice])
}

fn slots(session: Session, draft: Draft, label: &'static str) -> AnyView {
    page::catch_focus(".slots");
    let filled = live::part(move || {
        let typed = draft.code().to_string();
        let slot = |place| match typed.chars().nth(place) {
            Some(digit) => ("slot filled", digit),
            None if place == typed.len() => ("slot next", ' '),
            None => ("slot", ' '),
        };
        let words = if typed.is_empty() { "empty".to_owned() } else { tiles::spell(&typed) };
        tiles::described("", words, vec![tiles::tiles((0..session.rules().length()).map(slot).collect())])
    });
    view! { <div class="slots" role="group" aria-label=label aria-live="polite" tabindex="-1">{filled}</div> }
        .into_any()
}
