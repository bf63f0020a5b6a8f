//! One room, its players, and the things that befall them.

use super::{asks::Asker, checks::Log, tab::Tab};
use crate::support::TestServer;
use codeclash::{
    game::{Game, Seat},
    protocol::{Push, Request, RoomCode, Stance, Topic},
    server::{Outbox, Reply, Subscription, drain},
};
use futures::FutureExt;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use std::collections::{BTreeSet, HashSet};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Friends,
    Strangers,
    Party,
    Attempt,
}

pub struct Run {
    pub kind: Kind,
    pub server: TestServer,
    pub code: RoomCode,
    pub tabs: Vec<Tab>,
    /// Requests whose change a player has been told of.
    pub acknowledged: HashSet<i64>,
    /// The names of the events so far, and of some faults.
    pub happened: BTreeSet<String>,
    pub log: Log,
    /// Keeps the room in memory, so that when it leaves is never up to the real clock.
    pub projector: Option<Subscription>,
    rng: StdRng,
}

pub const OWN_SEAT: Stance = Stance::Prefer(Seat::HOST);

impl Run {
    pub async fn begin(kind: Kind, seed: u64) -> Self {
        let server = TestServer::seeded(seed).await;
        let players = [(Kind::Party, 5), (Kind::Attempt, 1)].into_iter().find(|(of, _)| *of == kind);
        let tabs = Vec::from_iter((1..=players.map_or(3, |(_, players)| players)).map(Tab::new));
        let code = open(&server, kind, Game::ALL[seed as usize % 2], &tabs).await;
        let (acknowledged, happened, log) = Default::default();
        let rng = StdRng::seed_from_u64(seed);
        let mut run = Self { kind, server, code, tabs, acknowledged, happened, log, projector: None, rng };
        for tab in 0..run.tabs.len() {
            run.connect(tab).await;
        }
        run.check().await;
        run
    }

    pub async fn step(&mut self) {
        let tab = self.rng.random_range(0..self.tabs.len());
        match self.rng.random_range(0..100) {
            0..3 => self.tabs[tab].socket = None,
            3..8 => self.pass_time().await,
            8 => {
                self.abandon_a_request(tab).await;
                let seconds = *[0, 2, 45, 400].choose(&mut self.rng).unwrap();
                self.restart(seconds).await;
            }
            9 => self.abandon_a_request(tab).await,
            10..14 => drop(self.server.inner().join_room(self.tabs[tab].caller, self.code, "Bob").await),
            14..40 if self.tabs[tab].socket.is_none() => self.connect(tab).await,
            14..28 => self.deliver_a_request(tab).await,
            28..34 => self.deliver_a_reply(tab),
            roll => {
                let secrets = self.log.secrets();
                let Some(ask) = Asker { tab: &mut self.tabs[tab], rng: &mut self.rng, secrets: &secrets }.ask() else {
                    return;
                };
                let request = Request { id: self.rng.random_range(0..1 << 53), ask };
                self.tabs[tab].in_flight.push(request.clone());
                if roll >= 42 {
                    self.send(tab, request).await;
                }
            }
        }
        self.settle().await;
    }

    pub async fn connect(&mut self, tab: usize) {
        let subscribed = self.server.inner().subscribe(self.tabs[tab].caller, Topic::Room(self.code, OWN_SEAT), None);
        self.tabs[tab].socket = Some(subscribed.await.unwrap());
    }

    pub async fn send(&mut self, tab: usize, request: Request) {
        let Tab { caller, socket, seq, .. } = &self.tabs[tab];
        if self.acknowledged.contains(&request.id) {
            self.happened.insert("repeat".to_owned());
        }
        let (post, mut reply) = Outbox::channel();
        let to = match socket.as_ref().filter(|_| self.rng.random_bool(0.7)) {
            Some(socket) => Reply { outbox: &socket.outbox, seen: None },
            None => Reply { outbox: &post, seen: Some(*seq) },
        };
        self.server.inner().answer(*caller, self.code, request, to).await;
        self.log = Log::read(&self.server, self.code).await;
        for push in drain(&mut reply) {
            self.inspect(tab, &push);
            self.tabs[tab].replies.push(push);
        }
    }

    /// One of the latest few, whether or not it has arrived before.
    fn stray_request(&mut self, tab: usize) -> Option<Request> {
        let sent = &self.tabs[tab].in_flight;
        sent[sent.len().saturating_sub(4)..].choose(&mut self.rng).cloned()
    }

    async fn deliver_a_request(&mut self, tab: usize) {
        if let Some(request) = self.stray_request(tab) {
            self.send(tab, request).await;
        }
    }

    /// Drops it where it first waits, which is for its commit if it has one.
    async fn abandon_a_request(&mut self, tab: usize) {
        if let Some(request) = self.stray_request(tab) {
            let reply = Reply { outbox: &Outbox::channel().0, seen: None };
            self.server.inner().answer(self.tabs[tab].caller, self.code, request, reply).now_or_never();
            // The commit goes on without it, and must not land in the middle of a check.
            self.server.inner().store.write(Vec::new()).await.unwrap();
        }
    }

    fn deliver_a_reply(&mut self, tab: usize) {
        let tab = &mut self.tabs[tab];
        if !tab.replies.is_empty() {
            let reply = tab.replies.swap_remove(self.rng.random_range(0..tab.replies.len()));
            tab.receive(reply);
        }
    }

    async fn pass_time(&mut self) {
        for _ in 0..*[1, 1, 5, 16, 16, 31, 62].choose(&mut self.rng).unwrap() {
            self.server.jump(2);
            self.server.inner().beat().await;
            self.settle().await;
        }
    }

    pub async fn restart(&mut self, seconds: i64) {
        self.tabs.iter_mut().for_each(|tab| tab.socket = None);
        self.projector = None;
        self.server.address.set_port(0);
        self.server.restart_after(seconds).await;
    }

    /// Has the room act on the time and on who is there now, rather than when its alarm happens to ring.
    async fn settle(&mut self) {
        tokio::task::yield_now().await;
        let watching =
            self.server.inner().subscribe(self.tabs[0].caller, Topic::Room(self.code, Stance::Watch), None).await;
        self.projector = Some(watching.unwrap());
    }
}

async fn open(server: &TestServer, kind: Kind, game: Game, tabs: &[Tab]) -> RoomCode {
    let (inner, host) = (server.inner(), tabs[0].caller);
    match kind {
        Kind::Friends => inner.create_room(host, "Ada", game).await.unwrap(),
        Kind::Party => {
            let code = inner.host_party(host, "Ada").await.unwrap();
            for tab in &tabs[1..3] {
                inner.join_room(tab.caller, code, "Bob").await.unwrap();
            }
            code
        }
        Kind::Attempt => {
            let id = inner.create_challenge(Tab::new(9).caller, None, "duel 5281 0").await.unwrap();
            inner.begin_attempt(host, &id, None).await.unwrap();
            inner.store.attempt(host.player, &id).await.unwrap().unwrap().room
        }
        Kind::Strangers => {
            let mut queueing = Vec::new();
            for tab in &tabs[..2] {
                server.wait(1).await;
                inner.join_queue(tab.caller, "Ada", game).await.unwrap();
                queueing.push(inner.subscribe(tab.caller, Topic::Queue, None).await.unwrap());
            }
            loop {
                if let Push::Lobby(lobby) = queueing[0].inbox.recv().await.unwrap()
                    && let Some(code) = lobby.ticket.and_then(|ticket| ticket.matched)
                {
                    return code;
                }
            }
        }
    }
}
