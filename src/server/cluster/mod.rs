//! Several instances on one database. The log alone decides games. What is said here is only
//! what passes: who is connected, reactions, voice and the queue.

mod rooms;

pub use rooms::RoomNews;

use super::{Server, talk::Routes};
use crate::{
    game::Timestamp,
    protocol::{RoomCode, Ticket},
    store::{Bus, Heard, PlayerId},
};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::Duration,
};
use tokio::{
    sync::{Notify, mpsc},
    time::{Instant, sleep},
};

/// An instance that has been silent for this long has gone.
const SILENCE: Duration = Duration::from_secs(3);
/// It speaks every second, so after this long something is wrong.
const OVERDUE: Duration = Duration::from_secs(2);
const ALIVE_SPACING: Duration = Duration::from_millis(50);
const RETRY: Duration = Duration::from_millis(250);
const MAX_UNSENT: usize = 100_000;

/// An instance's number. It takes a new one when it may have gone unheard, so that the others ask for everything again.
pub type Instance = u32;

pub struct Cluster {
    instance: AtomicU32,
    unsent: mpsc::Sender<Message>,
    is_alive_due: Notify,
    peers: Mutex<HashMap<Instance, Peer>>,
    /// When another instance last vanished, or lost or regained the database.
    mishap_at: Mutex<Timestamp>,
}

struct Peer {
    heard_at: Instant,
    can_save: bool,
    relay: Option<Routes>,
}

#[derive(Serialize, Deserialize)]
pub enum Message {
    /// Each second, and whenever who is at the queue changes.
    Alive {
        can_save: bool,
        online: u32,
        at_queue: Vec<PlayerId>,
        relay: Option<Routes>,
    },
    Ticket(PlayerId, Option<Ticket>),
    Room(RoomCode, Timestamp, RoomNews),
}

impl Cluster {
    pub fn new() -> (Self, mpsc::Receiver<Message>) {
        let (unsent, receiver) = mpsc::channel(MAX_UNSENT);
        let (instance, mishap_at) = (AtomicU32::new(rand::random()), Mutex::new(Timestamp(0)));
        (Self { instance, unsent, is_alive_due: Notify::new(), peers: Mutex::default(), mishap_at }, receiver)
    }

    pub fn relays(&self) -> Vec<Routes> {
        self.peers.lock().values().filter_map(|peer| peer.relay.clone()).collect()
    }

    pub fn size(&self) -> usize {
        self.peers.lock().len() + 1
    }

    /// The last time at which a move may have been stranded on another instance.
    pub fn last_mishap(&self, now: Timestamp) -> Timestamp {
        let is_one_overdue = self.peers.lock().values().any(|peer| peer.heard_at.elapsed() >= OVERDUE);
        if is_one_overdue { now } else { now.min(*self.mishap_at.lock()) }
    }

    fn renumber(&self) {
        self.instance.store(rand::random(), Ordering::SeqCst);
    }
}

impl Server {
    /// Does nothing on a server that is alone by design.
    pub(super) fn tell_peers(&self, message: impl FnOnce() -> Message) {
        if let Some(cluster) = &self.cluster
            && cluster.unsent.try_send(message()).is_err()
        {
            cluster.renumber();
        }
    }

    pub(super) fn say_alive(&self) {
        self.cluster.iter().for_each(|cluster| cluster.is_alive_due.notify_one());
    }

    /// It names everyone at the queue, so a crowd's arrivals share one.
    async fn keep_saying_alive(&self) {
        loop {
            self.joined().0.is_alive_due.notified().await;
            self.tell_peers(|| {
                let (online, at_queue) = self.lobby.lock().attendance();
                let can_save = !self.uptime.is_down(self.clock.now());
                Message::Alive { can_save, online, at_queue, relay: self.routes.clone().filter(Routes::is_embedded) }
            });
            sleep(ALIVE_SPACING).await;
        }
    }

    pub(super) fn join_cluster(self: &Arc<Self>, unsent: mpsc::Receiver<Message>) {
        let (speaker, listener, herald) = (self.clone(), self.clone(), self.clone());
        tokio::spawn(async move { herald.keep_saying_alive().await });
        tokio::spawn(async move { speaker.speak(unsent).await });
        tokio::spawn(async move { listener.listen().await });
    }

