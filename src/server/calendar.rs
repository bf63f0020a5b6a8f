//! Days as a player counts them: the server's time, at the offset from UTC that their browser gave.

use super::identity;
use crate::{
    game::{Rules, Timestamp},
    protocol::OFFSET_COOKIE,
};
use axum::http::HeaderMap;
use std::fmt;
use time::{Date, Duration, OffsetDateTime, format_description::well_known::Iso8601};

const MINUTE: i64 = 60_000;
const DAY: i64 = 24 * 60 * MINUTE;
const EPOCH: Date = OffsetDateTime::UNIX_EPOCH.date();

/// Minutes ahead of UTC.
#[derive(Clone, Copy, Default)]
pub struct Zone(i64);

/// Counted from 1 January 1970.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Day(pub i64);

impl Zone {
    const FIRST: Self = Self(14 * 60);
    const LAST: Self = Self(-12 * 60);

    pub fn of(headers: &HeaderMap) -> Self {
        let minutes = identity::cookie(headers, OFFSET_COOKIE).and_then(|minutes| minutes.parse().ok());
        Self(minutes.unwrap_or(0).clamp(Self::LAST.0, Self::FIRST.0))
    }

    pub fn day_at(self, time: Timestamp) -> Day {
        Day((time.0 + self.0 * MINUTE).div_euclid(DAY))
    }

    pub fn end_of(self, day: Day) -> Timestamp {
        Timestamp((day.0 + 1) * DAY - self.0 * MINUTE)
    }
}

impl Day {
    /// Only in the form that `Display` gives, so that a day has one id.
    pub fn parse(text: &str) -> Option<Self> {
        let day = Self((Date::parse(text, &Iso8601::DATE).ok()? - EPOCH).whole_days());
        Some(day).filter(|day| day.to_string() == text)
    }

    /// Whether it is this day anywhere on Earth.
    pub fn is_current(self, now: Timestamp) -> bool {
        (Zone::LAST.day_at(now)..=Zone::FIRST.day_at(now)).contains(&self)
    }

    pub fn before(self) -> Self {
        Self(self.0 - 1)
    }

    pub fn rules(self) -> Rules {
        Rules::colours(4, 6).filter(|_| self.0 % 2 != 0).unwrap_or(Rules::DUEL)
    }

    /// As "8 January 2027", never broken across lines.
    pub fn words(self) -> String {
        let (year, month, day) = self.date().to_calendar_date();
        format!("{day}\u{a0}{month}\u{a0}{year}")
    }

    fn date(self) -> Date {
        EPOCH.saturating_add(Duration::days(self.0))
    }

    /// How many days in a row, up to this one, were cracked. Today breaks a streak only once it has been failed.
    pub fn streak(self, run: Option<(i64, i64)>) -> u32 {
        run.filter(|(_, last)| *last >= self.before().0).map_or(0, |(first, last)| (last - first + 1) as u32)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.date().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_has_one_id() {
        let day = Day::parse("2027-01-08").unwrap();
        assert_eq!((day, day.words().as_str()), (Day(20_826), "8\u{a0}January\u{a0}2027"));
        for text in ["20270108", "2027-008", "2027-W01-5", "2027-02-30", ""] {
            assert_eq!(Day::parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_day_is_current_for_fifty_hours() {
        let is_current = |hours: i64| Day(10).is_current(Timestamp(10 * DAY + hours * 60 * MINUTE));
        assert_eq!([-15, -14, 35, 36].map(is_current), [false, true, true, false]);
    }

    #[test]
    fn a_streak_lasts_until_a_whole_day_is_missed() {
        assert_eq!([Some((9, 10)), Some((7, 9)), Some((7, 8)), None].map(|run| Day(10).streak(run)), [2, 3, 0, 0]);
    }
}
