//! A room in memory, which is only a cache of its log: decide, commit, apply, push.

use super::{Outbox, Server, audience::Audience};
use crate::{
    game::{Command, Event, Room, Seat, Timestamp},
    protocol::{Push, Refusal, RoomCode},
    store::{Cursor, Entry, Holder, StoredRoom, Write},
};
use std::{collections::VecDeque, time::Duration};

/// More than a game's guesses. Older requests are turned away by the game and turn they name.
const REMEMBERED_REQUESTS: usize = 128;
const IDLE_AFTER: Duration = Duration::from_secs(60);

pub struct LiveRoom {
    pub code: RoomCode,
    pub room: Room,
    pub audience: Audience,
    cursor: Cursor,
    requests: VecDeque<i64>,
    /// When someone last needed the room.
    pub used_at: Timestamp,
    /// A commit's outcome is unknown, so this copy may be behind the log and must be dropped.
    pub in_doubt: bool,
}

/// The request behind a command, and where its acknowledgement goes.
#[derive(Clone, Copy)]
pub struct Sender<'a> {
    pub request: i64,
    pub seat: Seat,
    pub outbox: &'a Outbox,
}

/// What is committed together with a command's events.
#[derive(Default)]
pub struct Extras<'a> {
    pub sender: Option<Sender<'a>>,
    pub seats: Vec<(Seat, Holder)>,
    pub writes: Vec<Write>,
}

impl LiveRoom {
    /// A room that exists once `opened` is committed to it.
    pub fn unborn(code: RoomCode, opened: &Event, now: Timestamp) -> Self {
        let room = Room::replay([(now, opened)]).expect("an opening event");
        Self::new(code, room, Audience::default(), Cursor::default(), now)
    }

    pub fn restore(code: RoomCode, stored: StoredRoom, now: Timestamp) -> Option<Self> {
        let room = Room::replay(stored.log.iter().flat_map(|row| row.events.iter().map(|event| (row.at, event))))?;
        let mut live = Self::new(code, room, Audience::new(stored.holders), stored.cursor, now);
        stored.log.iter().for_each(|row| live.remember(row.request));
        Some(live)
    }

    fn new(code: RoomCode, room: Room, audience: Audience, cursor: Cursor, now: Timestamp) -> Self {
        Self { code, room, audience, cursor, requests: VecDeque::new(), used_at: now, in_doubt: false }
    }

    pub fn seq(&self) -> u32 {
        self.cursor.seq
    }

    pub fn has_done(&self, request: i64) -> bool {
        self.requests.contains(&request)
    }

    fn remember(&mut self, request: Option<i64>) {
        if self.requests.len() == REMEMBERED_REQUESTS && request.is_some() {
            self.requests.pop_front();
        }
        self.requests.extend(request);
    }

    /// When the room may leave memory. Never while it is watched or a clock is running.
    pub fn idle_at(&self) -> Option<Timestamp> {
        (self.audience.is_empty() && self.room.phase().deadline().is_none()).then(|| self.used_at + IDLE_AFTER)
    }

    pub fn next_deadline(&self) -> Option<Timestamp> {
        [self.room.next_deadline(), self.audience.next_deadline(), self.idle_at()].into_iter().flatten().min()
    }

    /// Acts on any deadline or outage behind `now`, so that nobody sees or plays a turn that is over.
    pub async fn catch_up(&mut self, server: &Server, now: Timestamp) -> Result<(), Refusal> {
        let events = self.decide(&Command::Tick { up_since: server.uptime.up_since(now) }, now)?;
        if !events.is_empty() {
            Box::pin(self.commit(server, &events, now, Extras::default())).await?;
        }
        Ok(())
    }

    pub fn decide(&self, command: &Command, now: Timestamp) -> Result<Vec<Event>, Refusal> {
        Ok(self.room.decide(command, now, &mut rand::rng())?)
    }

    /// Nobody hears of the events until they are on disk.
    pub async fn commit(
        &mut self,
        server: &Server,
        events: &[Event],
        now: Timestamp,
        Extras { sender, seats, mut writes }: Extras<'_>,
    ) -> Result<(), Refusal> {
        let (code, request) = (self.code, sender.map(|sender| sender.request));
        writes.extend(seats.iter().cloned().map(|(seat, holder)| Write::Seat { code, seat, holder, at: now }));
        // A move only puts the deadline off, which the tables need not know, so it stays a single append.
        if !events.iter().all(Event::is_move) {
            let mut after = self.room.clone();
            events.iter().for_each(|event| after.apply(now, event));
            writes.push(summary(code, &after));
            if events.iter().any(|event| matches!(event, Event::Ended(_))) {
                writes.push(Write::Finished { code, number: after.game(), counts: after.counts(), at: now });
            }
        }

        // Stays set if the commit fails, and also if this future is dropped while it waits.
        self.in_doubt = true;
        let appended = server.store.append(Entry::new(code, self.cursor, now, request, events), writes).await;
        server.uptime.record(appended.is_ok(), server.clock.now());
        self.cursor = appended?;
        events.iter().for_each(|event| self.room.apply(now, event));
        self.remember(request);
        self.in_doubt = false;

        seats.into_iter().for_each(|(seat, holder)| self.audience.seat(seat, holder, now));
        self.push(events, sender, server.clock.now());
        Ok(())
    }

    fn push(&self, events: &[Event], sender: Option<Sender>, now: Timestamp) {
        let push = |viewer, ack| Push::Room { seq: self.seq(), now, change: self.room.change(viewer, events), ack };
        let mut unanswered = sender;
        for (seat, outbox) in self.audience.viewers() {
            let ack = unanswered.take_if(|sender| sender.outbox == outbox).map(|sender| sender.request);
            outbox.send(push(seat, ack));
        }
        if let Some(Sender { request, seat, outbox }) = unanswered {
            outbox.send(push(Some(seat), Some(request)));
        }
    }
}

pub fn summary(code: RoomCode, room: &Room) -> Write {
    Write::Summary { code, unfinished: room.phase().is_unfinished(), due_at: room.next_deadline() }
}
