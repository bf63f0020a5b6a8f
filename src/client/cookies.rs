//! What the server needs to know of this device before it renders a page.

use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::HtmlDocument;

pub fn get(name: &str) -> Option<String> {
    let cookies = document().unchecked_into::<HtmlDocument>().cookie().ok()?;
    cookies.split("; ").find_map(|cookie| cookie.strip_prefix(name)?.strip_prefix('=')).map(str::to_owned)
}

pub fn set(name: &str, value: &str) {
    // It cannot fail on a page that has its player's cookie.
    let _ = document()
        .unchecked_into::<HtmlDocument>()
        .set_cookie(&format!("{name}={value}; Path=/; Max-Age=31536000; SameSite=Lax"));
}
