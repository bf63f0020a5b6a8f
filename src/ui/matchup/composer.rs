//! Where a secret or a guess is put together: a hint, the slots, and the keys.

use super::hints;
use crate::{
    client::{Session, chance::BrowserRng},
    game::{Action, Code, Illegal, Play, Typed},
    protocol::Ask,
    ui::{
        compose::{
            self, Draft, Scratch, guessing, keyboard,
            numpad::{numpad, slots},
        },
        parts::{self, face},
    },
};
use leptos::prelude::*;

pub fn for_secret(session: Session) -> AnyView {
    let draft = Draft::new(session.line, session.rules());
    let lock_in = move || draft.take().into_iter().for_each(|code| session.act(Action::LockIn(Typed(code.into()))));
    let random = move || draft.start_from(session.rules().random(&mut BrowserRng));
    keyboard::listen(draft, lock_in);
    draft.take_back_refused(|ask| match ask {
        Ask::Play(_, Play { action: Action::LockIn(typed), .. }) => Some(&typed.0),
        _ => None,
    });

    let submit = parts::button("key submit", face("", "Lock in"), move || draft.code().is_none(), lock_in);
    let tool = parts::button("tool", face("dice", "Random code"), || false, random);
    parts::group(
        "console",
        vec![
            compose::hint(session.line, || "Your opponent won’t see it until the game ends.".to_owned()),
            parts::group("compose", vec![slots(draft, "Your code"), tool]),
            numpad(draft, None, submit),
        ],
    )
}

pub fn for_guesses(session: Session, scratch @ Scratch { draft, .. }: Scratch, aid: AnyView) -> AnyView {
    let may_guess = move || session.is_your_turn() && guess_on_its_way(session).is_none();
    let guess = move || match untrack(|| (may_guess(), draft.code())) {
        (true, _) => draft.take().into_iter().for_each(|code| session.act(Action::Guess(Typed(code.into())))),
        (false, Some(_)) => session.line.refuse(Illegal::NotYourTurn),
        (false, None) => {}
    };
    let advice = move || hints::for_guess(session, draft.code());
    let field = vec![aid, slots(draft, "Your next guess")].into_any();
    guessing::console((session.line, scratch), advice, (field, numpad), move || !may_guess(), guess)
}

/// The guess that has been sent but is not yet on the board.
pub fn guess_on_its_way(session: Session) -> Option<Code> {
    let turn = session.phase().turn()?.number;
    let is_current = |play: &Play| play.turn == turn && play.game == session.view.read().game;
    session.line.pending.read().iter().find_map(|request| match &request.ask {
        Ask::Play(_, play) if is_current(play) => session.rules().parse(guessing::guessed(&request.ask)?).ok(),
        _ => None,
    })
}
