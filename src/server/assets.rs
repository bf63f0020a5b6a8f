//! The client, styles and pictures, embedded by the build script.

use super::Server;
use crate::store::{StoredAsset, Unavailable};
use axum::{
    extract::{Path, State},
    http::{
        HeaderMap, StatusCode,
        header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, VARY},
    },
    response::{IntoResponse, Response},
};
use std::sync::{Arc, LazyLock};

#[path = "../../build/stylesheet.rs"]
mod stylesheet;

/// A hash of every asset. It names their folder, and tells a page from another build.
/// A suffix makes the same binary count as another build, which is how updates are tested.
pub fn build() -> &'static str {
    static BUILD: LazyLock<String> = LazyLock::new(|| {
        env!("CODECLASH_BUILD").to_owned() + &std::env::var("CODECLASH_BUILD_SUFFIX").unwrap_or_default()
    });
    &BUILD
}

/// Each part of the WASM that loads on demand, and its files, less their extension.
pub const PARTS: &[(&str, &[&str])] = include!(concat!(env!("OUT_DIR"), "/parts.rs"));

const FOR_EVER: &str = "public, max-age=31536000, immutable";

struct Asset {
    name: &'static str,
    mime: &'static str,
    plain: &'static [u8],
    /// By content encoding, smallest first.
    encoded: &'static [(&'static str, &'static [u8])],
}

static ASSETS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

pub fn path(name: &str) -> String {
    format!("/pkg/{}/{name}", build())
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

/// Serves `/pkg/{build}/{name}`. Another build's address never gets this one's file, so old and new never mix.
pub async fn serve(
    State(server): State<Arc<Server>>,
    Path((build, name)): Path<(String, String)>,
    headers: HeaderMap,
) -> Response {
    if cfg!(live_styles) && name == "codeclash.css" {
        return (
            [(CONTENT_TYPE, "text/css"), (CACHE_CONTROL, "no-store")],
            stylesheet::read().map_err(|error| error.to_string()),
        )
            .into_response();
    }
    let Some(asset) = ASSETS.iter().find(|asset| asset.name == name && build == self::build()) else {
        return server
            .asset_of_another_build(&build, &name)
            .await
            .unwrap_or_else(|| (StatusCode::NOT_FOUND, [(CACHE_CONTROL, "no-store")]).into_response());
    };
    let accepted = headers.get(ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let encoded = asset.encoded.iter().find(|(encoding, _)| accepted.split(',').any(|offer| offer.trim() == *encoding));
    let headers = [(CONTENT_TYPE, asset.mime), (CACHE_CONTROL, FOR_EVER), (VARY, "accept-encoding")];
    match encoded {
        Some((encoding, bytes)) => (headers, [(CONTENT_ENCODING, *encoding)], *bytes).into_response(),
        None => (headers, asset.plain).into_response(),
    }
}

impl Server {
    /// With the one encoding that every browser takes.
    pub(super) async fn share_assets(&self) -> Result<(), Unavailable> {
        let stored = |asset: &Asset| {
            let gzipped = asset.encoded.iter().find(|(encoding, _)| *encoding == "gzip");
            let (encoding, bytes) =
                gzipped.map_or((None, asset.plain), |&(encoding, bytes)| (Some(encoding.to_owned()), bytes));
            (asset.name, StoredAsset { mime: asset.mime.to_owned(), encoding, bytes: bytes.to_vec() })
        };
        // A development build's are a hundred times the size.
        let shared = ASSETS.iter().filter(|asset| !asset.name.starts_with(APP_PREFIX) && asset.plain.len() < 4 << 20);
        self.store.share_assets(build(), shared.map(stored).collect(), self.clock.now()).await
    }

    async fn asset_of_another_build(&self, build: &str, name: &str) -> Option<Response> {
        let is_plausible = build != self::build() && !format!("{build}{name}").contains(char::is_control);
        self.store.bus().filter(|_| is_plausible)?;
        let StoredAsset { mime, encoding, bytes } = self.store.shared_asset(build, name).await.ok()??;
        Some(
            (
                [(CONTENT_TYPE, mime.as_str()), (CACHE_CONTROL, FOR_EVER)],
                encoding.map(|encoding| [(CONTENT_ENCODING, encoding)]),
                bytes,
            )
                .into_response(),
        )
    }
}
