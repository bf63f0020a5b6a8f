//! Which rooms are in memory, who may touch one, and when each must be woken.

use super::{
    Caller, Server,
    cluster::{Message, RoomNews},
    live_room::{LiveRoom, summary},
};
use crate::{
    game::{Room, Timestamp},
    protocol::{Push, Refusal, RoomCode},
};
use parking_lot::Mutex;
use std::{
    collections::{BTreeSet, HashMap},
    ops::{Deref, DerefMut},
    sync::Arc,
    time::Duration,
};
use tokio::sync::OwnedMutexGuard;

const RETRY_AFTER: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Rooms {
    slots: Mutex<HashMap<RoomCode, Arc<tokio::sync::Mutex<Slot>>>>,
    alarms: Mutex<BTreeSet<(Timestamp, RoomCode)>>,
}

#[derive(Default)]
struct Slot {
    live: Option<LiveRoom>,
    alarm: Option<Timestamp>,
}

/// How much of what other instances have done a room must know.
#[derive(Clone, Copy, PartialEq)]
pub enum Freshness {
    Latest,
    /// Enough for a command, which is decided again if it is refused or overtaken.
    AsHeard,
}

/// Sole use of a room, commits included. Letting go sends its news and sets its next alarm.
pub struct RoomGuard<'a> {
    pub server: &'a Server,
    pub code: RoomCode,
    slot: OwnedMutexGuard<Slot>,
    /// The time up to which the room has caught up.
    pub now: Timestamp,
}

impl Rooms {
    pub fn take_due(&self, now: Timestamp) -> Vec<RoomCode> {
        let mut alarms = self.alarms.lock();
        std::iter::from_fn(|| alarms.first().filter(|(at, _)| *at <= now).is_some().then(|| alarms.pop_first())?)
            .map(|(_, code)| code)
            .collect()
    }

    pub fn codes(&self) -> Vec<RoomCode> {
        self.slots.lock().keys().copied().collect()
    }

    pub fn contains(&self, code: RoomCode) -> bool {
        self.slots.lock().contains_key(&code)
    }

    pub fn len(&self) -> usize {
        self.slots.lock().len()
    }

    pub fn is_empty(&self) -> bool {
        self.slots.lock().is_empty()
    }

    /// Frees the empty slots left by those who gave up waiting for one.
    pub fn forget_unloaded(&self) {
        let in_use = |slot: &Slot| slot.live.is_some() || slot.alarm.is_some();
        self.slots
            .lock()
            .retain(|_, slot| Arc::strong_count(slot) > 1 || slot.try_lock().is_ok_and(|slot| in_use(&slot)));
    }
}

impl Server {
    async fn lock_slot(&self, code: RoomCode) -> RoomGuard<'_> {
        let slot = self.rooms.slots.lock().entry(code).or_default().clone();
        RoomGuard { server: self, code, slot: slot.lock_owned().await, now: self.clock.now() }
    }

    /// The room, loaded and caught up with the time and with other instances.
    pub(super) async fn room(&self, code: RoomCode) -> Result<RoomGuard<'_>, Refusal> {
        self.room_as(code, Freshness::Latest).await
    }

    async fn room_as(&self, code: RoomCode, freshness: Freshness) -> Result<RoomGuard<'_>, Refusal> {
        let mut guard = self.lock_slot(code).await;
        guard.ready(freshness).await?;
        guard.used_at = guard.now;
        Ok(guard)
    }

    /// The same, for a code that someone may be guessing at.
    pub(super) async fn find_room(
        &self,
        caller: Caller,
        code: RoomCode,
        freshness: Freshness,
    ) -> Result<RoomGuard<'_>, Refusal> {
        // An attempt is its breaker's alone.
        let is_hidden =
            |live: &RoomGuard| matches!(live.room, Room::Attempt(_)) && live.roster.any_seat(caller.player).is_none();
        let found = self
            .room_as(code, freshness)
            .await
            .and_then(|live| if is_hidden(&live) { Err(Refusal::NoSuchRoom) } else { Ok(live) });
        if !found.as_ref().is_ok_and(|live| live.roster.any_seat(caller.player).is_some()) {
            self.limits.allow_lookup(caller, !matches!(found, Err(Refusal::NoSuchRoom)), self.clock.now())?;
        }
        found
    }

    /// The room if it is in memory, as it stands.
    pub(super) async fn loaded_room(&self, code: RoomCode) -> Option<RoomGuard<'_>> {
        Some(self.lock_slot(code).await).filter(|guard| guard.slot.live.is_some())
    }

    /// Holds rooms still while their seats are changed in the store. Let go, each is loaded afresh, and its
    /// viewers reconnect. Only one caller at a time may hold several rooms.
    pub(super) async fn unload(&self, codes: Vec<RoomCode>) -> Vec<RoomGuard<'_>> {
        let mut guards = Vec::new();
        for code in codes {
            let mut guard = self.lock_slot(code).await;
            guard.slot.live.iter_mut().for_each(|live| live.is_stale = true);
            guards.push(guard);
        }
        guards
    }

    pub(super) fn unload_elsewhere(&self, code: RoomCode) {
        self.tell_peers(|| Message::Room(code, self.clock.now(), RoomNews::Stale));
    }

    /// Whether there is room for one more game or onlooker.
    pub(super) fn allow_newcomer(&self) -> Result<(), Refusal> {
        if self.capacity.is_crowded() { Err(Refusal::ServerFull) } else { Ok(()) }
    }

    pub(super) fn allow_new_room(&self) -> Result<(), Refusal> {
        if self.rooms.len() >= self.options.max_rooms { Err(Refusal::ServerFull) } else { self.allow_newcomer() }
    }

    /// Reserves an unused code for the room that `make` gives. The caller must commit its opening.
    pub(super) async fn new_room(
        &self,
        make: impl Fn(RoomCode, Timestamp) -> LiveRoom,
    ) -> Result<RoomGuard<'_>, Refusal> {
        loop {
            let code = RoomCode::random(&mut rand::rng());
            let mut guard = self.lock_slot(code).await;
            if !self.store.room_exists(code).await? {
                guard.slot.live = Some(make(code, guard.now));
                return Ok(guard);
            }
        }
    }

    /// Does whatever time has made due in a room, and unloads it if it is idle.
    pub(super) async fn wake(&self, code: RoomCode) {
        let mut guard = self.lock_slot(code).await;
        guard.set_alarm(None);
        let now = guard.now;
        match guard.ready(Freshness::AsHeard).await {
            Ok(()) => guard.roster.settle(now),
            Err(Refusal::NoSuchRoom) => return,
            Err(_) => return guard.set_alarm(Some(now + RETRY_AFTER)),
        }
        guard.tell_everyone(now);
        if guard.idle_at().is_some_and(|idle_at| idle_at <= now) {
            // The sweep takes over from here. If this write fails, it merely comes early.
            let _ = self.store.write(vec![summary(code, guard.seq(), &guard.room)]).await;
            guard.slot.live = None;
        }
    }
}

