//! Telling the server where this device's days begin.

use super::cookies;
use crate::protocol::OFFSET_COOKIE;

/// Says whether the server's pages so far were rendered for another time zone.
pub fn remember_zone() -> bool {
    let before = cookies::get(OFFSET_COOKIE);
    cookies::set(OFFSET_COOKIE, &(-js_sys::Date::new_0().get_timezone_offset() as i32).to_string());
    cookies::get(OFFSET_COOKIE).is_some_and(|now| now != before.as_deref().unwrap_or("0"))
}