    fn joined(&self) -> (&Cluster, &Bus) {
        self.cluster.as_ref().zip(self.store.bus()).expect("only a server with a bus joins")
    }

    async fn speak(&self, mut unsent: mpsc::Receiver<Message>) {
        let ((cluster, bus), mut batch) = (self.joined(), Vec::new());
        while unsent.recv_many(&mut batch, 1_000).await > 0 {
            let text = serde_json::to_string(&(cluster.instance.load(Ordering::SeqCst), &batch)).expect("plain data");
            batch.clear();
            if bus.say(&text).await.is_err() {
                cluster.renumber();
                sleep(RETRY).await;
            }
        }
    }

    async fn listen(self: &Arc<Self>) {
        let (cluster, bus) = self.joined();
        loop {
            if let Ok(mut listener) = bus.listen().await {
                self.say_alive();
                self.make_up_for_gap();
                while let Ok(heard) = listener.next().await {
                    match heard {
                        Heard::Moved(code, seq) => self.follow_apart(code, seq),
                        // What another build says may be unreadable. Its games still are not.
                        Heard::Said(text) => match serde_json::from_str(&text) {
                            Ok((from, messages)) if from != cluster.instance.load(Ordering::SeqCst) => {
                                self.hear(from, messages).await
                            }
                            _ => {}
                        },
                    }
                }
            }
            sleep(RETRY).await;
        }
    }

    async fn hear(self: &Arc<Self>, from: Instance, messages: Vec<Message>) {
        let (cluster, _) = self.joined();
        let is_new = !cluster.peers.lock().contains_key(&from);
        let heard_at = Instant::now();
        cluster.peers.lock().entry(from).or_insert(Peer { heard_at, can_save: true, relay: None }).heard_at = heard_at;
        if is_new {
            tracing::info!(instances = cluster.size(), "an instance has joined");
            self.say_alive();
            self.make_up_for_gap();
        }
        for message in messages {
            match message {
                Message::Alive { can_save, online, at_queue, relay } => {
                    let before = cluster.peers.lock().insert(from, Peer { heard_at: Instant::now(), can_save, relay });
                    if before.is_some_and(|before| before.can_save != can_save) {
                        *cluster.mishap_at.lock() = self.clock.now();
                    }
                    if self.lobby.lock().hear_attendance(from, online, at_queue, self.clock.now()) {
                        self.queue.pair_soon();
                    }
                }
                Message::Ticket(player, ticket) => {
                    let _ticket = self.queue.lock_ticket(player).await;
                    self.lobby.lock().tell_ticket(player, ticket, self.clock.now());
                    self.queue.pair_soon();
                }
                Message::Room(code, at, news) => self.hear_of_room(from, code, at, news).await,
            }
        }
    }

    /// After anything may have been missed: checks the rooms and the tickets again, and asks who is where.
    fn make_up_for_gap(self: &Arc<Self>) {
        let (for_rooms, for_tickets) = (self.clone(), self.clone());
        tokio::spawn(async move {
            while for_rooms.check_rooms().await.is_err() {
                sleep(RETRY).await;
            }
        });
        tokio::spawn(async move { for_tickets.read_tickets_again().await });
    }

    /// Forgets the instances that have gone silent, and everyone who was connected to them.
    pub(super) async fn drop_silent_peers(self: &Arc<Self>) {
        let Some(cluster) = &self.cluster else { return };
        let gone: Vec<_> = cluster.peers.lock().extract_if(|_, peer| peer.heard_at.elapsed() >= SILENCE).collect();
        if !gone.is_empty() {
            *cluster.mishap_at.lock() = self.clock.now();
        }
        for (instance, _) in gone {
            tracing::info!(instances = cluster.size(), "an instance has gone");
            self.lobby.lock().forget_instance(instance);
            for code in self.rooms.codes() {
                if let Some(mut live) = self.loaded_room(code).await {
                    let now = live.now;
                    live.roster.forget_instance(instance, now);
                }
            }
            // It may have made a match, or changed a seat, and died before saying so.
            self.make_up_for_gap();
        }
    }
}
