//! Who is online and who is at the queue, and telling the menu and the lobby so.

use super::{
    Caller, Outbox, Server,
    attendance::{Attendance, LINGER},
    cluster::Instance,
};
use crate::{
    game::{Game, Timestamp},
    protocol::{Lobby, Push, Ticket},
    store::{PlayerId, Queued},
};
use std::{
    collections::{HashMap, HashSet, VecDeque},
    time::Duration,
};

/// A ticket survives its connection this long, to cover a slow page load or a restart. It is not matched meanwhile.
const TICKET_GRACE: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Hall {
    online: HashMap<PlayerId, Attendance>,
    at_queue: HashMap<PlayerId, Attendance>,
    /// Those who have disconnected and will stop counting as online, oldest first.
    leaving: VecDeque<(Timestamp, PlayerId)>,
    /// The unmatched tickets, as last read from the store.
    waiting: Vec<(PlayerId, Game)>,
    watchers: Vec<Watcher>,
    /// How many are online at each other instance, and who is at its queue.
    elsewhere: HashMap<Instance, (u32, HashSet<PlayerId>)>,
}

struct Watcher {
    player: PlayerId,
    outbox: Outbox,
    queueing: bool,
    told: Lobby,
}

impl Hall {
    pub fn arrive(&mut self, player: PlayerId) {
        self.online.entry(player).or_default().arrive();
    }

    pub fn leave(&mut self, player: PlayerId, now: Timestamp) {
        self.online.entry(player).or_default().leave(now);
        self.leaving.push_back((now + LINGER, player));
    }

    /// Adds a connection to the menu or, if `queueing`, to the queue, and tells it how things stand.
    pub fn watch(&mut self, player: PlayerId, outbox: &Outbox, queueing: bool, ticket: Option<Ticket>, now: Timestamp) {
        if queueing {
            self.at_queue.entry(player).or_default().arrive();
        }
        let told = self.status(player, ticket, now);
        outbox.send(Push::Lobby(told.clone()));
        self.watchers.push(Watcher { player, outbox: outbox.clone(), queueing, told });
    }

    pub fn unwatch(&mut self, outbox: &Outbox, now: Timestamp) {
        for watcher in self.watchers.extract_if(.., |watcher| watcher.outbox == *outbox).filter(|gone| gone.queueing) {
            self.at_queue.entry(watcher.player).or_default().leave(now);
        }
    }

    pub fn disconnect_queue(&self) {
        self.watchers.iter().filter(|watcher| watcher.queueing).for_each(|watcher| watcher.outbox.close());
    }

    pub fn disconnect_all(&self) {
        self.watchers.iter().for_each(|watcher| watcher.outbox.close());
    }

    /// How many are online here, and who is at the queue here.
    pub fn attendance(&self) -> (u32, Vec<PlayerId>) {
        let at_queue = self.at_queue.iter().filter(|(_, attendance)| attendance.is_connected());
        (self.online.len() as u32, at_queue.map(|(player, _)| *player).collect())
    }

    /// Takes in another instance's [`Self::attendance`]. Says whether anyone has come to its queue.
    pub fn hear_attendance(
        &mut self,
        instance: Instance,
        online: u32,
        at_queue: Vec<PlayerId>,
        now: Timestamp,
    ) -> bool {
        let has_newcomer = at_queue.iter().any(|player| !self.is_at_queue(*player));
        at_queue.iter().for_each(|player| self.at_queue.entry(*player).or_default().touch(now));
        self.elsewhere.insert(instance, (online, HashSet::from_iter(at_queue)));
        has_newcomer
    }

    pub fn forget_instance(&mut self, instance: Instance) {
        self.elsewhere.remove(&instance);
    }

    /// Only someone connected at this very moment may be matched.
    pub fn is_at_queue(&self, player: PlayerId) -> bool {
        self.at_queue.get(&player).is_some_and(|attendance| attendance.is_connected())
            || self.elsewhere.values().any(|(_, at_queue)| at_queue.contains(&player))
    }

    pub fn set_waiting<'a>(&mut self, waiting: impl Iterator<Item = &'a Queued>) {
        self.waiting = waiting.map(|queued| (queued.holder.player, queued.ticket.game)).collect();
    }

    /// Tells a player's lobby tabs what became of their ticket.
    pub fn tell_ticket(&mut self, player: PlayerId, ticket: Option<Ticket>, now: Timestamp) {
        self.waiting.retain(|(waiting, _)| *waiting != player);
        self.at_queue.entry(player).or_default().touch(now);
        for watcher in self.watchers.iter_mut().filter(|watcher| watcher.player == player && watcher.queueing) {
            // Another instance's word of a new ticket can come after its match.
            let matched = watcher.told.ticket.filter(|told| told.matched.is_some());
            if matched.is_some_and(|matched| ticket == Some(Ticket { matched: None, ..matched })) {
                continue;
            }
            watcher.told.ticket = ticket;
            watcher.outbox.send(Push::Lobby(watcher.told.clone()));
        }
    }

    /// Those of `holders` whose ticket has outlived its connection. One never seen starts its grace now.
    pub fn lapsed(&mut self, holders: Vec<PlayerId>, now: Timestamp) -> Vec<PlayerId> {
        for player in &holders {
            if !self.at_queue.contains_key(player) {
                self.at_queue.entry(*player).or_default().touch(now);
            }
        }
        self.at_queue.retain(|_, attendance| attendance.seen_within(TICKET_GRACE, now));
        holders.into_iter().filter(|player| !self.at_queue.contains_key(player)).collect()
    }

    /// Tells each watcher what has changed since it last heard.
    pub fn announce(&mut self, now: Timestamp) {
        while let Some((_, player)) = self.leaving.pop_front_if(|(gone_at, _)| *gone_at <= now) {
            if self.online.get(&player).is_some_and(|attendance| !attendance.seen_within(LINGER, now)) {
                self.online.remove(&player);
            }
        }
        let mut watchers = std::mem::take(&mut self.watchers);
        for watcher in &mut watchers {
            let status = self.status(watcher.player, watcher.told.ticket, now);
            if status != watcher.told {
                watcher.outbox.send(Push::Lobby(status.clone()));
                watcher.told = status;
            }
        }
        self.watchers = watchers;
    }

    fn status(&self, viewer: PlayerId, ticket: Option<Ticket>, now: Timestamp) -> Lobby {
        let is_there = |player| self.at_queue.get(player).is_some_and(|attendance| attendance.seen_within(LINGER, now));
        let is_wanted = |game: &Game| {
            self.waiting.iter().any(|(player, wanted)| wanted == game && *player != viewer && is_there(player))
        };
        let online = self.online.len() + usize::from(!self.online.contains_key(&viewer));
        let online = online as u32 + self.elsewhere.values().map(|(online, _)| online).sum::<u32>();
        Lobby { online, wanted: Game::ALL.into_iter().filter(is_wanted).collect(), ticket }
    }
}

impl Server {
    pub fn look_at_lobby(&self, caller: Caller, ticket: Option<Ticket>) -> Lobby {
        self.lobby.lock().status(caller.player, ticket, self.clock.now())
    }
}
