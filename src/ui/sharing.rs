//! Passing on a link, with or without a message.

use super::{
    live,
    parts::{self, face},
};
use crate::client::{page, share};
use leptos::{html::Textarea, prelude::*, task::spawn_local};

/// Shows `text` just as it will be copied or shared. `label` names it, and `copy` its button.
pub fn sharing(label: &'static str, copy: &'static str, text: String) -> AnyView {
    let (field, rows) = (NodeRef::<Textarea>::new(), text.lines().count().clamp(2, 10));
    let select = move || _ = field.try_get_untracked().flatten().inspect(|field| field.select());
    let (buttons, notice) = buttons(copy, text.clone(), None, select);
    view! {
        <div class="sharing">
            <textarea readonly aria-label=label rows=rows.to_string() node_ref=field>{text}</textarea>
            {parts::group("buttons", buttons)}
            {notice}
        </div>
    }
    .into_any()
}

/// Copy and Share, and the notice of how copying went. With a `message` to go before it, `text` is a link.
pub fn buttons(
    copy: &'static str,
    text: String,
    message: Option<String>,
    select: impl Fn() + Copy + 'static,
) -> (Vec<AnyView>, AnyView) {
    let (notice, has_sheet, stored) = (RwSignal::new(""), RwSignal::new(false), StoredValue::new((text, message)));
    page::once_hydrated(move || has_sheet.set(share::has_sheet()));
    let press = move || {
        let (text, _) = stored.get_value();
        spawn_local(async move {
            if share::copy(&text).await {
                notice.try_set("Copied.");
            } else {
                select();
                notice.try_set("This page has no clipboard. The text is selected: copy it yourself.");
            }
        });
    };
    let share = move || match stored.get_value() {
        (link, Some(message)) => share::open_sheet(&message, Some(&link)),
        (text, None) => share::open_sheet(&text, None),
    };
    let buttons = vec![
        parts::button("button primary", face("copy", copy), || false, press),
        live::when(move || has_sheet.get(), move || parts::button("button", face("share", "Share"), || false, share))
            .into_any(),
    ];
    (buttons, parts::announcement("alert", "notice", move || notice.get().to_owned()))
}
