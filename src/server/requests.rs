//! What players ask of a room they are in or looking at. A socket and a POST both end up here.

use super::{
    Caller, Outbox, Server,
    cluster::RoomNews,
    live_room::{Extras, LiveRoom},
    news::Sender,
    rooms::{Freshness, RoomGuard},
};
use crate::{
    game::{Command, Event, Illegal, RoomView, Timestamp, party},
    protocol::{Ask, People, Push, Refusal, Request, RoomCode, Stance},
    store::{Holder, Write},
};

/// A room as one viewer sees it at one moment.
pub struct Snapshot {
    pub seq: u32,
    pub now: Timestamp,
    pub view: RoomView,
    pub people: People,
}

/// Where the answer to a request goes.
#[derive(Clone, Copy)]
pub struct Reply<'a> {
    pub outbox: &'a Outbox,
    /// For a POST: the last change that its page has.
    pub seen: Option<u32>,
}

impl Server {
    /// Takes no seat and changes nothing, since chat apps fetch links.
    pub async fn look_at_room(&self, caller: Caller, code: RoomCode, stance: Stance) -> Result<Snapshot, Refusal> {
        let live = self.find_room(caller, code, Freshness::Latest).await?;
        if live.room.is_closed() {
            return Err(Illegal::Closed.into());
        }
        if live.roster.any_seat(caller.player).is_none() {
            self.allow_newcomer()?;
        }
        let view = live.room.view(live.roster.seat_of(caller.player, stance));
        Ok(Snapshot { seq: live.seq(), now: live.now, view, people: live.people(caller.player, None) })
    }

    /// Exactly one push that names the request goes to `reply`.
    pub async fn answer(&self, caller: Caller, code: RoomCode, request: Request, reply: Reply<'_>) {
        let (id, began) = (request.id, std::time::Instant::now());
        let answered = self.carry_out(caller, code, request, reply).await;
        self.metrics.command.observe(began.elapsed().as_secs_f64());
        match answered.inspect_err(|refusal| self.metrics.refuse(*refusal)) {
            Ok(Answered::WithChange) => {}
            Ok(Answered::Not) => reply.outbox.send(Push::Done(id)),
            Err(refusal) => reply.outbox.send(Push::Refused { id: Some(id), refusal }),
        }
    }

    async fn carry_out(
        &self,
        caller: Caller,
        code: RoomCode,
        Request { id, ask }: Request,
        reply: Reply<'_>,
    ) -> Result<Answered, Refusal> {
        if matches!(ask, Ask::Say(..)) { self.limits.allow_talk(caller) } else { self.limits.allow_command(caller) }?;
        let mut live = self.find_room(caller, code, Freshness::AsHeard).await?;
        let now = live.now;
        loop {
            let answered = self.try_request(&mut live, caller, (id, ask.clone()), reply).await;
            if answered.is_ok() || !live.follow_log(self, now).await? {
                return answered;
            }
        }
    }

    async fn try_request(
        &self,
        live: &mut RoomGuard<'_>,
        caller: Caller,
        (id, ask): (i64, Ask),
        reply: Reply<'_>,
    ) -> Result<Answered, Refusal> {
        let now = live.now;
        let (seat, command) = match ask {
            Ask::Play(seat, _) | Ask::Party(seat, _) | Ask::Say(seat, _) if !live.roster.holds(caller.player, seat) => {
                return Err(Refusal::NotYourSeat);
            }
            Ask::Say(seat, say) => return self.say(live, caller, (id, seat, say)).map(|()| Answered::Not),
            _ if live.has_done(id) => return Ok(Answered::Not),
            Ask::Play(seat, play) => (seat, Command::Play(seat, play)),
            Ask::Party(seat, play) => (seat, Command::Party { seat, play, unattended_since: unattended_since(live) }),
            Ask::Claim(seat) => {
                // Only to learn whether the rules would allow it: nothing happens until someone agrees.
                live.decide(self, &Command::Reclaim(seat), now)?;
                live.roster.open_claim(caller.player, seat, now)?;
                return Ok(Answered::Not);
            }
            Ask::Answer { claim, admit } => {
                return Box::pin(self.answer_claim(live, caller, (claim, admit), id, reply)).await;
            }
        };
        let events = live.decide(self, &command, now)?;
        match events[..] {
            [] => return Ok(Answered::Not),
            [Event::Party(party::Event::HandedOver(heir))] if live.roster.away_since(heir).is_some() => {
                return Err(Refusal::SeatAway);
            }
            _ => {}
        }
        let sender = Some(Sender { request: id, seat, outbox: reply.outbox, seen: reply.seen });
        live.commit(self, &events, now, Extras { sender, ..Extras::default() }).await?;
        Ok(Answered::WithChange)
    }

    async fn answer_claim(
        &self,
        live: &mut RoomGuard<'_>,
        caller: Caller,
        (id, admit): (u32, bool),
        request: i64,
        Reply { outbox, seen }: Reply<'_>,
    ) -> Result<Answered, Refusal> {
        let Some(claim) = live.roster.claim().filter(|claim| claim.id == id) else {
            return if admit { Err(Refusal::ClaimGone) } else { Ok(Answered::Not) };
        };
        let (seat, now) = (live.room.doorkeeper(claim.seat), live.now);
        if !live.roster.holds(caller.player, seat) {
            return Err(Refusal::NotYourSeat);
        }
        if !admit {
            live.roster.close_claim(now);
            live.decline_claim(claim.player);
            live.tell_peers(RoomNews::Declined(claim.player));
            return Ok(Answered::Not);
        }
        let events = live.decide(self, &Command::Reclaim(claim.seat), now)?;
        // Someone who took a seat of their own while they waited has no need of this one.
        let wanted = live.roster.holder(claim.seat).filter(|_| live.roster.any_seat(claim.player).is_none());
        let holder = Holder { player: claim.player, name: wanted.ok_or(Refusal::ClaimGone)?.name.clone() };
        let extras = Extras {
            sender: Some(Sender { request, seat, outbox, seen }),
            seats: vec![(claim.seat, holder.clone())],
            writes: vec![Write::Player(holder, now)],
        };
        live.commit(self, &events, now, extras).await?;
        Ok(Answered::WithChange)
    }
}

fn unattended_since(live: &LiveRoom) -> Option<Timestamp> {
    let party = live.room.party()?;
    Some(live.roster.away_since(party.master())?.max(live.roster.away_since(party.controller())?))
}

/// Whether a request that succeeded has been acknowledged already.
enum Answered {
    WithChange,
    Not,
}
