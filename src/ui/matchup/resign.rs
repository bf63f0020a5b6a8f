use crate::{
    client::Session,
    game::{Action, Phase},
    ui::{dialog, live, parts::face},
};
use leptos::prelude::*;

/// The Resign button, there from choosing a code to the last turn. It asks first.
pub fn resign(session: Session) -> AnyView {
    let can_resign =
        move || session.you().is_some() && matches!(session.phase(), Phase::Choosing { .. } | Phase::Playing(_));
    let cost = move || match session.phase() {
        Phase::Playing(_) => "Your opponent wins, and both codes are shown.".to_owned(),
        _ => "It hasn’t started, so it ends with no result.".to_owned(),
    };
    let (answers, act) = (["Keep playing", "Yes, resign"], move || session.act(Action::Resign));
    live::when(can_resign, move || dialog::confirmed(face("flag", "Resign"), "Resign this game?", cost, answers, act))
        .into_any()
}
