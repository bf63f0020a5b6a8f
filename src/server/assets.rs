//! The client, styles and pictures, embedded by the build script.

use axum::{
    extract::Path,
    http::{
        HeaderMap, StatusCode,
        header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, VARY},
    },
    response::{IntoResponse, Response},
};

#[cfg(live_styles)]
#[path = "../../build/stylesheet.rs"]
mod stylesheet;

/// A hash of every asset. It names their folder, and tells a page from another build.
pub const BUILD: &str = env!("CODECLASH_BUILD");
/// Each part of the WASM that loads on demand, and its files, less their extension.
pub const PARTS: &[(&str, &[&str])] = include!(concat!(env!("OUT_DIR"), "/parts.rs"));

struct Asset {
    name: &'static str,
    mime: &'static str,
    plain: &'static [u8],
    /// By content encoding, smallest first.
    encoded: &'static [(&'static str, &'static [u8])],
}

static ASSETS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

pub fn path(name: &str) -> String {
    format!("/pkg/{BUILD}/{name}")
}

/// Files that the device shows for the installed app. No page uses them.
const APP_PREFIX: &str = "app-";

/// The address of everything that a page can need.
pub fn page_files() -> Vec<String> {
    let is_needed = |name: &&str| !name.starts_with(APP_PREFIX) && !["preview.png", "rubik-license.txt"].contains(name);
    let names = ASSETS.iter().map(|asset| asset.name).filter(is_needed);
    names.chain(cfg!(live_styles).then_some("codeclash.css")).map(path).collect()
}

/// Serves `/app/{name}`. A browser would take an icon at a new address for a new icon, at every build.
pub async fn serve_app_picture(Path(name): Path<String>) -> Response {
    match ASSETS.iter().find(|asset| asset.name.strip_prefix(APP_PREFIX) == Some(&name)) {
        Some(asset) => {
            ([(CONTENT_TYPE, asset.mime), (CACHE_CONTROL, "public, max-age=86400")], asset.plain).into_response()
        }
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

/// Serves `/pkg/{build}/{name}`. Another build's address gets nothing, so old and new never mix.
pub async fn serve(Path((build, name)): Path<(String, String)>, headers: HeaderMap) -> Response {
    #[cfg(live_styles)]
    if name == "codeclash.css" {
        return (
            [(CONTENT_TYPE, "text/css"), (CACHE_CONTROL, "no-store")],
            stylesheet::read().map_err(|error| error.to_string()),
        )
            .into_response();
    }
    let Some(asset) = ASSETS.iter().find(|asset| asset.name == name && build == BUILD) else {
        return (StatusCode::NOT_FOUND, [(CACHE_CONTROL, "no-store")]).into_response();
    };
    let accepted = headers.get(ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let encoded = asset.encoded.iter().find(|(encoding, _)| accepted.split(',').any(|offer| offer.trim() == *encoding));
    let headers =
        [(CONTENT_TYPE, asset.mime), (CACHE_CONTROL, "public, max-age=31536000, immutable"), (VARY, "accept-encoding")];
    match encoded {
        Some((encoding, bytes)) => (headers, [(CONTENT_ENCODING, *encoding)], *bytes).into_response(),
        None => (headers, asset.plain).into_response(),
    }
}
