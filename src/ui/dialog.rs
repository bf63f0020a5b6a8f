use super::{
    live,
    parts::{self, face},
};
use leptos::{html, prelude::*};

/// How the game behind a dialog stands. A modal dialog silences the page's own announcements, so it repeats this one.
#[derive(Clone, Copy, Default)]
pub struct Behind(pub RwSignal<String>);

/// Closes the dialog that it was given by.
#[derive(Clone, Copy)]
pub struct Closer(NodeRef<html::Dialog>);

impl Closer {
    pub fn close(self) {
        self.0.get_untracked().inspect(|dialog| dialog.close());
    }

    pub fn button(self, words: &'static str) -> AnyView {
        parts::button("button", face("", words), || false, move || self.close())
    }
}

/// A button that opens a modal dialog. Its body is drawn afresh each time, and never on the server.
pub fn opener(
    class: &'static str,
    face: AnyView,
    title: &'static str,
    body: Box<dyn Fn(Closer) -> Vec<AnyView> + Send>,
) -> AnyView {
    let (dialog, is_open) = (NodeRef::<html::Dialog>::new(), RwSignal::new(false));
    let open = move || {
        is_open.set(true);
        dialog.get_untracked().map(|dialog| dialog.show_modal());
    };
    // The event comes a frame late, by when the dialog may be open again.
    let closed = move |_| _ = is_open.try_set(dialog.try_get_untracked().flatten().is_some_and(|dialog| dialog.open()));
    let Behind(status) = expect_context();
    let draw = move || {
        let mut children = body(Closer(dialog));
        children.push(parts::announcement("log", "spoken", move || status.get()));
        children.into_any()
    };
    let body = live::when(move || is_open.get(), draw);
    view! {
        {parts::button(class, face, || false, open)}
        <dialog class="card" aria-label=title node_ref=dialog on:close=closed>
            <h2 tabindex="-1">{title}</h2>
            {body}
        </dialog>
    }
    .into_any()
}

/// A tool that asks before it acts. `answers` are no and yes.
pub fn confirmed(
    tool: AnyView,
    question: &'static str,
    cost: impl Fn() -> String + Copy + Send + 'static,
    answers: [&'static str; 2],
    act: impl Fn() + Copy + Send + 'static,
) -> AnyView {
    let body = move |closer: Closer| {
        let confirm = move || {
            closer.close();
            act();
        };
        let yes = parts::button("button danger", face("", answers[1]), || false, confirm);
        vec![parts::paragraph("lead", cost), parts::group("pair", vec![closer.button(answers[0]), yes])]
    };
    opener("tool", tool, question, Box::new(body))
}
