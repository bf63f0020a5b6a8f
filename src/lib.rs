//! Code Clash, a multiplayer code-breaking game. docs/architecture.md is the map.

#![recursion_limit = "256"]

pub mod api;
#[cfg(feature = "ssr")]
pub mod app;
pub mod client;
#[cfg(feature = "ssr")]
pub mod connections;
pub mod game;
#[cfg(feature = "ssr")]
mod pages;
pub mod protocol;
#[cfg(feature = "ssr")]
pub mod server;
pub mod solver;
#[cfg(feature = "ssr")]
pub mod store;
pub mod ui;

/// The browser's entry point.
#[cfg(feature = "hydrate")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    console_error_panic_hook::set_once();
    let page = protocol::json::read(&client::page::data("page")).expect("the server describes every page it hydrates");
    wasm_bindgen_futures::spawn_local(async { leptos::mount::hydrate_body(ui::load(page).await) });
}
