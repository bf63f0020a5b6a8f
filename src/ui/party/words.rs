//! The sentences that say where a round stands, and its clock.

use crate::{
    client::PartySession,
    game::{
        MAX_GUESSES, Seat,
        party::{Head, Member, Phase, Tenths},
    },
    ui::{
        parts::{self},
        room::{self, ring},
    },
};
use leptos::prelude::*;

const TOGETHER: Tenths = Tenths(10);

pub fn name(party: PartySession, seat: Seat) -> String {
    room::name(party.line, seat)
}

pub fn solvers(party: PartySession) -> Vec<Member> {
    party.members().into_iter().filter(|member| member.solved_in.is_some()).collect()
}

pub fn guesses(party: PartySession, seat: Seat) -> String {
    parts::guesses(party.rows(seat).len())
}

pub fn size(party: PartySession) -> String {
    let settings = party.head().settings;
    format!("{} pegs from {} colours", settings.length, settings.colours)
}

pub fn is_out_of_guesses(party: PartySession, seat: Seat) -> bool {
    party.rows(seat).len() >= MAX_GUESSES.into()
}

pub fn status(party: PartySession) -> String {
    match (party.phase(), party.you().filter(|you| you.racing)) {
        (Phase::Setup, _) if party.is_in_control() => "Set up the round".to_owned(),
        (Phase::Setup, _) => "Waiting for the start".to_owned(),
        (Phase::Over(_), Some(you)) if you.titles.count() > 0 => "You won".to_owned(),
        (Phase::Racing { .. } | Phase::Over(_), Some(you)) if you.solved_in.is_some() => "You cracked it!".to_owned(),
        (Phase::Racing { .. }, Some(you)) if is_out_of_guesses(party, you.seat) => "Out of guesses".to_owned(),
        (Phase::Racing { .. }, Some(_)) => "Crack the code!".to_owned(),
        (Phase::Racing { .. }, None) => {
            let racing = party.members().iter().filter(|member| member.racing).count();
            format!("{} of {racing} cracked it", solvers(party).len())
        }
        (Phase::Over(_), _) => "Round over".to_owned(),
        (Phase::Closed, _) => "Room closed".to_owned(),
    }
}

/// For screen readers, which say nothing of a status that comes with a new screen.
pub fn turning_point(party: PartySession) -> &'static str {
    match party.phase() {
        Phase::Setup => "A round is being set up.",
        Phase::Racing { .. } => "The race is on.",
        Phase::Over(_) if party.you().is_some_and(|you| you.titles.count() > 0) => "The race is over. You won.",
        Phase::Over(_) => "The race is over.",
        Phase::Closed => "",
    }
}

pub fn names(party: PartySession, members: &[Member]) -> String {
    let names: Vec<_> = members.iter().map(|member| name(party, member.seat)).collect();
    parts::series(&names).unwrap_or("Nobody".to_owned())
}

/// The notice of the latest solve while the round is on, and of any too shortly before it to have been read.
pub fn latest_solve(party: PartySession) -> String {
    let mut solvers = if matches!(party.phase(), Phase::Racing { .. }) { solvers(party) } else { Vec::new() };
    let Some(latest) = solvers.iter().filter_map(|member| member.solved_in).max() else { return String::new() };
    solvers.retain(|member| member.solved_in.is_some_and(|time| latest.0 - time.0 <= TOGETHER.0));
    match solvers[..] {
        [only] => format!("{} cracked it in {}, at {latest}.", name(party, only.seat), guesses(party, only.seat)),
        [_, _, _, _, ..] => format!("{} breakers cracked it.", solvers.len()),
        _ => format!("{} cracked it.", names(party, &solvers)),
    }
}

/// Time since Start, until the closing countdown takes its place.
pub fn clock(party: PartySession) -> AnyView {
    ring::ring(Signal::derive(move || {
        let (Head { phase, settings, .. }, now) = (party.head(), || party.line.clock.now());
        match (phase, phase.deadline().zip(settings.closing_time())) {
            (_, Some((deadline, limit))) => ring::Face::Countdown { left: deadline.since(now()), limit },
            (Phase::Racing { started, .. }, _) => {
                ring::Face::Still("Time taken", parts::minutes(now().since(started).as_secs()))
            }
            _ => ring::Face::Still("Time taken", parts::minutes(0)),
        }
    }))
}
