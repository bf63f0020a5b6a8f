use super::Venue;
use crate::{
    client::Session,
    game::{Phase, Seat},
    ui::{live, parts, tiles},
};
use leptos::prelude::*;
use std::sync::Arc;

/// A name plate. Yours hides your secret behind a tap; the other shows how they are doing.
pub fn player(session: Session, venue: Arc<dyn Venue>, seat: Seat, class: &'static str) -> AnyView {
    let is_you = session.you() == Some(seat);
    let detail =
        if is_you { own_secret(session, seat) } else { venue.label(seat).unwrap_or_else(|| presence(session, seat)) };
    view! {
        <div class=class>
            <p class="name"><bdi data-seat=seat.0.to_string()>{live::text(move || session.line.person(seat).name)}</bdi>{is_you.then(|| view! { <small>" (you)"</small> })}</p>
            {detail}
        </div>
    }
    .into_any()
}

fn presence(session: Session, seat: Seat) -> AnyView {
    let state = move || match session.phase() {
        Phase::Waiting if seat != Seat::HOST => ("presence away", "Empty seat"),
        _ if !session.line.person(seat).is_online() => ("presence away", "Away"),
        Phase::Choosing { ready, .. } if ready[seat.index()] => ("presence ready", "Ready"),
        Phase::Choosing { .. } => ("presence", "Choosing…"),
        _ => ("presence", "Online"),
    };
    let (class, words) = (live::text(move || state().0.to_owned()), live::text(move || state().1.to_owned()));
    view! { <p class=class aria-live="polite">{words}</p> }.into_any()
}

fn own_secret(session: Session, seat: Seat) -> AnyView {
    let shown = RwSignal::new(false);
    let secret = move || session.view.read().secrets[seat.index()];
    let face = move || {
        let (words, digits) = match secret().filter(|_| shown.get()).map(String::from) {
            Some(digits) => (format!("Hide your code, {}", tiles::spell(&digits)), digits),
            None => ("Show your code".to_owned(), "••••".to_owned()),
        };
        tiles::described("", words, vec![tiles::plain("", &digits), parts::icon("eye")])
    };
    let no_secret = move || match session.phase() {
        Phase::Choosing { ready, .. } if !ready[seat.index()] => "Choosing…".to_owned(),
        Phase::Over { .. } => "No code".to_owned(),
        _ => "Code hidden".to_owned(),
    };
    let detail = move |known| match known {
        true => {
            parts::button("secret", live::part(face).into_any(), || false, move || shown.set(!shown.get_untracked()))
        }
        false => parts::paragraph("presence", no_secret),
    };
    live::keyed(move || secret().is_some(), detail).into_any()
}
