//! The creator's screen while the other seat is empty.

use super::settings;
use crate::{
    api::action,
    client::{Session, page, share},
    game::Action,
    protocol::RoomCode,
    ui::{
        live,
        parts::{self, face},
        tiles,
    },
};
use leptos::{html::Input, prelude::*, task::spawn_local};

pub fn invite(session: Session, code: RoomCode, link: String) -> AnyView {
    let (field, notice, has_sheet) = (NodeRef::<Input>::new(), RwSignal::new(String::new()), RwSignal::new(false));
    page::once_hydrated(move || has_sheet.set(share::has_sheet()));
    let shown_link = move || field.get_untracked().map(|field| field.value()).unwrap_or_default();
    let copy = move || {
        spawn_local(async move {
            let copied = share::copy(&shown_link()).await;
            if !copied && let Some(Some(field)) = field.try_get_untracked() {
                field.select();
            }
            let failed = "This browser won’t copy for the page. The link is selected: copy it yourself.";
            notice.try_set(if copied { "Link copied." } else { failed }.to_owned());
        });
    };
    let share = move || {
        let text = format!("Can you crack my code? Play {} with me.", untrack(|| session.settings().game.title()));
        spawn_local(async move { share::open_sheet(&text, &shown_link()).await });
    };

    let ways = view! {
        <div class="invite-ways">
            <p class="room-code" data-code=code.to_string()>
                {tiles::described("", format!("Room code {}", tiles::spell(code.as_str())), vec![tiles::plain("tile", code.as_str())])}
            </p>
            <img class="qr" src=format!("/r/{code}/qr.svg") alt="QR code of the invite link" width="132" height="132" />
            <input class="invite-link" type="text" readonly aria-label="Invite link" value=link node_ref=field />
            <div class="invite-buttons">
                {parts::button("button primary", face("copy", "Copy link"), || false, copy)}
                {live::when(move || has_sheet.get(), move || parts::button("button", face("share", "Share"), || false, share))}
            </div>
        </div>
    };
    let alone = parts::post_button(
        action::JOIN_AS_ANOTHER,
        ("code", code.to_string()),
        "button quiet",
        face("", "Join as another player"),
    );
    let close = parts::button("button quiet", face("", "Close room"), || false, move || session.act(Action::Resign));
    let children = vec![
        parts::announcement("status", "lead waiting", || "Waiting for your friend to join".to_owned()),
        ways.into_any(),
        parts::announcement("alert", "notice", move || notice.get()),
        settings::controls(session),
        super::refusal(session),
        parts::group("pair", vec![alone, close]),
    ];
    parts::card("invite", "Invite a friend".to_owned(), children)
}
