//! Reactions, and setting up calls: who may say what in a room.

mod chatter;
mod ice;
pub(super) mod sdp;

pub(super) use chatter::Chatter;
pub(super) use ice::Routes;

use super::{Caller, Server, cluster::RoomNews, live_room::LiveRoom, rooms::RoomGuard, roster::Roster};
use crate::{
    game::{Illegal, Room, Seat, Timestamp, party::Standing},
    protocol::{EMOJI, Refusal, Say, Signal},
};

impl Server {
    pub(super) fn say(
        &self,
        live: &mut RoomGuard,
        caller: Caller,
        (request, seat, say): (i64, Seat, Say),
    ) -> Result<(), Refusal> {
        may_talk(&live.room, seat)?;
        let say = match say {
            Say::React(_) if live.chatter.as_ref().is_some_and(|chatter| chatter.has_reaction(request)) => {
                return Ok(());
            }
            Say::React(ref emoji) => {
                emoji_index(emoji).and_then(|_| self.limits.allow_reaction(caller)).map(|()| say)?
            }
            Say::Signal(signal) if live.room.is_among_strangers() => {
                Say::Signal(Signal { sdp: sdp::without_addresses(&signal.sdp), ..signal })
            }
            say => say,
        };
        let now = live.now;
        self.take_down(live, (request, seat, say.clone()), None, now)?;
        let joined = live.chatter.as_ref().and_then(|chatter| chatter.joined(seat));
        live.share_roster();
        live.tell_peers(RoomNews::Said { request, seat, say, joined });
        Ok(())
    }

    /// What was said here or at another instance, which then gives `joined`.
    pub(super) fn take_down(
        &self,
        live: &mut LiveRoom,
        (request, seat, say): (i64, Seat, Say),
        joined: Option<i64>,
        now: Timestamp,
    ) -> Result<(), Refusal> {
        let (player, among_strangers) =
            (live.roster.holder(seat).ok_or(Refusal::NotYourSeat)?.player, live.room.is_among_strangers());
        let chatter = live.chatter.get_or_insert_with(|| Box::new(Chatter::new(now)));
        match say {
            Say::React(_) if chatter.has_reaction(request) => {}
            Say::React(emoji) => chatter.react(request, seat, emoji_index(&emoji)?, now),
            Say::Voice { tab, muted, ousts } => {
                chatter.retain(now, |voice| !ousts || voice.seat != seat || voice.tab == tab);
                let others = self.cluster.as_ref().map(|cluster| cluster.relays()).unwrap_or_default();
                let routes = self.routes.as_ref().ok_or(Refusal::VoiceOff)?.for_room(live.code, &others);
                chatter.attend(
                    (seat, tab, muted),
                    joined,
                    now,
                    routes.pass(live.code, player, among_strangers, now),
                )?;
            }
            Say::HangUp { tab } => chatter.retain(now, |voice| (voice.seat, voice.tab) != (seat, tab)),
            Say::Signal(signal) => chatter.signal(seat, signal, now)?,
        }
        Ok(())
    }
}

fn emoji_index(emoji: &str) -> Result<u8, Refusal> {
    EMOJI.iter().position(|(known, _)| *known == emoji).map(|index| index as u8).ok_or(Refusal::NoSuchReaction)
}

impl LiveRoom {
    /// Takes out of voice whoever has gone, or may no longer talk.
    pub fn settle_voices(&mut self, now: Timestamp) {
        let Self { chatter: Some(chatter), room, roster, .. } = self else { return };
        chatter.expire(now);
        chatter.retain(now, |voice| may_talk(room, voice.seat).is_ok() && is_there(roster, voice.seat));
    }
}

fn is_there(roster: &Roster, seat: Seat) -> bool {
    roster.away_since(seat).is_none()
}

fn may_talk(room: &Room, seat: Seat) -> Result<(), Refusal> {
    match room.party().map(|party| (party.settings().classroom, party.standing(seat))) {
        _ if room.is_closed() => Err(Illegal::Closed.into()),
        None | Some((false, Some(Standing::In))) => Ok(()),
        Some((true, _)) => Err(Refusal::QuietRoom),
        Some((_, Some(Standing::Left))) => Err(Illegal::Left.into()),
        Some(_) => Err(Illegal::Removed.into()),
    }
}
