//! Rate limits. Those per network leave room for 150 people behind one router.

use super::{Caller, Clock};
use crate::{game::Timestamp, protocol::Refusal, store::PlayerId};
use governor::{Quota, RateLimiter, middleware::NoOpMiddleware, state::keyed::HashMapStateStore};
use parking_lot::Mutex;
use std::{collections::HashMap, hash::Hash, net::IpAddr, num::NonZeroU32, time::Duration};

/// After the burst this allows some 17,000 tries a day at 387 million codes.
const WRONG_CODE_INTERVAL: Duration = Duration::from_secs(10);
const MAX_UNSEATED_CONNECTIONS: u32 = 1_000;

pub type Limiter<K> = RateLimiter<K, HashMapStateStore<K>, Clock, NoOpMiddleware<Duration>>;

pub struct Limits {
    enabled: bool,
    commands: Limiter<PlayerId>,
    talk: Limiter<PlayerId>,
    reactions: Limiter<PlayerId>,
    entries: Limiter<IpAddr>,
    heavy_work: Limiter<IpAddr>,
    wrong_codes: Limiter<IpAddr>,
    blocked_until: Mutex<HashMap<IpAddr, Timestamp>>,
    unseated: Mutex<HashMap<IpAddr, u32>>,
}

pub fn limiter<K: Clone + Eq + Hash>(clock: &Clock, interval: Duration, burst: u32) -> Limiter<K> {
    let quota = Quota::with_period(interval).zip(NonZeroU32::new(burst)).map(|(quota, burst)| quota.allow_burst(burst));
    RateLimiter::hashmap_with_clock(quota.expect("neither is zero"), clock.clone())
}

impl Limits {
    pub fn new(clock: &Clock, enabled: bool) -> Self {
        Self {
            enabled,
            commands: limiter(clock, Duration::from_millis(100), 30),
            talk: limiter(clock, Duration::from_millis(200), 100),
            reactions: limiter(clock, Duration::from_secs(1), 5),
            entries: limiter(clock, Duration::from_millis(200), 600),
            heavy_work: limiter(clock, Duration::from_secs(5), 30),
            wrong_codes: limiter(clock, WRONG_CODE_INTERVAL, 300),
            blocked_until: Mutex::default(),
            unseated: Mutex::default(),
        }
    }

    fn allow<K: Clone + Eq + Hash>(&self, limiter: &Limiter<K>, key: K, refusal: Refusal) -> Result<(), Refusal> {
        if self.enabled && limiter.check_key(&key).is_err() { Err(refusal) } else { Ok(()) }
    }

    pub fn allow_command(&self, caller: Caller) -> Result<(), Refusal> {
        self.allow(&self.commands, caller.player, Refusal::TooFast)
    }

    /// Counted apart from commands, so that setting up five calls never costs a guess.
    pub fn allow_talk(&self, caller: Caller) -> Result<(), Refusal> {
        self.allow(&self.talk, caller.player, Refusal::TooFast)
    }

    pub fn allow_reaction(&self, caller: Caller) -> Result<(), Refusal> {
        self.allow(&self.reactions, caller.player, Refusal::TooManyReactions)
    }

    /// Making a room, joining one, or queueing. Cookies are free, so these count per network too.
    pub fn allow_entry(&self, caller: Caller) -> Result<(), Refusal> {
        self.allow_command(caller)?;
        self.allow(&self.entries, caller.network, Refusal::TooManyEntries)
    }

    /// Going through all of a player's data.
    pub fn allow_heavy_work(&self, caller: Caller) -> Result<(), Refusal> {
        self.allow(&self.heavy_work, caller.network, Refusal::TooMuchWork)
    }

    /// Once a network has used up its wrong codes, right ones are refused alike, or it could go on guessing.
    pub fn allow_lookup(&self, caller: Caller, found: bool, now: Timestamp) -> Result<(), Refusal> {
        let mut blocked_until = self.blocked_until.lock();
        if blocked_until.get(&caller.network).is_some_and(|until| now < *until) {
            return Err(Refusal::TooManyWrongCodes);
        }
        if self.enabled && !found && self.wrong_codes.check_key(&caller.network).is_err() {
            blocked_until.insert(caller.network, now + WRONG_CODE_INTERVAL);
        }
        Ok(())
    }

    /// Counts a connection with no seat behind it, until [`Self::release_unseated`].
    pub fn admit_unseated(&self, caller: Caller) -> Result<(), Refusal> {
        let mut unseated = self.unseated.lock();
        let open = unseated.entry(caller.network).or_default();
        if self.enabled && *open >= MAX_UNSEATED_CONNECTIONS {
            return Err(Refusal::TooManyConnections);
        }
        *open += 1;
        Ok(())
    }

    pub fn release_unseated(&self, caller: Caller) {
        self.unseated.lock().entry(caller.network).and_modify(|open| *open -= 1);
    }

    pub fn forget_idle(&self, now: Timestamp) {
        self.commands.retain_recent();
        self.talk.retain_recent();
        self.reactions.retain_recent();
        self.entries.retain_recent();
        self.heavy_work.retain_recent();
        self.wrong_codes.retain_recent();
        self.blocked_until.lock().retain(|_, until| now < *until);
        self.unseated.lock().retain(|_, open| *open > 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pupil(number: u8) -> Caller {
        Caller { player: PlayerId([number; 16]), network: [192, 0, 2, 1].into() }
    }

    #[test]
    fn a_school_fits_behind_one_router_but_a_flood_does_not() {
        let limits = Limits::new(&Clock::Manual(Default::default()), true);
        for number in 0..150 {
            for _ in 0..4 {
                limits.allow_entry(pupil(number)).unwrap();
                limits.admit_unseated(pupil(number)).unwrap();
            }
        }
        assert_eq!(limits.allow_entry(pupil(200)), Err(Refusal::TooManyEntries));
        (600..1_000).for_each(|_| limits.admit_unseated(pupil(200)).unwrap());
        assert_eq!(limits.admit_unseated(pupil(200)), Err(Refusal::TooManyConnections));
        limits.release_unseated(pupil(0));
        assert_eq!(limits.admit_unseated(pupil(200)), Ok(()));
    }
}
