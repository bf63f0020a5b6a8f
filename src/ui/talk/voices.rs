//! Who is in voice, the call's controls, and what to do when it goes wrong.

use crate::{
    client::{
        Line, page,
        voice::{Ending, Handset, Microphone},
    },
    game::Seat,
    protocol::{Ask, Say},
    ui::{
        live,
        parts::{self, face},
        room,
    },
};
use leptos::prelude::*;

pub fn join_button(handset: Handset, seat: Seat) -> AnyView {
    parts::button("tool join-voice", face("microphone", "Join voice"), || false, move || handset.join(seat))
}

pub fn strip(line: Line, handset: Handset, speaker: Memo<Option<Seat>>) -> AnyView {
    let seats = move || line.talk.voices.read().iter().map(|voice| voice.seat.index()).collect();
    let chip = move |seat: usize| chip(line, handset, Seat(seat as u16), speaker);
    let controls = move || {
        page::catch_focus(".hang-up");
        let leave = move || {
            handset.leave();
            request_animation_frame(|| page::focus(".join-voice"));
        };
        let has_microphone = move || handset.microphone.get() == Microphone::On;
        let mute = move || parts::toggle("tool", face("microphone-off", "Mute"), handset.is_muted);
        vec![
            live::when(has_microphone, mute).into_any(),
            parts::button("tool hang-up", face("hang-up", "Leave voice"), || false, leave),
        ]
        .into_any()
    };
    let row = move || {
        let controls = live::when(move || handset.is_on(), controls).into_any();
        parts::group("voices", vec![parts::list("", "In voice", live::list(seats, chip)), controls])
    };
    let is_used = move || handset.is_on() || !line.talk.voices.read().is_empty();
    view! { <aside aria-label="Voice">{live::when(is_used, row)}{notice(line, handset)}</aside> }.into_any()
}

fn chip(line: Line, handset: Handset, seat: Seat, speaker: Memo<Option<Seat>>) -> AnyView {
    let talk = line.talk;
    let state = move || match () {
        () if talk.is_muted(seat) => ("voice hushed", "hush", "muted by you"),
        () if handset.unreachable.read().contains(&seat) => ("voice lost", "hang-up", "not connected"),
        () if talk.voices.read().iter().any(|voice| voice.seat == seat && voice.muted) => {
            ("voice", "microphone-off", "muted")
        }
        () if handset.speaking.read().contains(&seat) => ("voice speaking", "microphone", "speaking"),
        () => ("voice", "microphone", "listening"),
    };
    let (class, words) = (live::text(move || state().0.to_owned()), live::text(move || format!(", {}", state().2)));
    let icon = live::keyed(move || state().1, parts::icon);
    let face = view! { {icon}<bdi class="name">{live::text(move || line.person(seat).name)}</bdi><span class="spoken">{words}</span> };
    let is_fixed = move || speaker.get().is_none_or(|own| own == seat);
    let hush = move || {
        if !untrack(is_fixed) {
            talk.set_muted(seat, !untrack(|| talk.is_muted(seat)));
        }
    };
    view! { <li class=class>{parts::button("", face.into_any(), is_fixed, hush)}</li> }.into_any()
}

/// It stays until it no longer holds, or is dismissed.
fn notice(line: Line, handset: Handset) -> AnyView {
    let (words, dismissed) =
        (Memo::new(move |_| trouble(line, handset).or_else(|| refused_reaction(line))), RwSignal::new(false));
    page::effect(move || {
        words.read();
        dismissed.set(false);
    });
    let shown = move || words.get().filter(|_| !dismissed.get());
    let dismiss = move || {
        line.talk.refused.set(None);
        handset.ending.set(None);
        dismissed.set(true);
    };
    let button =
        live::when(move || shown().is_some(), move || parts::button("tool", face("", "OK"), || false, dismiss));
    parts::group(
        "talk-notice",
        vec![parts::announcement("alert", "advice", move || shown().unwrap_or_default()), button.into_any()],
    )
}

fn refused_reaction(line: Line) -> Option<String> {
    match *line.talk.refused.read() {
        Some((refusal, None | Some(Ask::Say(_, Say::React(_))))) => Some(refusal.to_string()),
        _ => None,
    }
}

fn trouble(line: Line, handset: Handset) -> Option<String> {
    if let Some(seat) = handset.unreachable.read().first() {
        return Some(format!(
            "Voice can’t reach {}: no relay is within reach. It keeps trying. Try another network, or ask whoever runs this server to open its relay port.",
            room::name(line, *seat)
        ));
    }
    let words = match (handset.ending.get(), handset.is_on().then(|| handset.microphone.get())) {
        (Some(Ending::Refused(refusal)), _) => return Some(refusal.to_string()),
        (Some(Ending::OtherTab), _) => "Voice has moved to your other tab.",
        (Some(Ending::NoWebRtc), _) => "This browser has calls turned off. Try another one.",
        (_, None | Some(Microphone::On)) => return None,
        (_, Some(Microphone::Asking)) => "Allow the microphone when your browser asks.",
        (_, Some(Microphone::Denied)) => {
            "The microphone is blocked, so you can only listen. Allow it in this site’s settings, then join again."
        }
        (_, Some(Microphone::Missing)) => {
            "No microphone is free, so you can only listen. Connect one, then join again."
        }
        (_, Some(Microphone::Withheld)) => {
            "Browsers allow a microphone only over HTTPS, so you can only listen. Whoever runs this server can add --tls-cert."
        }
    };
    Some(words.to_owned())
}
