//! Reactions, and setting up calls: who may say what in a room.

mod chatter;
mod ice;
mod sdp;

pub(super) use chatter::Chatter;
pub(super) use ice::Routes;

use super::{Caller, Server, live_room::LiveRoom, roster::Roster};
use crate::{
    game::{Illegal, Room, Seat, Timestamp, party::Standing},
    protocol::{EMOJI, Refusal, Say, Signal},
};

impl Server {
    pub(super) fn say(
        &self,
        live: &mut LiveRoom,
        caller: Caller,
        (request, seat, say): (i64, Seat, Say),
        now: Timestamp,
    ) -> Result<(), Refusal> {
        may_talk(&live.room, seat)?;
        let among_strangers = live.room.is_among_strangers();
        let chatter = live.chatter.get_or_insert_with(|| Box::new(Chatter::new(now)));
        match say {
            Say::React(_) if chatter.has_reaction(request) => Ok(()),
            Say::React(emoji) => {
                let emoji = EMOJI.iter().position(|(known, _)| *known == emoji).ok_or(Refusal::NoSuchReaction)?;
                self.limits.allow_reaction(caller)?;
                chatter.react(request, seat, emoji as u8, now);
                Ok(())
            }
            Say::Voice { tab, muted, ousts } => {
                chatter.retain(|voice| !ousts || voice.seat != seat || voice.tab == tab);
                let routes = self.routes.as_ref().ok_or(Refusal::VoiceOff)?;
                let pass = || routes.pass(live.code, caller.player, among_strangers, now);
                chatter.attend(seat, tab, muted, now, pass)
            }
            Say::HangUp { tab } => {
                chatter.retain(|voice| (voice.seat, voice.tab) != (seat, tab));
                Ok(())
            }
            Say::Signal(signal) if among_strangers => {
                chatter.signal(seat, Signal { sdp: sdp::without_addresses(&signal.sdp), ..signal })
            }
            Say::Signal(signal) => chatter.signal(seat, signal),
        }
    }
}

impl LiveRoom {
    /// Takes out of voice whoever has gone, or may no longer talk.
    pub fn settle_voices(&mut self, now: Timestamp) {
        let Self { chatter: Some(chatter), room, roster, .. } = self else { return };
        chatter.expire(now);
        chatter.retain(|voice| may_talk(room, voice.seat).is_ok() && is_there(roster, voice.seat));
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