impl RoomGuard<'_> {
    async fn ready(&mut self, freshness: Freshness) -> Result<(), Refusal> {
        let server = self.server;
        if self.slot.live.is_none() {
            // Boxed, so that the futures of rooms already loaded stay small.
            let stored = Box::pin(server.store.load_room(self.code)).await?.ok_or(Refusal::NoSuchRoom)?;
            self.now = server.clock.now();
            self.slot.live = Some(LiveRoom::restore(self.code, stored, self.now).ok_or(Refusal::Unavailable)?);
            self.introduce();
        } else if freshness == Freshness::Latest {
            let now = self.now;
            self.follow_log(server, now).await?;
        }
        let now = self.now;
        self.catch_up(server, now).await
    }

    fn set_alarm(&mut self, at: Option<Timestamp>) {
        let mut alarms = self.server.rooms.alarms.lock();
        if let Some(old) = std::mem::replace(&mut self.slot.alarm, at) {
            alarms.remove(&(old, self.code));
        }
        alarms.extend(at.map(|at| (at, self.code)));
    }
}

impl Drop for RoomGuard<'_> {
    fn drop(&mut self) {
        if self.slot.live.is_some() {
            self.share_roster();
        }
        let next = match self.slot.live.take_if(|live| live.in_doubt || live.is_stale) {
            Some(mut doubted) => {
                // They reconnect to the room as reloaded from the log, and send their requests again.
                let has_failed = doubted.in_doubt;
                for viewer in doubted.audience.viewers() {
                    if has_failed {
                        viewer.outbox.send(Push::Refused { id: None, refusal: Refusal::Unavailable });
                    }
                    viewer.outbox.close();
                }
                self.tell_peers(RoomNews::Hello);
                Some(self.server.clock.now() + RETRY_AFTER)
            }
            None => self.slot.live.as_mut().and_then(|live| {
                live.settle_voices(self.now);
                if !live.audience.is_crowd() {
                    live.tell_everyone(self.now);
                }
                // A crowd hears at the next ring of the alarms, with whatever else has happened by then.
                if live.has_news() { Some(self.now) } else { live.next_deadline() }
            }),
        };
        // An alarm that comes too early only sets the next one, so a move need not touch it.
        if next.is_some_and(|next| self.slot.alarm.is_none_or(|alarm| next < alarm)) {
            self.set_alarm(next);
        }
        // Wrong codes must not count as rooms.
        if self.slot.live.is_none() && self.slot.alarm.is_none() {
            let mut slots = self.server.rooms.slots.lock();
            if Arc::strong_count(OwnedMutexGuard::mutex(&self.slot)) == 2 {
                slots.remove(&self.code);
            }
        }
    }
}

impl Deref for RoomGuard<'_> {
    type Target = LiveRoom;

    fn deref(&self) -> &LiveRoom {
        self.slot.live.as_ref().expect("a guard is handed out only with its room loaded")
    }
}

impl DerefMut for RoomGuard<'_> {
    fn deref_mut(&mut self) -> &mut LiveRoom {
        self.slot.live.as_mut().expect("a guard is handed out only with its room loaded")
    }
}
