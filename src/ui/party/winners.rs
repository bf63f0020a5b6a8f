//! The end of a round: the secret, the two titles, the podium, and the evening's tally.

use super::words;
use crate::{
    client::{PartySession, page},
    game::{
        Seat,
        party::{Ending, Member, Phase, Standing, Tally, Titles},
    },
    solver::Clue,
    ui::{
        afterwards::{afterwards, beat_my_score, replay_path},
        coach, live,
        parts::{self, count},
        pegs, room,
    },
};
use leptos::prelude::*;

pub fn winners(party: PartySession) -> AnyView {
    page::catch_focus(".results");
    let why = move || match party.phase() {
        Phase::Over(Ending::TimeUp) => "The countdown ran out.",
        Phase::Over(Ending::Stopped) => "The round was stopped.",
        _ => "Everyone has finished.",
    };
    let whose = move || match (party.head().settings.classroom, party.you().is_some_and(|you| you.racing)) {
        (true, true) => "Your version of the code was",
        (true, false) => "Each breaker had a shuffled version of",
        (false, _) => "The code was",
    };
    let secret = live::keyed(move || party.head().secret, |secret| secret.map_or_else(live::nothing, pegs::code));
    let titles = vec![
        title(party, "Fewest guesses", |titles| titles.fewest, words::guesses),
        title(
            party,
            "Fastest time",
            |titles| titles.fastest,
            |party, seat| party.member(seat).solved_in.map(|time| time.to_string()).unwrap_or_default(),
        ),
    ];
    let is_happy = party.you().is_none_or(|you| you.solved_in.is_some()) && !words::solvers(party).is_empty();
    let children = vec![
        parts::paragraph("detail", move || format!("{} {}", why(), whose())),
        secret.into_any(),
        parts::list("titles", "Winners", titles.into_any()),
        live::part(move || podium(party)).into_any(),
        links(party),
        parts::subheading(|| "Tonight’s tally".to_owned()),
        parts::list("evening", "Tally", live::part(move || tally(party)).into_any()),
        if is_happy { room::confetti() } else { live::nothing() },
    ];
    view! { <div class="card panel results" role="group" aria-label="Results" tabindex="0">{children}</div> }.into_any()
}

fn links(party: PartySession) -> AnyView {
    let (head, racer) = (party.head(), party.you().filter(|you| you.racing));
    let clues = racer.map(|you| Clue::of_race(&party.rows(you.seat)));
    let challenge = clues.map_or_else(live::nothing, |clues| beat_my_score(party.rules(), head.secret, &clues));
    let took_part = racer.is_some() || party.is_in_control();
    afterwards(
        party.rules(),
        breakers(party),
        replay_path(party.line.place, head.round).filter(|_| took_part),
        challenge,
    )
}

/// The viewer, beside the best of the others.
fn breakers(party: PartySession) -> Vec<coach::Breaker> {
    let you = party.head().you;
    let seats = you.into_iter().chain(party.standings().into_iter().filter(|seat| Some(*seat) != you));
    let name = |seat| if Some(seat) == you { "You".to_owned() } else { words::name(party, seat) };
    let breakers = seats.map(|seat| (name(seat), Clue::of_race(&party.rows(seat))));
    breakers.filter(|(_, clues)| !clues.is_empty()).take(2).collect()
}

fn title(
    party: PartySession,
    name: &'static str,
    holds: fn(Titles) -> bool,
    feat: fn(PartySession, Seat) -> String,
) -> AnyView {
    let holders = move || Vec::from_iter(words::solvers(party).into_iter().filter(|member| holds(member.titles)));
    let names = move || words::names(party, &holders());
    let detail = move || match holders()[..] {
        [] => String::new(),
        [only] => feat(party, only.seat),
        [first, ..] => feat(party, first.seat) + ", a tie",
    };
    let lines = vec![
        parts::paragraph("detail", move || name.to_owned()),
        parts::paragraph("holders", names),
        parts::paragraph("detail", detail),
    ];
    view! { <li>{lines}</li> }.into_any()
}

/// The top of the standings, which say the same to a screen reader.
fn podium(party: PartySession) -> AnyView {
    let is_placed = |seat: &Seat| party.member(*seat).solved_in.is_some() && !party.member(*seat).late;
    let placed: Vec<_> = party.standings().into_iter().filter(is_placed).take(3).collect();
    let result = |seat: Seat| (party.rows(seat).len(), party.member(seat).solved_in);
    let step = |&seat: &Seat| {
        let ahead = placed.iter().take_while(|other| result(**other) != result(seat)).count();
        let name = parts::paragraph("name", move || words::name(party, seat));
        let place = parts::paragraph("place", move || (ahead + 1).to_string());
        parts::group(["step gold", "step silver", "step"][ahead], vec![name, place])
    };
    let steps: Vec<_> = placed.iter().map(step).collect();
    view! { <div class="podium" aria-hidden="true">{steps}</div> }.into_any()
}

fn tally(party: PartySession) -> AnyView {
    let scores = |member: &Member| member.tally.solved > 0 && member.standing != Standing::Removed;
    let rank = |Member { seat, tally, .. }| [u32::MAX - tally.titles, u32::MAX - tally.solved, 0, seat.0.into()];
    let mut ranks: Vec<_> = party.members().into_iter().filter(scores).map(rank).collect();
    ranks.sort_unstable();
    let entry = |[.., seat]: [u32; 4]| {
        let seat = Seat(seat as u16);
        let Tally { titles, solved } = party.member(seat).tally;
        let score = format!("{}, {solved} cracked", count(titles as usize, "title", "titles"));
        view! { <li><bdi class="name">{party.line.person(seat).name}</bdi>" "<small>{score}</small></li> }.into_any()
    };
    ranks.into_iter().map(entry).collect::<Vec<_>>().into_any()
}
