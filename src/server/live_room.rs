//! A room in memory, which is only a cache of its log: decide, commit, apply, push.

use super::{Server, archive, audience::Audience, metrics::variant, news::Sender, roster::Roster, talk::Chatter};
use crate::{
    game::{Command, Event, Moment, Room, Seat, Timestamp, party},
    protocol::{Push, Refusal, RoomCode, Seen},
    store::{Cursor, Entry, Holder, Logged, PlayerId, StoredRoom, Write},
};
use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

/// More than a full party's guesses. Requests of earlier games are turned away by the game they name.
const REMEMBERED_REQUESTS: usize = 8_192;
const IDLE_AFTER: Duration = Duration::from_secs(60);

pub struct LiveRoom {
    pub code: RoomCode,
    pub room: Room,
    pub roster: Roster,
    pub audience: Audience,
    /// From the first word said.
    pub chatter: Option<Box<Chatter>>,
    /// What every viewer is known to have.
    pub told: Option<Seen>,
    cursor: Cursor,
    requests: VecDeque<i64>,
    /// Whether the tables have it as unfinished, and when as due, if that is known.
    summarised: Option<(bool, Timestamp)>,
    /// When someone last needed the room.
    pub used_at: Timestamp,
    /// A commit's outcome is unknown, so this copy may be behind the log and must be dropped.
    pub in_doubt: bool,
    /// Its seats have been changed in the tables, so it must be dropped too.
    pub is_stale: bool,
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
        let room = Room::replay([(Moment { at: now, seq: 0 }, opened)]).expect("an opening event");
        Self::new(code, room, Vec::new(), Cursor::default(), now)
    }

    pub fn restore(code: RoomCode, stored: StoredRoom, now: Timestamp) -> Option<Self> {
        let room = Room::replay(stored.log.iter().flat_map(|row| row.events.iter().map(|event| (row.moment, event))))?;
        let mut live = Self::new(code, room, stored.holders, stored.cursor, now);
        stored.log.iter().for_each(|row| live.remember(row.request));
        Some(live)
    }

    fn new(code: RoomCode, room: Room, holders: Vec<Holder>, cursor: Cursor, now: Timestamp) -> Self {
        let (roster, audience, requests) = (Roster::new(holders, now), Audience::default(), VecDeque::new());
        Self {
            code,
            room,
            roster,
            audience,
            chatter: None,
            told: None,
            cursor,
            requests,
            summarised: None,
            used_at: now,
            in_doubt: false,
            is_stale: false,
        }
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
        (self.audience.is_empty() && !self.room.has_clock_running()).then(|| self.used_at + IDLE_AFTER)
    }

    pub fn next_deadline(&self) -> Option<Timestamp> {
        let voices = self.chatter.as_ref().and_then(|chatter| chatter.next_deadline());
        [self.room.next_deadline(), self.roster.next_deadline(), voices, self.idle_at()].into_iter().flatten().min()
    }

    /// Acts on any deadline or outage behind `now`, so that nobody sees or plays a turn that is over.
    pub async fn catch_up(&mut self, server: &Server, now: Timestamp) -> Result<(), Refusal> {
        let mut up_since = server.uptime.up_since(now);
        // Another instance's trouble restarts only a clock that would otherwise run out.
        if let Some(cluster) = &server.cluster
            && self.room.next_deadline().is_some_and(|deadline| deadline <= now)
        {
            up_since = up_since.max(cluster.last_mishap(now));
        }
        self.run(server, &Command::Tick { up_since }, now).await
    }

    /// Carries out a command that the server itself gives.
    pub async fn run(&mut self, server: &Server, command: &Command, now: Timestamp) -> Result<(), Refusal> {
        loop {
            let done = match self.decide(server, command, now) {
                Ok(events) if events.is_empty() => return Ok(()),
                Ok(events) => Box::pin(self.commit(server, &events, now, Extras::default())).await,
                Err(refusal) => Err(refusal),
            };
            if done.is_ok() || !self.follow_log(server, now).await? {
                return done;
            }
        }
    }

    pub fn decide(&self, server: &Server, command: &Command, now: Timestamp) -> Result<Vec<Event>, Refusal> {
        Ok(self.room.decide(command, now, &mut *server.chance.lock())?)
    }

    /// Nobody hears of the events until they are on disk. If another instance has overtaken them it fails,
    /// and [`Self::follow_log`] then finds out how.
    pub async fn commit(
        &mut self,
        server: &Server,
        events: &[Event],
        now: Timestamp,
        Extras { sender, seats, mut writes }: Extras<'_>,
    ) -> Result<(), Refusal> {
        let (code, request) = (self.code, sender.map(|sender| sender.request));
        let moment = Moment { at: now, seq: self.seq() + 1 };
        writes.extend(seats.iter().cloned().map(|(seat, holder)| Write::Seat { code, seat, holder, at: now }));
        // A move only puts the deadline off, which the tables need not know, so it stays a single append.
        if !events.iter().all(Event::is_move) {
            writes.extend(self.consequences(server, moment, events));
        }

        // Stays set if the commit fails, and also if this future is dropped while it waits.
        self.in_doubt = true;
        let began = Instant::now();
        let appended = server.store.append(Entry::new(code, self.cursor, now, request, events), writes).await;
        server.metrics.commit.observe(began.elapsed().as_secs_f64());
        server.uptime.record(appended.is_ok(), server.clock.now());
        let appended = appended?;
        self.in_doubt = false;
        self.cursor = appended.ok_or(Refusal::Unavailable)?;
        self.apply(moment, events);
        self.remember(request);
        self.count(server, events);

        for (seat, holder) in seats {
            self.roster.seat(seat, holder, now);
            self.audience.reseat(&mut self.roster, now);
        }
        self.announce(events, sender, server.clock.now());
        Ok(())
    }

    /// Applies a row that another instance has committed. `last` is where the log ends.
    pub fn take_in(&mut self, row: &Logged, last: Cursor) {
        self.apply(row.moment, &row.events);
        self.remember(row.request);
        self.cursor = last;
        self.cursor.seq = row.moment.seq;
    }

    pub fn decline_claim(&mut self, player: PlayerId) {
        for viewer in self.audience.viewers().filter(|viewer| viewer.player == player) {
            viewer.outbox.send(Push::Refused { id: None, refusal: Refusal::ClaimDeclined });
        }
    }

    fn count(&self, server: &Server, events: &[Event]) {
        for event in events {
            match event {
                Event::Ended(outcome) => server.metrics.finish_game(self.room.key(), variant(outcome)),
                Event::Party(party::Event::Ended(ending)) => {
                    server.metrics.finish_game(self.room.key(), variant(ending))
                }
                _ if event.ends_game() => {
                    let verdict = self.room.record().map(|record| variant(record.lanes[0].verdict));
                    server.metrics.finish_game(self.room.key(), verdict.unwrap_or_default());
                }
                _ if event.starts_play() => server.metrics.start_game(self.room.key()),
                _ => {}
            }
        }
    }

    fn apply(&mut self, moment: Moment, events: &[Event]) {
        let is_classroom = |room: &Room| room.party().is_some_and(|party| party.settings().classroom);
        for event in events {
            let was_classroom = is_classroom(&self.room);
            self.room.apply(moment, event);
            if event.opens_game() {
                self.requests = VecDeque::new();
            }
            let removes = matches!(event, Event::Party(party::Event::Stood(_, party::Standing::Removed)));
            if removes || was_classroom != is_classroom(&self.room) {
                self.roster.reintroduce(moment.at);
            }
        }
    }

    /// What the ordinary tables must learn from these events.
    fn consequences(&mut self, server: &Server, moment: Moment, events: &[Event]) -> Vec<Write> {
        let (code, mut after) = (self.code, self.room.clone());
        events.iter().for_each(|event| after.apply(moment, event));
        let write = |event: &Event| match *event {
            _ if event.ends_game() => {
                Some(Write::Finished(Box::new(archive::finished(code, &after, &self.roster, moment.at)?)))
            }
            Event::Party(party::Event::Stood(seat, standing)) => {
                Some(Write::Attending { code, seat, attending: standing == party::Standing::In })
            }
            Event::Party(party::Event::Configured(settings)) => {
                Some(Write::PartySize(self.roster.holder(after.party()?.controller())?.player, settings))
            }
            _ => None,
        };
        let mut writes: Vec<_> = events.iter().filter_map(write).collect();
        let (unfinished, deadline) = (after.is_unfinished(), after.next_deadline());
        // The sweep may come early, but not late. Where other instances write too, the tables' state is never known.
        match self.summarised.filter(|(_, due_at)| server.cluster.is_none() && Some(*due_at) <= deadline) {
            Some((was_unfinished, due_at)) => {
                writes.extend((was_unfinished != unfinished).then_some(Write::Unfinished(code, unfinished)));
                self.summarised = Some((unfinished, due_at));
            }
            None => {
                writes.push(summary(code, moment.seq, &after));
                self.summarised = deadline.map(|deadline| (unfinished, deadline));
            }
        }
        writes
    }
}

pub fn summary(code: RoomCode, seq: u32, room: &Room) -> Write {
    Write::Summary { code, seq, unfinished: room.is_unfinished(), due_at: room.next_deadline() }
}
