//! The ways into a room: its code, QR code and link, and why they might not work.

use crate::{
    client::Line,
    protocol::{Invite, Reach},
    ui::{parts, sharing, tiles},
};
use leptos::{html::Input, prelude::*};

const PATIENCE_SECONDS: u64 = 45;

fn code_and_qr(Invite { code, .. }: &Invite) -> Vec<AnyView> {
    let words = format!("Room code {}", tiles::spell(code.as_str()));
    let drawn = view! {
        <p class="room-code" data-code=code.to_string()>{tiles::described("", words, vec![tiles::plain("tile", code.as_str())])}</p>
        <img class="qr" src=format!("/r/{code}/qr.svg") alt="QR code of the invite link" width="132" height="132" />
    };
    vec![drawn.into_any()]
}

/// For a screen that others read from: the address is there to be typed.
pub fn poster(invite: &Invite) -> AnyView {
    let address = invite.link.strip_prefix("http://").unwrap_or(&invite.link).to_owned();
    let mut children = code_and_qr(invite);
    children.push(parts::paragraph("address", move || address.clone()));
    parts::group("poster", children)
}

/// `message` goes with the link when it is shared.
pub fn ways(invite: &Invite, message: String) -> AnyView {
    let field = NodeRef::<Input>::new();
    let select = move || _ = field.try_get_untracked().flatten().inspect(|field| field.select());
    let (buttons, notice) = sharing::buttons("Copy link", invite.link.clone(), Some(message), select);
    let link = view! { <input class="invite-link" type="text" readonly aria-label="Invite link" value=invite.link.clone() node_ref=field /> };
    let mut children = code_and_qr(invite);
    children.extend([link.into_any(), parts::group("invite-buttons", buttons)]);
    vec![parts::group("invite-ways", children), notice].into_any()
}

/// Says when a link cannot leave this computer, and what else keeps people out if the room stays empty.
pub fn advice(line: Line, reach: Reach, is_empty: Box<dyn Fn() -> bool + Send + Sync>) -> AnyView {
    let opened = untrack(|| line.clock.now());
    let local = move || match reach {
        Reach::ThisComputer => {
            "This link works on this computer only. For phones on your Wi-Fi, start the server with --lan."
        }
        Reach::NoNetwork => "This computer is on no network. Connect it to the phones’ Wi-Fi, then reload this page.",
        _ => "",
    };
    let causes = move || match reach != Reach::Anywhere
        && is_empty()
        && line.clock.now().since(opened).as_secs() >= PATIENCE_SECONDS
    {
        true => {
            "Nobody yet? The usual causes are a firewall on the server’s computer, or Wi-Fi that keeps devices \
             apart, as guest and school networks often do. A phone’s hotspot gets round that: connect everyone to it, \
             then reload this page for the new address."
        }
        false => "",
    };
    vec![
        parts::announcement("note", "advice", move || local().to_owned()),
        parts::announcement("alert", "advice", move || causes().to_owned()),
    ]
    .into_any()
}
