//! Stays connected to the server: by WebSocket when it can, by long polling whenever it cannot.

use super::{
    chance::BrowserRng,
    page,
    socket::{Sender, Socket},
};
use crate::{
    api,
    protocol::{Ask, BEAT, Push, Refusal, Request, RoomCode, Seen, ToServer, Topic},
};
use futures::future::{AbortHandle, Either, abortable, select};
use gloo_events::EventListener;
use gloo_timers::future::TimeoutFuture;
use leptos::{prelude::*, task::spawn_local};
use rand::RngExt;
use std::{
    cell::{Cell, RefCell},
    pin::pin,
    rc::Rc,
};

/// Silence for this long means that the connection is dead.
const PATIENCE_MS: u32 = BEAT.as_millis() as u32 + 3_000;
/// The socket's head start on polling. A gap this short is not shown to the player.
const HEAD_START_MS: u32 = 600;
const RETRY_MS: u32 = 1_000;
/// Between tries when polling works but the socket does not, or when the server has said no.
const SLOW_RETRY_MS: u32 = 15_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Connection {
    Live,
    Reconnecting,
    Refused(Refusal),
}

pub struct Link {
    topic: Topic,
    status: RwSignal<Connection>,
    /// Gets each change of a room once and in order.
    deliver: Box<dyn Fn(Push)>,
    seq: Cell<u32>,
    people: Cell<i64>,
    talk: Cell<i64>,
    ever_connected: Cell<bool>,
    polling: Cell<bool>,
    /// The request for a move that has been sent and not answered.
    awaited: Cell<Option<i64>>,
    socket: RefCell<Option<Sender>>,
    running: Cell<Option<AbortHandle>>,
}

impl Link {
    /// Follows `topic` for as long as the page is open, from the change numbered `seq`.
    pub fn follow(topic: Topic, seq: u32, status: RwSignal<Connection>, deliver: Box<dyn Fn(Push)>) -> Rc<Self> {
        let link = Rc::new(Self {
            topic,
            status,
            deliver,
            seq: Cell::new(seq),
            people: Cell::new(0),
            talk: Cell::new(0),
            ever_connected: Cell::new(false),
            polling: Cell::new(false),
            awaited: Cell::new(None),
            socket: RefCell::new(None),
            running: Cell::new(None),
        });
        // Phones kill a sleeping page's socket without a word, so waking never trusts the old one.
        for event in ["visibilitychange", "online", "pagehide"] {
            let link = link.clone();
            let react = move |_: &web_sys::Event| match event {
                "pagehide" => link.stop(),
                "visibilitychange" if document().hidden() => {}
                _ => link.restart(),
            };
            EventListener::new(&window(), event, react).forget();
        }
        link.restart();
        link
    }

    /// One try, by socket or else by POST. The caller repeats it until a push names the request.
    pub fn send(self: &Rc<Self>, room: RoomCode, request: Request) {
        if !matches!(request.ask, Ask::Say(..)) {
            self.awaited.set(Some(request.id));
        }
        if self.socket.borrow().as_ref().is_some_and(|socket| socket.send(&ToServer::Request(request.clone()))) {
            return;
        }
        let link = self.clone();
        spawn_local(async move {
            let id = Some(request.id);
            let reply =
                patiently(api::play(room, request, Some(link.seq.get()))).await.unwrap_or(Err(Refusal::Unavailable));
            for push in reply.unwrap_or_else(|refusal| vec![Push::Refused { id, refusal }]) {
                link.receive(push);
            }
        });
    }

    fn stop(&self) {
        self.socket.take();
        self.running.take().inspect(|running| running.abort());
    }

    fn restart(self: &Rc<Self>) {
        self.stop();
        let (run, running) = abortable(self.clone().run());
        self.running.set(Some(running));
        spawn_local(async { run.await.unwrap_or_default() });
    }

    async fn run(self: Rc<Self>) {
        loop {
            self.polling.set(false);
            let (mut socket, first) = select(pin!(self.open_socket()), pin!(self.poll())).await.factor_first().0;
            self.socket.replace(Some(socket.sender()));
            self.report(Ok(()));
            let mut next = Some(first);
            while let Some(push) = next {
                if matches!(push, Push::Beat) {
                    socket.sender().send(&ToServer::Beat);
                }
                self.receive(push);
                next = patiently(socket.next()).await.flatten();
            }
            self.socket.take();
            drop(socket);
            pause(RETRY_MS / 5).await;
        }
    }

