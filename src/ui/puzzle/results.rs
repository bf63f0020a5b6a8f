//! A puzzle for those who know its code: whoever has finished it, and whoever set it.

use super::grid::grid;
use crate::{
    client::{RoomClock, calendar, page},
    game::{Code, Timestamp, attempt::View},
    protocol::{Attempted, Daily, PuzzlePage, Tally},
    solver::Clue,
    ui::{
        afterwards::{afterwards, beat_my_score},
        codes,
        histogram::histogram,
        live,
        parts::{self, count, face, guesses},
        room,
        sharing::sharing,
    },
};
use leptos::prelude::*;

pub fn finished(
    puzzle: &PuzzlePage,
    View(rows, code): &View,
    replay: String,
    par: Option<u8>,
    tally: &Tally,
) -> AnyView {
    let rules = puzzle.rules;
    let clues: Vec<_> = rows.iter().map(|row| Clue { guess: row.guess, feedback: row.feedback }).collect();
    let own = rows.last().filter(|row| rules.is_solved(row.feedback)).map(|_| rows.len() as u8);
    let verdict = own.map_or("Not cracked".to_owned(), |own| format!("Cracked in {}", guesses(own)));
    let rival = match (par, puzzle.to_beat, own) {
        (Some(par), ..) => format!("The computer took {}.", guesses(par)),
        (_, Some(theirs), Some(own)) if own < theirs => format!("You beat their {}!", guesses(theirs)),
        (_, Some(theirs), _) => format!("They took {}.", guesses(theirs)),
        _ => String::new(),
    };
    let comparison = format!("{rival} {}", standing(own, tally));
    let message = format!(
        "Code Clash · {}\n{verdict}\n{}{}",
        puzzle.title,
        grid(rules, rows.iter().map(|row| row.feedback)),
        puzzle.link
    );
    let challenge = match puzzle.daily {
        // Its own link is the challenge. Another one would give today's code away.
        Some(Daily { is_current: true, .. }) => live::nothing(),
        _ => beat_my_score(rules, *code, &clues),
    };
    let title = puzzle.title.clone();
    let children = vec![
        parts::paragraph("detail", move || title.clone()),
        parts::group("emblem", code.map(|code| codes::code(rules, code)).into_iter().collect()),
        parts::paragraph("lead", move || comparison.trim().to_owned()),
        histogram(tally, own),
        puzzle.daily.map_or_else(live::nothing, |daily| calendar(daily, puzzle.now)),
        sharing("Your result, to share", "Copy result", message),
        afterwards(rules, vec![("You".to_owned(), clues)], Some(replay), challenge),
        if own.is_some() { room::confetti() } else { live::nothing() },
    ];
    parts::card("centred", verdict, children)
}

/// `tally` has the viewer in it.
fn standing(own: Option<u8>, tally: &Tally) -> String {
    let total = |counts: &dyn Fn(u8) -> bool| {
        tally.iter().filter(|(guesses, _)| counts(*guesses)).map(|(_, players)| *players as usize).sum::<usize>()
    };
    let (others, cracked) = (total(&|_| true).saturating_sub(1), total(&|guesses| guesses > 0));
    match own {
        _ if others == 0 => "You are the first to finish.".to_owned(),
        Some(own) => {
            let (beaten, tied) =
                (total(&|guesses| guesses == 0 || guesses > own), total(&|guesses| guesses == own) - 1);
            let ties = if tied > 0 { format!(", and as well as {tied}") } else { String::new() };
            format!("You did better than {beaten} of {}{ties}.", count(others, "other player", "other players"))
        }
        None => format!("Of {}, {cracked} cracked it.", count(others, "other player", "other players")),
    }
}

fn calendar(Daily { next_at, streak, .. }: Daily, now: Timestamp) -> AnyView {
    let (clock, next_at) = (RoomClock::new(now), RwSignal::new(next_at));
    page::once_hydrated(move || next_at.set(calendar::across_clock_change(next_at.get())));
    let seconds = move || next_at.get().since(clock.now()).as_secs();
    let left = live::text(move || format!("{}:{:02}:{:02}", seconds() / 3_600, seconds() / 60 % 60, seconds() % 60));
    let next = live::keyed(
        move || seconds() == 0,
        move |is_ready| match is_ready {
            true => parts::link("button primary", "/daily".to_owned(), face("", "Today’s code")),
            false => parts::figure("Next code", view! { <span role="timer">{left.clone()}</span> }.into_any()),
        },
    );
    parts::group(
        "figures",
        vec![parts::figure("Streak", count(streak as usize, "day", "days").into_any()), next.into_any()],
    )
}

pub fn set(puzzle: &PuzzlePage, code: Code, attempts: Vec<Attempted>, older: Option<String>, tally: &Tally) -> AnyView {
    page::reload_when_shown_again();
    let dare = puzzle.to_beat.map_or("Can you crack my code?".to_owned(), |own| {
        format!("I cracked this code in {}. Beat my score!", guesses(own))
    });
    let entry = |Attempted { name, finish }: Attempted| {
        let result = match finish {
            Some((path, 0)) => view! { <a href=path>"Didn’t crack it"</a> }.into_any(),
            Some((path, number)) => view! { <a href=path>{guesses(number)}</a> }.into_any(),
            None => view! { <span class="detail">"Still at it"</span> }.into_any(),
        };
        view! { <li><bdi class="name">{name}</bdi>" "{result}</li> }
    };
    let attempts = match attempts.is_empty() {
        true => parts::paragraph("detail", || {
            "Nobody has tried it yet. You can come back to this page from My games.".to_owned()
        }),
        false => parts::list("entries", "Attempts", attempts.into_iter().map(entry).collect_view().into_any()),
    };
    let children = vec![
        parts::paragraph("lead", || {
            "Send the link. Friends break the code whenever they like, with one attempt each.".to_owned()
        }),
        sharing("Challenge link", "Copy link", format!("{dare}\n{}", puzzle.link)),
        parts::disclosure("Show the code", parts::group("emblem", vec![codes::code(puzzle.rules, code)])),
        parts::subheading(|| "How they did".to_owned()),
        histogram(tally, None),
        attempts,
        older.map_or_else(live::nothing, |path| parts::link("plain-link", path, face("", "Earlier attempts"))),
    ];
    parts::card("centred", "Your challenge".to_owned(), children)
}
