//! Telling the server where this device's days begin.

use super::cookies;
use crate::{game::Timestamp, protocol::OFFSET_COOKIE};
use js_sys::Date;

/// Says whether the server's pages so far were rendered for another time zone.
pub fn remember_zone() -> bool {
    let before = cookies::get(OFFSET_COOKIE);
    cookies::set(OFFSET_COOKIE, &(-Date::new_0().get_timezone_offset() as i32).to_string());
    cookies::get(OFFSET_COOKIE).is_some_and(|now| now != before.as_deref().unwrap_or("0"))
}

/// The server reckons `midnight` by the zone's present offset, but the clocks may change before then.
pub fn across_clock_change(midnight: Timestamp) -> Timestamp {
    let minutes = Date::new(&(midnight.0 as f64).into()).get_timezone_offset() - Date::new_0().get_timezone_offset();
    // Where the clocks skip midnight itself, the day still begins at that moment.
    let moved = midnight.0 + minutes as i64 * 60_000;
    let day_of_month = |time: i64| Date::new(&(time as f64).into()).get_date();
    Timestamp(if day_of_month(moved - 1) == day_of_month(moved) { midnight.0 } else { moved })
}