    /// Tries until a socket has delivered something.
    async fn open_socket(&self) -> (Socket, Push) {
        loop {
            if let Some(mut socket) = Socket::open(self.topic) {
                match patiently(socket.next()).await.flatten() {
                    Some(Push::Refused { refusal, .. }) => self.report(Err(refusal)),
                    Some(first) => return (socket, first),
                    None => {}
                }
            }
            pause(if self.polling.get() { SLOW_RETRY_MS } else { self.retry_ms() }).await;
        }
    }

    /// Polls until dropped.
    async fn poll<Never>(self: &Rc<Self>) -> Never {
        TimeoutFuture::new(HEAD_START_MS).await;
        if self.ever_connected.get() {
            self.report(Err(Refusal::Unavailable));
        }
        loop {
            let seen = self.polling.get().then(|| Seen {
                seq: self.seq.get(),
                people: self.people.get(),
                talk: self.talk.get(),
            });
            let polled = patiently(api::poll(page::data("build"), self.topic, seen)).await;
            let polled = polled.unwrap_or(Err(Refusal::Unavailable));
            self.polling.set(polled.is_ok());
            self.report(polled.as_ref().map(drop).map_err(|refusal| *refusal));
            match polled {
                Ok(pushes) => pushes.into_iter().for_each(|push| self.receive(push)),
                Err(_) => pause(self.retry_ms()).await,
            }
        }
    }

    fn retry_ms(&self) -> u32 {
        if matches!(self.status.get_untracked(), Connection::Refused(_)) { SLOW_RETRY_MS } else { RETRY_MS }
    }

    fn report(&self, result: Result<(), Refusal>) {
        self.ever_connected.set(self.ever_connected.get() || result.is_ok());
        let status = match result {
            Ok(()) => Connection::Live,
            Err(Refusal::Unavailable) => Connection::Reconnecting,
            Err(refusal) => Connection::Refused(refusal),
        };
        if self.status.get_untracked() != status {
            self.status.set(status);
        }
    }

    /// A reload would forget a move that is on its way, and POST takes one from any build.
    async fn reload_once_answered(self: Rc<Self>) {
        for _ in 0..PATIENCE_MS / (RETRY_MS / 4) {
            pause(RETRY_MS / 4).await;
            if self.awaited.get().is_none() {
                break;
            }
        }
        page::reload();
    }

    fn receive(self: &Rc<Self>, push: Push) {
        match &push {
            Push::Outdated => {
                self.stop();
                return spawn_local(self.clone().reload_once_answered());
            }
            Push::Refused { refusal: Refusal::Unavailable, .. } => {}
            Push::Room { ack: Some(id), .. } | Push::Done(id) | Push::Refused { id: Some(id), .. } => {
                self.awaited.update(|awaited| awaited.filter(|awaited| awaited != id));
            }
            Push::People(people) => self.people.set(people.version),
            Push::Talk(talk) => self.talk.set(talk.version),
            _ => {}
        }
        let Push::Room { seq, ref change, ack, .. } = push else { return (self.deliver)(push) };
        let have = self.seq.get();
        if change.applies(have, seq, ack.is_some()) {
            self.seq.set(seq);
            (self.deliver)(push);
        } else if seq > have {
            self.restart();
        } else if let Some(id) = ack {
            (self.deliver)(Push::Done(id));
        }
    }
}

/// `None` if the server stays silent for too long.
async fn patiently<T>(answer: impl Future<Output = T>) -> Option<T> {
    match select(pin!(answer), TimeoutFuture::new(PATIENCE_MS)).await {
        Either::Left((answer, _)) => Some(answer),
        Either::Right(_) => None,
    }
}

/// Jittered, so that a restarted server does not get everyone back in the same instant.
fn pause(about_ms: u32) -> TimeoutFuture {
    TimeoutFuture::new(BrowserRng.random_range(about_ms / 2..about_ms * 3 / 2))
}
