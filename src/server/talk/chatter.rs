//! What is being said in one room. Each part keeps the version that last changed it, so a viewer
//! on a socket or between two polls gets just what they missed.

use crate::{
    game::{Seat, Timestamp},
    protocol::{Ice, MAX_VOICES, Refusal, Say, Signal, Talk, VOICE_RENEWAL, Voice},
    server::roster::next_version,
};
use std::{collections::VecDeque, time::Duration};

/// One from everyone in a full party.
const REMEMBERED_REACTIONS: usize = 128;
/// Any later, and it would seem to be about something else.
const REACTION_LIFETIME: Duration = Duration::from_secs(3);
const MISSED_RENEWALS: u32 = 4;

pub struct Chatter {
    /// It keeps up with the time, so that it means the same after a restart or on another instance.
    version: i64,
    born: i64,
    reactions: VecDeque<Reaction>,
    members: Vec<Member>,
    members_changed: i64,
}

struct Reaction {
    request: i64,
    seat: Seat,
    emoji: u8,
    at: Timestamp,
    version: i64,
}

/// Routes for a call, and when to issue newer ones.
pub struct Pass {
    pub ice: Ice,
    pub stale_at: Timestamp,
    /// Tells apart the relays of a cluster.
    pub issuer: u64,
}

struct Member {
    voice: Voice,
    expires: Timestamp,
    pass: (Pass, i64),
    /// The latest from each peer.
    signals: Vec<(Signal, i64)>,
}

impl Chatter {
    pub fn new(now: Timestamp) -> Self {
        Self { version: now.0, born: now.0, reactions: VecDeque::new(), members: Vec::new(), members_changed: now.0 }
    }

    pub fn version(&self) -> i64 {
        self.version
    }

    pub fn has_reaction(&self, request: i64) -> bool {
        self.reactions.iter().any(|reaction| reaction.request == request)
    }

    pub fn react(&mut self, request: i64, seat: Seat, emoji: u8, at: Timestamp) {
        self.version = next_version(self.version, at);
        if self.reactions.len() == REMEMBERED_REACTIONS {
            self.reactions.pop_front();
        }
        self.reactions.push_back(Reaction { request, seat, emoji, at, version: self.version });
    }

    /// Joins, or stays, unless another tab of the same seat is in. `joined` is given by another instance that has let them in.
    pub fn attend(
        &mut self,
        (seat, tab, muted): (Seat, u32, bool),
        joined: Option<i64>,
        now: Timestamp,
        pass: Pass,
    ) -> Result<(), Refusal> {
        let (expires, next) = (now + VOICE_RENEWAL * MISSED_RENEWALS, next_version(self.version, now));
        let is_full = self.members.len() >= MAX_VOICES && joined.is_none();
        match self.members.iter_mut().find(|member| member.voice.seat == seat) {
            None if is_full => return Err(Refusal::VoiceFull),
            None => {
                let voice = Voice { seat, tab, muted, joined: joined.unwrap_or(next) };
                self.members.push(Member { voice, expires, pass: (pass, next), signals: Vec::new() });
                (self.members_changed, self.version) = (next, next);
            }
            Some(member) if member.voice.tab != tab => {}
            Some(member) => {
                member.expires = expires;
                let voice = Voice { muted, joined: joined.unwrap_or(member.voice.joined), ..member.voice };
                if std::mem::replace(&mut member.voice, voice) != voice {
                    (self.members_changed, self.version) = (next, next);
                }
                if now >= member.pass.0.stale_at || pass.issuer != member.pass.0.issuer {
                    (member.pass, self.version) = ((pass, next), next);
                }
            }
        }
        Ok(())
    }

    pub fn joined(&self, seat: Seat) -> Option<i64> {
        self.members.iter().find(|member| member.voice.seat == seat).map(|member| member.voice.joined)
    }

    /// What an instance that knows nothing of this room's voice would need to have heard, and from whom.
    pub fn recap(&self) -> Vec<(Seat, Say, Option<i64>)> {
        let voices = self.members.iter().map(|&Member { voice: Voice { seat, tab, muted, joined }, .. }| {
            (seat, Say::Voice { tab, muted, ousts: false }, Some(joined))
        });
        let signals = self.members.iter().flat_map(|to| {
            to.signals
                .iter()
                .map(|(signal, _)| (signal.peer, Say::Signal(Signal { peer: to.voice.seat, ..signal.clone() }), None))
        });
        voices.chain(signals).collect()
    }

    pub fn signal(&mut self, from: Seat, signal: Signal, now: Timestamp) -> Result<(), Refusal> {
        let is_in = signal.peer != from && self.members.iter().any(|member| member.voice.seat == from);
        let to = self.members.iter_mut().find(|member| is_in && member.voice.seat == signal.peer);
        let signals = &mut to.ok_or(Refusal::NotInVoice)?.signals;
        self.version = next_version(self.version, now);
        signals.retain(|(older, _)| older.peer != from);
        signals.push((Signal { peer: from, ..signal }, self.version));
        Ok(())
    }

    pub fn expire(&mut self, now: Timestamp) {
        self.retain_members(now, |member| now < member.expires);
    }

    pub fn retain(&mut self, now: Timestamp, stays: impl Fn(Voice) -> bool) {
        self.retain_members(now, |member| stays(member.voice));
    }

    fn retain_members(&mut self, now: Timestamp, stays: impl Fn(&Member) -> bool) {
        while let Some(index) = self.members.iter().position(|member| !stays(member)) {
            let gone = self.members.remove(index).voice.seat;
            self.members.iter_mut().for_each(|member| member.signals.retain(|(signal, _)| signal.peer != gone));
            self.version = next_version(self.version, now);
            self.members_changed = self.version;
        }
    }

    pub fn next_deadline(&self) -> Option<Timestamp> {
        self.members.iter().map(|member| member.expires).min()
    }

    /// For the viewer in `seat`, if anything after the version `seen` concerns them.
    pub fn news(&self, seat: Option<Seat>, seen: Option<i64>, now: Timestamp) -> Option<Talk> {
        // Someone who has only just connected missed no reactions.
        let is_fresh = |reaction: &&Reaction| {
            seen.is_some_and(|seen| reaction.version > seen) && now.since(reaction.at) < REACTION_LIFETIME
        };
        let since = seen.filter(|seen| *seen >= self.born).unwrap_or(i64::MIN);
        let member = self.members.iter().find(|member| Some(member.voice.seat) == seat);
        let signals = member.into_iter().flat_map(|member| &member.signals).filter(|(_, version)| *version > since);
        let talk = Talk {
            version: self.version,
            reactions: self.reactions.iter().filter(is_fresh).map(|reaction| (reaction.seat, reaction.emoji)).collect(),
            voices: (self.members_changed > since).then(|| self.members.iter().map(|member| member.voice).collect()),
            ice: member.filter(|member| member.pass.1 > since).map(|member| member.pass.0.ice.clone()),
            signals: signals.map(|(signal, _)| signal.clone()).collect(),
        };
        (talk != Talk { version: self.version, ..Talk::default() }).then_some(talk)
    }
}
