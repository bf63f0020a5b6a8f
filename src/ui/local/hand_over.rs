//! The screen between two players of one device. It holds nothing that either may not see.

use crate::{
    client::{Session, local::Host, page},
    game::{Row, Seat},
    ui::{
        parts::{self, face},
        room, tiles,
    },
};
use leptos::prelude::*;

pub fn hand_over(host: Host, session: Session, to: Seat) -> AnyView {
    let (name, mut children) = (room::name(session.line, to), Vec::new());
    let title = format!("Pass the device to {name}");
    page::once_hydrated(|| document().set_title(&crate::ui::tab_title("Pass the device")));
    // The last row is the other player's, unless their time ran out.
    let turn = session.phase().turn();
    let has_missed = turn.is_some_and(|turn| turn.missed[to.opponent().index()] > 0);
    let other = room::name(session.line, to.opponent());
    match session.rows_of(to.opponent()).last() {
        _ if has_missed => children.push(parts::paragraph("lead", move || format!("{other} ran out of time."))),
        Some(&Row { guess, feedback, .. }) => children.extend([
            parts::paragraph("detail", move || format!("{other} guessed")),
            parts::group("last-row", vec![tiles::guess_row(guess, feedback)]),
            parts::paragraph("lead", move || tiles::explain(guess, feedback)),
        ]),
        None => children.extend([
            parts::group("emblem", vec![tiles::plain("tile miss", "****")]),
            parts::paragraph("lead", move || format!("{other}, look away now.")),
        ]),
    }
    let words = if turn.is_some() { "Start my turn" } else { "Choose my code" };
    children.push(parts::button("button primary", face("eye", words), || false, move || host.hand_over()));
    parts::card("centred hand-over", title, children)
}
