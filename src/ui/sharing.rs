//! Passing on a link, with or without a message.

use super::{
    live,
    parts::{self, face},
};
use crate::client::{page, share};
use leptos::{html::Textarea, prelude::*, task::spawn_local};

/// Shows `text` just as it will be copied or shared. `label` names it, and `copy` its button.
pub fn sharing(label: &'static str, copy: &'static str, text: String) -> AnyView {
    let (field, notice, has_sheet) = (NodeRef::<Textarea>::new(), RwSignal::new(""), RwSignal::new(false));
    page::once_hydrated(move || has_sheet.set(share::has_sheet()));
    let (rows, stored) = (text.lines().count().clamp(2, 10), StoredValue::new(text.clone()));
    let press = move || {
        spawn_local(async move {
            let copied = share::copy(&stored.get_value()).await;
            field.get_untracked().filter(|_| !copied).inspect(|field| field.select());
            notice.set(if copied {
                "Copied."
            } else {
                "This page has no clipboard. The text is selected: copy it yourself."
            });
        });
    };
    let share = move || {
        parts::button("button", face("share", "Share"), || false, move || share::open_sheet(&stored.get_value(), None))
    };
    let buttons = vec![
        parts::button("button primary", face("copy", copy), || false, press),
        live::when(move || has_sheet.get(), share).into_any(),
    ];
    view! {
        <div class="sharing">
            <textarea readonly aria-label=label rows=rows.to_string() node_ref=field>{text}</textarea>
            {parts::group("buttons", buttons)}
            {parts::announcement("alert", "notice", move || notice.get().to_owned())}
        </div>
    }
    .into_any()
}
