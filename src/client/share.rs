//! Getting an invite link to a friend. Plain HTTP pages have neither clipboard nor share sheet.

use super::page::navigator_has;
use leptos::{prelude::window, task::spawn_local};
use wasm_bindgen_futures::JsFuture;
use web_sys::ShareData;

/// Says whether the browser allowed it.
pub async fn copy(text: &str) -> bool {
    navigator_has("clipboard") && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}

pub fn has_sheet() -> bool {
    navigator_has("share")
}

pub fn open_sheet(text: &str, link: Option<&str>) {
    let data = ShareData::new();
    data.set_text(text);
    link.inspect(|link| data.set_url(link));
    // It fails when the player closes the sheet, which needs no answer.
    let shared = JsFuture::from(window().navigator().share_with_data(&data));
    spawn_local(async { drop(shared.await) });
}
