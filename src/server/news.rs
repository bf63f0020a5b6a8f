//! Telling a room's viewers what they have not yet seen.

use super::{
    Outbox,
    audience::{Audience, Viewer},
    live_room::LiveRoom,
    names,
};
use crate::{
    game::{Event, Seat, Timestamp, party::Standing},
    protocol::{People, Push, Seen, Talk},
    store::PlayerId,
};

/// The request behind a command, and where its acknowledgement goes.
#[derive(Clone, Copy)]
pub struct Sender<'a> {
    pub request: i64,
    pub seat: Seat,
    pub outbox: &'a Outbox,
    /// For a POST, which is no viewer: the last change that its page has.
    pub seen: Option<u32>,
}

impl LiveRoom {
    fn latest(&self) -> Seen {
        let talk = self.chatter.as_ref().map_or(0, |chatter| chatter.version());
        Seen { seq: self.seq(), people: self.roster.version(), talk }
    }

    fn talk(&self, seat: Option<Seat>, seen: Option<i64>, now: Timestamp) -> Option<Talk> {
        match &self.chatter {
            Some(chatter) => chatter.news(seat, seen, now),
            // A page that was in voice before a restart must learn that it no longer is.
            None => Some(Talk { voices: Some(Vec::new()), ..Talk::default() }),
        }
    }

    pub fn people(&self, viewer: PlayerId, seen: Option<i64>) -> People {
        self.roster.people(viewer, seen, |seat, name| match self.room.party() {
            Some(party) if party.standing(seat) == Some(Standing::Removed) => String::new(),
            Some(party) if party.settings().classroom => names::alias(self.code, seat),
            _ => name.to_owned(),
        })
    }

    /// Whether some viewer may be behind.
    pub fn has_news(&self) -> bool {
        self.told != Some(self.latest())
    }

    pub fn tell_everyone(&mut self, now: Timestamp) {
        if self.has_news() {
            self.tell(&[], None, now, |_| true);
            self.told = Some(self.latest());
        }
    }

    /// A socket that has just connected does not wait for the crowd's next news. A poll does.
    pub fn greet(&mut self, outbox: &Outbox, now: Timestamp) {
        self.tell(&[], None, now, |viewer| viewer.outbox == *outbox && viewer.seen.is_none());
        self.told = None;
    }

    /// Pushes the `events` just committed: to their sender at once, and to the rest unless they are a crowd.
    pub fn announce(&mut self, events: &[Event], sender: Option<Sender>, now: Timestamp) {
        let to_all = !self.audience.is_crowd();
        let is_sender = |viewer: &Viewer| sender.is_some_and(|sender| *sender.outbox == viewer.outbox);
        self.tell(events, sender, now, |viewer| to_all || is_sender(viewer));
        if to_all {
            self.told = Some(self.latest());
        }
    }

    fn tell(
        &mut self,
        events: &[Event],
        mut sender: Option<Sender>,
        now: Timestamp,
        now_due: impl Fn(&Viewer) -> bool,
    ) {
        let (latest, mut audience): (_, Audience) = (self.latest(), std::mem::take(&mut self.audience));
        let push = |seat, seen: Option<u32>, ack| {
            let seen = seen.filter(|seen| *seen < latest.seq);
            let missed = if seen == Some(latest.seq - 1) { events } else { &[] };
            Push::Room { seq: latest.seq, now, change: self.room.change(seat, seen, missed), ack }
        };
        for viewer in audience.viewers().filter(|viewer| now_due(viewer)) {
            let seen = viewer.seen.replace(latest);
            let (seq, people) = (seen.map(|seen| seen.seq), seen.map(|seen| seen.people));
            // A poll may bring versions from an instance that is a little ahead.
            if people < Some(latest.people) {
                viewer.outbox.send(Push::People(self.people(viewer.player, people)));
            }
            if seq != Some(latest.seq) {
                let ack = sender.take_if(|sender| *sender.outbox == viewer.outbox).map(|sender| sender.request);
                viewer.outbox.send(push(viewer.seat, seq, ack));
            }
            let talk = seen.map(|seen| seen.talk);
            if talk < Some(latest.talk)
                && let Some(talk) = self.talk(viewer.seat, talk, now)
            {
                viewer.outbox.send(Push::Talk(Box::new(talk)));
            }
        }
        if let Some(Sender { request, seat, outbox, seen }) = sender {
            outbox.send(push(Some(seat), seen, Some(request)));
        }
        self.audience = audience;
    }
}
