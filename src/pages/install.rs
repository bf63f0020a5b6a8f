//! What lets a browser install the app and keep it: the manifest and the service worker.

use super::{document::DESCRIPTION, theme};
use crate::{
    client::{install::WORKER, local::Mode},
    game::Game,
    protocol::Theme,
    server::{Server, assets},
};
use axum::{
    Router,
    http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE},
    response::IntoResponse,
    routing::get,
};
use serde_json::json;
use std::sync::Arc;

pub const MANIFEST: &str = "/manifest.webmanifest";

pub fn routes() -> Router<Arc<Server>> {
    Router::new().route(MANIFEST, get(manifest)).route(WORKER, get(worker))
}

pub fn picture(name: &str) -> String {
    format!("/app/{name}")
}

async fn manifest() -> impl IntoResponse {
    let icon =
        |name, sizes, purpose| json!({ "src": picture(name), "sizes": sizes, "type": "image/png", "purpose": purpose });
    let screenshot = |name, sizes, form, label| json!({ "src": picture(name), "sizes": sizes, "type": "image/png", "form_factor": form, "label": label });
    let shortcut =
        |mode: Mode| json!({ "name": mode.title(), "url": mode.path(), "icons": [icon("192.png", "192x192", "any")] });
    let [_, backdrop] = theme::backdrops(Theme::default());
    let shortcuts =
        [Mode::Computer(Game::Clash), Mode::Computer(Game::Duel), Mode::PassAndPlay(Game::Clash), Mode::Solo]
            .map(shortcut);
    let manifest = json!({
        "id": "/",
        "name": "Code Clash",
        "short_name": "Code Clash",
        "description": DESCRIPTION,
        "lang": "en",
        "categories": ["games"],
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": backdrop,
        "theme_color": backdrop,
        "icons": [
            icon("192.png", "192x192", "any"),
            icon("512.png", "512x512", "any"),
            icon("maskable.png", "512x512", "maskable"),
        ],
        "screenshots": [
            screenshot("phone.png", "360x640", "narrow", "A game of Clash"),
            screenshot("desktop.png", "1280x800", "wide", "A game of Duel"),
        ],
        "shortcuts": shortcuts,
    });
    ([(CONTENT_TYPE, "application/manifest+json")], manifest.to_string())
}

/// Its text differs with each build, which is how a browser learns of one.
async fn worker() -> impl IntoResponse {
    let script = include_str!("service-worker.js")
        .replace("{build}", assets::build())
        .replace("{files}", &assets::page_files().join(" "))
        .replace("{styles}", if cfg!(live_styles) { "live" } else { "built" });
    ([(CONTENT_TYPE, "text/javascript"), (CONTENT_SECURITY_POLICY, "default-src 'none'; connect-src 'self'")], script)
}
