//! Games, opponents and challenges, each as a list that goes on over pages.

use crate::ui::{
    live,
    parts::{self, face},
};
use leptos::prelude::*;

pub struct Section {
    pub title: &'static str,
    /// What stands in for an empty list.
    pub blank: &'static str,
    pub entries: Vec<Entry>,
    /// The address and words of a link to the next page.
    pub more: Option<(String, &'static str)>,
}

pub struct Entry {
    pub path: Option<String>,
    pub what: String,
    pub detail: String,
    /// A class, and the words.
    pub badge: (&'static str, String),
}

pub fn section(section: &Section) -> AnyView {
    view! { <section class="card listing"><h2>{section.title}</h2>{entries(section)}</section> }.into_any()
}

pub fn page(section: &Section) -> AnyView {
    parts::page(parts::card("listing", section.title.to_owned(), vec![entries(section), super::back_link()]))
}

fn entries(Section { title, blank, entries, more }: &Section) -> AnyView {
    let entry = |Entry { path, what, detail, badge }: &Entry| {
        let words = view! { <span><b>{what.clone()}</b>" "<small>{detail.clone()}</small></span>" "<em class=badge.0>{badge.1.clone()}</em> }.into_any();
        view! { <li>{match path { Some(path) => parts::link("", path.clone(), words), None => parts::group("", vec![words]) }}</li> }
    };
    let (blank, more) = (
        *blank,
        more.clone().map_or_else(live::nothing, |(path, words)| parts::link("plain-link", path, face("", words))),
    );
    match entries.is_empty() {
        true => parts::paragraph("detail", move || blank.to_owned()),
        false => {
            vec![parts::list("history", title, entries.iter().map(entry).collect_view().into_any()), more].into_any()
        }
    }
}
