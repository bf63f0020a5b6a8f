use crate::{
    client::Session,
    game::{Action, Phase},
    ui::{
        live,
        parts::{self, face},
    },
};
use leptos::{html::Dialog, prelude::*};

/// The Resign button, there from choosing a code to the last turn. It asks first.
pub fn resign(session: Session) -> AnyView {
    let can_resign =
        move || session.you().is_some() && matches!(session.phase(), Phase::Choosing { .. } | Phase::Playing(_));
    live::when(can_resign, move || button_and_question(session)).into_any()
}

fn button_and_question(session: Session) -> AnyView {
    let dialog = NodeRef::<Dialog>::new();
    let open = move || drop(dialog.get_untracked().map(|dialog| dialog.show_modal()));
    let close = move || dialog.get_untracked().into_iter().for_each(|dialog| dialog.close());
    let confirm = move || {
        close();
        session.act(Action::Resign);
    };
    let cost = move || match session.phase() {
        Phase::Playing(_) => "Your opponent wins, and both codes are shown.".to_owned(),
        _ => "It hasn’t started, so it ends with no result.".to_owned(),
    };
    let answers = vec![
        parts::button("button", face("", "Keep playing"), || false, close),
        parts::button("button danger", face("", "Yes, resign"), || false, confirm),
    ];
    view! {
        {parts::button("tool", face("flag", "Resign"), || false, open)}
        <dialog class="card centred" aria-labelledby="resign-question" node_ref=dialog>
            <h2 id="resign-question">"Resign this game?"</h2>
            {parts::paragraph("lead", cost)}
            {parts::group("pair", answers)}
        </dialog>
    }
    .into_any()
}
