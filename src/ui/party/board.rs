//! A breaker's screen: their guesses beside everyone else's, and the circles and palette below.

use super::{breakers, controls, divider, words};
use crate::{
    client::PartySession,
    game::{
        Code, Illegal, Seat, Typed,
        party::{Action, Phase},
    },
    protocol::RoomCode,
    ui::{
        compose::{
            Draft, Scratch,
            guessing::{self, Guesses, Keys},
            palette,
        },
        live, parts, pegs, room,
    },
};
use leptos::prelude::*;

pub fn board(party: PartySession, code: RoomCode, round: u32, you: Seat) -> AnyView {
    let scratch = scratch(party, round, you);
    let console = live::keyed(
        move || is_done(party, you),
        move |done| if done { finish(party, you) } else { console(party, you, scratch, words::latest_solve) },
    );
    let title = vec![
        parts::announcement("status", "status", move || words::status(party)),
        parts::paragraph("detail", move || format!("You are {} · {}", words::name(party, you), words::size(party))),
    ];
    let others = vec![breakers::breakers(party, Some(you)), room::other_seat_link(party.line, code)];
    let children = vec![
        parts::heading("spoken", format!("Party, round {round}")),
        parts::group(
            "race-head",
            vec![words::clock(party), parts::group("race-title", title), controls::main_button(party)],
        ),
        divider::split(own_guesses(party, you, scratch.draft), parts::group("pane others", others)),
        pegs::legend(),
        console.into_any(),
        latest_guess(party, you),
        parts::announcement("alert", "spoken", move || words::latest_solve(party)),
    ];
    parts::group("race", children)
}

fn is_done(party: PartySession, you: Seat) -> bool {
    party.member(you).solved_in.is_some() || words::is_out_of_guesses(party, you)
}

pub fn scratch(party: PartySession, round: u32, you: Seat) -> Scratch {
    let progress = move || (!is_done(party, you)).then(|| (party.rows(you).len(), guess_on_its_way(party)));
    Scratch::restore(party.line, party.rules(), (round, you), Box::new(progress))
}

fn guesses(party: PartySession, you: Seat) -> Guesses {
    Signal::derive(move || party.rows(you).iter().map(|row| (row.pegs, row.feedback)).collect())
}

pub fn latest_guess(party: PartySession, you: Seat) -> AnyView {
    guessing::latest_guess(party.rules(), guesses(party, you))
}

fn guess_on_its_way(party: PartySession) -> Option<Code> {
    party.sending().into_iter().find_map(|action| match action {
        Action::Guess(typed) => party.rules().parse(&typed.0).ok(),
        _ => None,
    })
}

pub fn own_guesses(party: PartySession, you: Seat, draft: Draft) -> AnyView {
    guessing::own_guesses(draft, guesses(party, you), Signal::derive(move || guess_on_its_way(party)))
}

/// `news` follows the hint while there is nothing more pressing to say.
pub fn console(
    party: PartySession,
    you: Seat,
    scratch @ Scratch { draft, .. }: Scratch,
    news: fn(PartySession) -> String,
) -> AnyView {
    let is_on = move || matches!(party.phase(), Phase::Racing { .. });
    let is_sending = move || guess_on_its_way(party).is_some();
    let guess = move || match untrack(is_on) {
        // It waits in the circles, where it can be seen and is saved.
        true if untrack(is_sending) => {}
        true => draft.take().into_iter().for_each(|code| party.act(Action::Guess(Typed(code.into())))),
        false => party.line.refuse(Illegal::RoundNotStarted),
    };
    let advice = move || hint(party, you, draft, &news(party));
    let pad = (palette::circles(draft, "Your next guess"), palette::keys as Keys);
    guessing::console((party.line, scratch), advice, pad, move || !is_on() || is_sending(), guess)
}

/// Why Guess is greyed out, or else the most useful thing to know.
fn hint(party: PartySession, you: Seat, draft: Draft, news: &str) -> String {
    let (rows, empty) = (party.rows(you), draft.slots().iter().filter(|slot| slot.is_none()).count());
    let fill = format!("Fill {} to guess.", parts::count(empty, "more circle", "more circles"));
    match (rows.as_slice(), draft.code()) {
        _ if party.phase() == Phase::Setup => {
            format!("The round isn’t on yet: {} will start it.", words::name(party, party.head().controller()))
        }
        (_, Some(_)) if guess_on_its_way(party).is_some() => "Your last guess is still on its way.".to_owned(),
        (_, Some(code)) if rows.iter().any(|row| row.pegs == Some(code)) => "You have already tried that.".to_owned(),
        (_, Some(_)) => "Ready: press Guess.".to_owned(),
        ([first], _) if empty == draft.rules.length() => pegs::explain(*first),
        ([], _) if party.member(you).late => format!("{fill} Someone has already cracked it, so you race for fun."),
        _ => format!("{fill} {news}"),
    }
}

fn finish(party: PartySession, you: Seat) -> AnyView {
    crate::client::page::catch_focus(".finish");
    let mut children = Vec::new();
    if let Some((time, code)) = party.member(you).solved_in.zip(party.rows(you).last().and_then(|row| row.pegs)) {
        let feat = move || format!("{} · {time}", words::guesses(party, you));
        children.extend([pegs::code(code), parts::paragraph("feat", feat), room::confetti()]);
    }
    children.push(parts::paragraph("lead", || "The winners come when the round ends.".to_owned()));
    view! { <div class="finish" tabindex="-1">{children}</div> }.into_any()
}
