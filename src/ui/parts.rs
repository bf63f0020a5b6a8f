//! Small pieces that several pages share.

use super::live::{self, Live};
use crate::{
    client::{Connection, page},
    protocol::Refusal,
};
use leptos::prelude::*;

/// One of the symbols in pages/icons.svg.
pub fn icon(name: &str) -> AnyView {
    view! { <svg class="icon" aria-hidden="true"><use href=format!("#{name}") /></svg> }.into_any()
}

/// A button that needs the WASM. `blocked` greys it without taking it out of the tab order.
pub fn button(
    class: &'static str,
    face: AnyView,
    blocked: impl Fn() -> bool + Send + 'static,
    press: impl Fn() + 'static,
) -> AnyView {
    fn draw(class: &'static str, face: AnyView, blocked: Live<String>, press: Box<dyn Fn()>) -> AnyView {
        view! {
            <button type="button" class=class disabled=live::until_hydrated() aria-disabled=blocked on:click=move |_| press()>
                {face}
            </button>
        }
        .into_any()
    }
    draw(class, face, live::state(blocked), Box::new(press))
}

/// A button that stays down.
pub fn toggle(class: &'static str, face: AnyView, is_down: RwSignal<bool>) -> AnyView {
    view! {
        <button type="button" class=class aria-pressed=live::state(move || is_down.get()) disabled=live::until_hydrated()
            on:click=move |_| is_down.set(!is_down.get_untracked())>{face}</button>
    }
    .into_any()
}

/// A button's face: an icon, if it has a name, and words.
pub fn face(icon_name: &str, words: &'static str) -> AnyView {
    view! { {(!icon_name.is_empty()).then(|| icon(icon_name))} <span>{words}</span> }.into_any()
}

/// A link that looks like a button.
pub fn link(class: &'static str, href: String, face: AnyView) -> AnyView {
    view! { <a class=class href=href>{face}</a> }.into_any()
}

pub fn new_tab_link(href: String, face: AnyView) -> AnyView {
    view! { <a class="button" href=href target="_blank">{face}</a> }.into_any()
}

/// A form that is one button with one value, and works before the WASM has loaded.
pub fn post_button(
    action: &'static str,
    (name, value): (&'static str, String),
    class: &'static str,
    face: AnyView,
) -> AnyView {
    view! {
        <form method="post" action=action>
            <button class=class name=name value=value>{face}</button>
        </form>
    }
    .into_any()
}

pub fn paragraph(class: &'static str, words: impl Fn() -> String + Send + 'static) -> AnyView {
    fn draw(class: &'static str, words: Live<String>) -> AnyView {
        view! { <p class=class>{words}</p> }.into_any()
    }
    draw(class, live::text(words))
}

/// A paragraph that screen readers read out when it changes, in the way of its `role`.
pub fn announcement(
    role: &'static str,
    class: &'static str,
    words: impl Fn() -> String + Send + Sync + 'static,
) -> AnyView {
    fn draw(role: &'static str, class: &'static str, words: Signal<String>) -> AnyView {
        let words = Memo::new(move |_| words.get());
        let is_blank = live::flag(move || words.get().is_empty());
        view! { <p role=role class=class data-blank=is_blank>{live::text(move || words.get())}</p> }.into_any()
    }
    draw(role, class, Signal::derive(words))
}

pub fn group(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

pub fn heading(class: &'static str, words: String) -> AnyView {
    view! { <h1 class=class tabindex="-1">{words}</h1> }.into_any()
}

pub fn subheading(words: impl Fn() -> String + Send + 'static) -> AnyView {
    fn draw(words: Live<String>) -> AnyView {
        view! { <h2>{words}</h2> }.into_any()
    }
    draw(live::text(words))
}

/// A value under its name.
pub fn figure(name: &'static str, value: AnyView) -> AnyView {
    view! { <dl class="figure"><dt>{name}</dt><dd>{value}</dd></dl> }.into_any()
}

pub fn list(class: &'static str, label: &'static str, items: AnyView) -> AnyView {
    view! { <ol class=class aria-label=label>{items}</ol> }.into_any()
}

pub fn item(label: String, content: AnyView) -> AnyView {
    view! { <li aria-label=label>{content}</li> }.into_any()
}

/// Focusable, so that the keyboard can scroll it.
pub fn scroller(class: &'static str, label: String, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class role="group" aria-label=label tabindex="0">{group("", children)}</div> }.into_any()
}

pub fn disclosure(summary: &'static str, content: AnyView) -> AnyView {
    view! { <details><summary>{summary}</summary>{content}</details> }.into_any()
}

/// A page that is one card: a heading, and what goes under it.
pub fn card(class: &'static str, title: String, children: Vec<AnyView>) -> AnyView {
    page::catch_focus("h1");
    view! { <section class=format!("card {class}")>{heading("", title)}{children}</section> }.into_any()
}

/// The top of every page but the menu.
pub fn bar(tools: Vec<AnyView>) -> AnyView {
    view! {
        <header class="bar">
            <a class="brand" href="/" aria-label="Code Clash menu"><span>"Code "<b>"Clash"</b></span></a>
            {tools}
        </header>
    }
    .into_any()
}

pub fn frame(class: &'static str, top: Vec<AnyView>, main: AnyView) -> AnyView {
    view! { <div class=class>{top}<main>{main}</main></div> }.into_any()
}

/// A page with nothing in its bar.
pub fn page(main: AnyView) -> AnyView {
    frame("page", vec![bar(Vec::new())], main)
}

/// Uncontrolled, so that hydration leaves alone what was typed before it.
pub fn name_field(name: String) -> AnyView {
    view! {
        <label class="field">
            <span>"Your name"</span>
            <input type="text" name="name" value=name dir="auto" autocomplete="nickname" spellcheck="false" placeholder="Or we’ll make one up" />
        </label>
    }
    .into_any()
}

pub fn form_refusal(refusal: Option<Refusal>) -> AnyView {
    refusal.map_or_else(live::nothing, |refusal| announcement("alert", "refusal", move || refusal.to_string()))
}

pub fn connection_notice(connection: RwSignal<Connection>) -> AnyView {
    announcement("alert", "connection", move || match connection.get() {
        Connection::Live => String::new(),
        Connection::Reconnecting => "Reconnecting…".to_owned(),
        Connection::Refused(refusal) => refusal.to_string(),
    })
}

/// Minutes and seconds, as 1:05.
pub fn minutes(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

pub fn guesses(number: impl Into<usize>) -> String {
    count(number.into(), "guess", "guesses")
}

/// As "Ada, Bob and Cat".
pub fn series(items: &[String]) -> Option<String> {
    let (last, others) = items.split_last()?;
    Some(if others.is_empty() { last.clone() } else { format!("{} and {last}", others.join(", ")) })
}

/// As 46,656.
pub fn thousands(number: usize) -> String {
    if number < 1_000 { number.to_string() } else { format!("{},{:03}", thousands(number / 1_000), number % 1_000) }
}
