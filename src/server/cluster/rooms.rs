//! Keeping one room alike on every instance that has it in memory.

use super::{Instance, Message};
use crate::{
    game::{Event, Seat, Timestamp},
    protocol::{Refusal, RoomCode, Say},
    server::{Server, live_room::LiveRoom, rooms::RoomGuard, roster::OpenClaim},
    store::{PlayerId, StoredRoom},
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub enum RoomNews {
    /// The sender starts afresh: nobody is connected to it but those it names next, and it wants to hear of everyone else.
    Hello,
    /// Its seats were changed in the tables.
    Stale,
    Present(Seat, bool),
    Claim(Option<OpenClaim>),
    Declined(PlayerId),
    /// Checked already. `joined` is the speaker's, if they are in voice.
    Said {
        request: i64,
        seat: Seat,
        say: Say,
        joined: Option<i64>,
    },
}

impl LiveRoom {
    /// Takes in what other instances have committed. Says whether there was anything, in which case
    /// whatever was decided or refused without it has to be decided again.
    pub async fn follow_log(&mut self, server: &Server, now: Timestamp) -> Result<bool, Refusal> {
        if server.cluster.is_none() || self.in_doubt {
            return Ok(false);
        }
        let Some(StoredRoom { cursor, log, holders }) =
            Box::pin(server.store.rest_of_room(self.code, self.seq())).await?
        else {
            return Ok(false);
        };
        let seats_change = log.iter().flat_map(|row| &row.events).any(Event::changes_seats);
        for row in &log {
            self.take_in(row, cursor);
            if !seats_change {
                self.announce(&row.events, None, now);
            }
        }
        for (seat, holder) in (0..).map(Seat).zip(holders) {
            if self.roster.holder(seat) != Some(&holder) {
                self.roster.seat(seat, holder, now);
                self.audience.reseat(&mut self.roster, now);
            }
        }
        Ok(true)
    }
}

impl RoomGuard<'_> {
    pub fn tell_peers(&self, news: RoomNews) {
        self.server.tell_peers(|| Message::Room(self.code, self.now, news));
    }

    pub fn introduce(&mut self) {
        self.tell_peers(RoomNews::Hello);
        self.roster.repeat_to_peers();
    }

    /// Whatever has changed here about who is connected, or who asks for a seat.
    pub fn share_roster(&mut self) {
        if self.server.cluster.is_some() {
            self.roster.news_for_peers().into_iter().for_each(|news| self.tell_peers(news));
        }
    }
}

impl Server {
    pub(super) fn follow_apart(self: &Arc<Self>, code: RoomCode, seq: u32) {
        if !self.rooms.contains(code) {
            return;
        }
        let server = self.clone();
        tokio::spawn(async move {
            if let Some(mut live) = server.loaded_room(code).await.filter(|live| live.seq() < seq) {
                let now = live.now;
                // Its viewers then reconnect, until the log can be read again.
                live.in_doubt |= live.follow_log(&server, now).await.is_err();
            }
        });
    }

    /// Compares every room in memory with the store. One query serves them all, so games do not queue behind it.
    pub(super) async fn check_rooms(self: &Arc<Self>) -> Result<(), Refusal> {
        for (code, seq, players) in self.store.outlines(&self.rooms.codes()).await? {
            let Some(mut live) = self.loaded_room(code).await else { continue };
            live.introduce();
            // Moving or deleting a player changes seats with no row in the log.
            let is_reseated = live.roster.players().zip(players).any(|(held, stored)| held != stored);
            live.is_stale |= is_reseated;
            if live.seq() < seq {
                self.follow_apart(code, seq);
            }
        }
        Ok(())
    }

    pub(super) async fn hear_of_room(&self, from: Instance, code: RoomCode, at: Timestamp, news: RoomNews) {
        let live = if self.rooms.contains(code) { self.loaded_room(code).await } else { None };
        let Some(mut live) = live else { return };
        if let RoomNews::Present(seat, _) | RoomNews::Said { seat, .. } = news
            && live.roster.holder(seat).is_none()
            && live.follow_log(self, at).await.is_err()
        {
            live.in_doubt = true;
        }
        match news {
            RoomNews::Hello => {
                live.roster.forget_instance(from, at);
                live.roster.repeat_to_peers();
                live.share_roster();
                for (seat, say, joined) in live.chatter.iter().flat_map(|chatter| chatter.recap()) {
                    live.tell_peers(RoomNews::Said { request: 0, seat, say, joined });
                }
            }
            RoomNews::Stale => live.is_stale = true,
            RoomNews::Present(seat, is_there) => live.roster.hear_presence(from, seat, is_there, at),
            RoomNews::Claim(claim) => live.roster.hear_claim(claim, at),
            RoomNews::Declined(player) => live.decline_claim(player),
            // It is refused only if the speaker or their peer has left voice meanwhile.
            RoomNews::Said { request, seat, say, joined } => {
                _ = self.take_down(&mut live, (request, seat, say), joined, at)
            }
        }
    }
}
