//! What must hold after every step, and at the end.

use super::run::{Kind, OWN_SEAT, Run};
use crate::support::TestServer;
use codeclash::{
    game::{Event, Moment, Room, Seat, codec, party},
    protocol::{Ask, Push, Request, RoomCode},
    server::drain,
    store::Holder,
};
use serde_json::Value;
use std::collections::{BTreeSet, HashSet};

/// The current game, as the database has it.
#[derive(Default)]
pub struct Log {
    events: Vec<(Moment, Event)>,
    json: Vec<Value>,
    requests: Vec<i64>,
    holders: Vec<Holder>,
}

impl Log {
    pub async fn read(server: &TestServer, code: RoomCode) -> Self {
        let stored = server.inner().store.load_room(code).await.unwrap().unwrap();
        let events =
            Vec::from_iter(stored.log.iter().flat_map(|row| row.events.iter().map(|it| (row.moment, it.clone()))));
        let json = codec::encode(&Vec::from_iter(events.iter().map(|(_, event)| event.clone())));
        let requests = stored.log.iter().filter_map(|row| row.request).collect();
        Self { events, json: serde_json::from_str(&json).unwrap(), requests, holders: stored.holders }
    }

    fn room(&self) -> Room {
        Room::replay(self.events.iter().map(|(moment, event)| (*moment, event))).unwrap()
    }

    fn codes_at(&self, pointers: &[&str]) -> Vec<String> {
        let found = self.json.iter().flat_map(|event| pointers.iter().filter_map(|at| event.pointer(at)?.as_str()));
        found.map(str::to_owned).collect()
    }

    /// Those still in play.
    pub fn secrets(&self) -> Vec<String> {
        if self.events.iter().any(|(_, event)| event.ends_game()) {
            return Vec::new();
        }
        self.codes_at(&["/locked_in/1", "/party/started/secret", "/party/entered/1", "/attempt/opened/secret"])
    }

    fn names(&self) -> impl Iterator<Item = String> {
        self.json.iter().map(|event| match event.get("party").or(event.get("attempt")).unwrap_or(event) {
            Value::Object(fields) => fields.keys().next().unwrap().clone(),
            name => name.as_str().unwrap().to_owned(),
        })
    }
}

impl Run {
    /// Fails if the push holds a code that is in play and that its reader has no business knowing.
    pub fn inspect(&mut self, tab: usize, push: &Push) {
        if let Push::Room { ack: Some(id), .. } = push {
            assert!(self.log.requests.contains(id), "request {id} was acknowledged before it was stored");
            self.acknowledged.insert(*id);
        }
        let (secrets, typed, sent) = (self.log.secrets(), &self.tabs[tab].typed, serde_json::to_string(push).unwrap());
        // Whoever set or broke a party's code sees every peg.
        if self.kind == Kind::Party && secrets.iter().any(|secret| typed.contains(secret)) {
            return;
        }
        let mut public = self.log.codes_at(&["/guessed"]);
        // Open guesses show every miss, and in a classroom one breaker's miss can be another's code.
        let (mut codes, guesses) = (Vec::new(), self.log.json.iter());
        for event in guesses.filter_map(|event| event.get("party")) {
            codes.extend(event.get("entered"));
            let miss = event.get("guessed").filter(|guess| !codes.contains(guess));
            public.extend(miss.map(|miss| miss[1].as_str().unwrap().to_owned()));
        }
        for secret in secrets.iter().filter(|secret| !typed.contains(*secret) && !public.contains(secret)) {
            assert!(!sent.contains(&format!("\"{secret}\"")), "player {tab} was sent {secret} in {sent}");
        }
    }

    pub async fn check(&mut self) {
        self.log = Log::read(&self.server, self.code).await;
        self.happened.extend(self.log.names());
        let replayed = self.log.room();
        assert_eq!(HashSet::<&i64>::from_iter(&self.log.requests).len(), self.log.requests.len(), "a repeat counted");

        for index in 0..self.tabs.len() {
            let Some(socket) = &mut self.tabs[index].socket else { continue };
            let (pushes, is_open) = (drain(&mut socket.inbox), socket.outbox.is_open());
            for push in pushes {
                // One that was cut off may hold pushes from before the log's current game.
                if is_open {
                    self.inspect(index, &push);
                }
                self.tabs[index].receive(push);
            }
            let tab = &mut self.tabs[index];
            if tab.socket.take_if(|_| !is_open).is_some() {
                continue;
            }
            let seat = self.log.holders.iter().position(|holder| holder.player == tab.caller.player);
            let truth = replayed.view(seat.map(|seat| Seat(seat as u16)));
            assert_eq!(tab.view.as_ref(), Some(&truth), "the pushes to player {index} against the log");
            let live = self.server.inner().look_at_room(tab.caller, self.code, OWN_SEAT).await.unwrap();
            assert_eq!(live.view, truth, "the room in memory against the log");
        }

        // The menu and the sweep go by the tables alone.
        let store = &self.server.inner().store;
        if let Some(deadline) = replayed.next_deadline() {
            assert!(store.due_rooms(deadline).await.unwrap().contains(&self.code), "the sweep would come late");
        }
        if self.kind == Kind::Friends || self.kind == Kind::Strangers {
            let listed = store.unfinished_games(self.log.holders[0].player).await.unwrap();
            assert_eq!(!listed.is_empty(), replayed.is_unfinished(), "the way back into the game");
        }
    }

    /// Everyone goes away, and the game must end without them. Gives all that has happened.
    pub async fn finish(mut self) -> BTreeSet<String> {
        if self.kind == Kind::Attempt {
            let ask = Ask::Party(Seat::HOST, party::Play { round: 1, action: party::Action::Leave });
            self.send(0, Request { id: 1, ask }).await;
        }
        for _ in 0..40 {
            self.log = Log::read(&self.server, self.code).await;
            let room = self.log.room();
            let Some(deadline) = room.next_deadline() else { break };
            let seconds = deadline.since(self.server.inner().clock.now()).as_secs() as i64 + 1;
            if room.has_clock_running() {
                self.server.wait(seconds).await;
                let _ = self.server.inner().look_at_room(self.tabs[0].caller, self.code, OWN_SEAT).await;
            } else {
                self.restart(seconds).await;
                self.server.inner().sweep().await;
                self.server.until(async || Log::read(&self.server, self.code).await.room().is_closed()).await;
            }
        }
        assert!(!self.log.room().is_unfinished(), "it never ends");

        let stored = sqlx::query_as("SELECT request, events FROM log WHERE request IS NOT NULL");
        let stored: Vec<(i64, String)> = stored.fetch_all(&mut self.server.database().await).await.unwrap();
        let guesses = Vec::from_iter(stored.iter().filter(|(_, events)| events.contains("guessed")).map(|(id, _)| id));
        assert_eq!(HashSet::<&&i64>::from_iter(&guesses).len(), guesses.len(), "a guess counted in two games");
        assert!(self.acknowledged.is_subset(&stored.iter().map(|(id, _)| *id).collect()), "a move was lost");
        self.happened.extend(self.log.names());
        self.happened
    }
}
