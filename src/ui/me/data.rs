//! Moving a player to another device, downloading their data, and deleting it.

use super::back_link;
use crate::{
    api::action,
    protocol::Form,
    ui::{
        parts::{self, face},
        tiles,
    },
};
use leptos::prelude::*;

pub(super) fn tools() -> AnyView {
    view! {
        <section class="card data">
            <h2>"Your data"</h2>
            <p class="detail">"There is no account: this browser’s cookie is your player. "<a href="/privacy">"Privacy"</a>" says what is stored."</p>
            <div class="data-tools">
                {parts::link("button", "/me/move".to_owned(), face("phone", "Move to another device"))}
                <a class="button" href="/me/export.json" download>{face("install", "Download my data")}</a>
                {parts::link("button", "/me/delete".to_owned(), face("delete", "Delete my data"))}
            </div>
        </section>
    }
    .into_any()
}

pub fn moving(form: Form) -> AnyView {
    let give = view! {
        <section class="stack">
            <h2>"On the device that has your games"</h2>
            {parts::post_button(action::BEGIN_MOVE, ("", String::new()), "button", face("", "Make a code"))}
        </section>
    };
    let take = view! {
        <form class="stack" method="post" action=action::FINISH_MOVE>
            <h2>"On the new device, or in the installed app"</h2>
            {parts::form_refusal(form.refusal)}
            <label class="field">
                <span>"Code"</span>
                <input type="text" name="code" value=form.code placeholder="12 characters" autocomplete="off" autocapitalize="characters" spellcheck="false" />
            </label>
            <p class="advice">"Use only a code that you made yourself. Games played here join that player’s, and both devices can then see and delete them all."</p>
            <button class="button primary">"Use this code"</button>
        </form>
    };
    parts::page(parts::card(
        "moving",
        "Move to another device".to_owned(),
        vec![give.into_any(), take.into_any(), back_link()],
    ))
}

pub fn move_code(code: &str, minutes: u64) -> AnyView {
    let groups: Vec<_> = code.as_bytes().chunks(4).map(String::from_utf8_lossy).collect();
    let shown = view! { <b aria-hidden="true">{groups.join("-")}</b> };
    let children = vec![
        tiles::described("move-code", tiles::spell(code), vec![shown.into_any()]),
        view! { <img class="move-qr" src=format!("/me/move/{code}/qr.svg") alt="QR code that opens this code on another device" width="200" height="200" /> }.into_any(),
        parts::paragraph("lead", || "Scan it, or on the other device open My games, then Move to another device, and type it.".to_owned()),
        parts::paragraph("advice", move || format!("It works once, for {minutes} minutes. Whoever uses it becomes you, so show it to nobody.")),
        back_link(),
    ];
    parts::page(parts::card("centred", "Your one-time code".to_owned(), children))
}

pub fn deleting(form: Form) -> AnyView {
    let cost = "Your name, games list, statistics and streaks go for good, on every device. Games in progress are given up. \
                Your opponents keep their side of each game, against “Deleted player”.";
    let children = vec![
        parts::paragraph("lead", move || cost.to_owned()),
        parts::form_refusal(form.refusal),
        parts::post_button(action::DELETE_ME, ("", String::new()), "button danger", face("", "Yes, delete my data")),
        back_link(),
    ];
    parts::page(parts::card("centred", "Delete my data?".to_owned(), children))
}
