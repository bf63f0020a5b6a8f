//! A player's own pages. They are plain HTML and forms, with no WASM.

pub mod data;
pub mod lists;
pub mod privacy;

use super::{
    histogram::histogram,
    live,
    parts::{self, face},
};
use crate::{
    api::action,
    game::record::Verdict,
    protocol::Form,
    store::{Kind, Statistics},
};
use leptos::prelude::*;
use lists::Section;

pub struct Overview {
    pub form: Form,
    /// What the last form did.
    pub news: &'static str,
    pub statistics: Vec<Statistics>,
    pub daily_streak: u32,
    pub sections: Vec<Section>,
}

pub fn overview(Overview { form, news, statistics, daily_streak, sections }: &Overview) -> AnyView {
    let (news, streak) = (*news, parts::count(*daily_streak as usize, "day", "days"));
    let article = view! {
        <article class="me">
            <h1>"My games"</h1>
            {parts::announcement("status", "news", move || news.to_owned())}
            <form class="card rename" method="post" action=action::RENAME>
                {parts::form_refusal(form.refusal)}
                <div class="field-row">{parts::name_field(form.name.clone())}<button class="button">"Save"</button></div>
                <p class="detail">"Past games keep the name they were played under."</p>
            </form>
            <section class="card">
                <h2>"Daily code"</h2>
                {parts::group("figures", vec![parts::figure("Streak", streak.into_any()), parts::link("button", "/daily".to_owned(), face("", "Today’s code"))])}
            </section>
            {parts::group("statistics", statistics.iter().map(game_statistics).collect())}
            {sections.iter().map(lists::section).collect_view()}
            {data::tools()}
        </article>
    };
    parts::page(article.into_any())
}

fn back_link() -> AnyView {
    parts::link("button", "/me".to_owned(), face("", "Back to my games"))
}

fn game_statistics(Statistics { kind, streak, games }: &Statistics) -> AnyView {
    let total =
        |wanted: Verdict| games.iter().filter(|(verdict, ..)| *verdict == wanted).map(|(.., games)| games).sum::<u32>();
    let tally: Vec<_> =
        games.iter().filter(|(_, guesses, _)| *guesses > 0).map(|&(_, guesses, games)| (guesses, games)).collect();
    let cracked: u32 = tally.iter().map(|(_, games)| games).sum();
    let guesses: u32 = tally.iter().map(|&(guesses, games)| u32::from(guesses) * games).sum();
    let average =
        if cracked == 0 { "–".to_owned() } else { format!("{:.1}", f64::from(guesses) / f64::from(cracked)) };
    let figures = [("Wins", total(Verdict::Won)), ("Losses", total(Verdict::Lost)), ("Streak", *streak)];
    let figures = figures
        .map(|(name, number)| (name, parts::thousands(number as usize)))
        .into_iter()
        .chain([("Avg. guesses", average)]);
    let note = match (kind, total(Verdict::Drew)) {
        (Kind::Party, _) => parts::paragraph("detail", || "A title counts as a win.".to_owned()),
        (_, 0) => live::nothing(),
        (_, draws) => parts::paragraph("detail", move || parts::count(draws as usize, "draw", "draws")),
    };
    view! {
        <section class="card" aria-label=format!("{} statistics", kind.title())>
            <h2>{kind.title()}</h2>
            {parts::group("figures", figures.map(|(name, value)| parts::figure(name, value.into_any())).collect())}
            {histogram(&tally, None)}
            {note}
        </section>
    }
    .into_any()
}
