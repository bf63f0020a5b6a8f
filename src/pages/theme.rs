//! The visitor's colour theme. It is in a cookie, so that the first paint is already right.

use crate::{protocol::Theme, server::identity};
use axum::http::HeaderMap;
use cookie::{Cookie, SameSite};

pub fn chosen(headers: &HeaderMap) -> Theme {
    identity::cookie(headers, Theme::COOKIE).map(|key| Theme::from_key(&key)).unwrap_or_default()
}

/// Safari forgets a cookie that a script set within a week, unless a server sets it again.
pub fn renewal(theme: Theme) -> Option<String> {
    let cookie = Cookie::build((Theme::COOKIE, theme.key())).path("/").max_age(identity::COOKIE_LIFETIME);
    (theme != Theme::default()).then(|| cookie.same_site(SameSite::Lax).to_string())
}

/// The theme's `--backdrop` when the system is light and when it is dark, for the browser's own bars.
pub fn backdrops(theme: Theme) -> [&'static str; 2] {
    let system = ["#f4f0ff", "#15112e"];
    match theme.key() {
        "light" => [system[0]; 2],
        "dark" => [system[1]; 2],
        "contrast" => ["#000000"; 2],
        "ocean" => ["#06202e"; 2],
        "paper" => ["#f5eddc"; 2],
        _ => system,
    }
}
