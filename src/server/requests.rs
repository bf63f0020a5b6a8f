//! What players ask of a room they are in or looking at. A socket and a POST both end up here.

use super::{
    Caller, Outbox, Server,
    live_room::{Extras, Sender},
    rooms::RoomGuard,
};
use crate::{
    game::{Command, Timestamp, View},
    protocol::{Ask, People, Push, Refusal, Request, RoomCode, Stance},
    store::{Holder, Write},
};

/// A room as one viewer sees it at one moment.
pub struct Snapshot {
    pub seq: u32,
    pub now: Timestamp,
    pub view: View,
    pub people: People,
}

impl Server {
    /// Takes no seat and changes nothing, since chat apps fetch links.
    pub async fn look_at_room(&self, caller: Caller, code: RoomCode, stance: Stance) -> Result<Snapshot, Refusal> {
        let live = self.find_room(caller, code).await?;
        let view = live.room.view(live.audience.seat_of(caller.player, stance));
        Ok(Snapshot { seq: live.seq(), now: live.now, view, people: live.audience.people(caller.player) })
    }

    /// Exactly one push that names the request goes to `reply`.
    pub async fn answer(&self, caller: Caller, code: RoomCode, request: Request, reply: &Outbox) {
        let id = request.id;
        match self.carry_out(caller, code, request, reply).await {
            Ok(Answered::WithChange) => {}
            Ok(Answered::Not) => reply.send(Push::Done(id)),
            Err(refusal) => reply.send(Push::Refused { id: Some(id), refusal }),
        }
    }

    async fn carry_out(
        &self,
        caller: Caller,
        code: RoomCode,
        request: Request,
        reply: &Outbox,
    ) -> Result<Answered, Refusal> {
        self.limits.allow_command(caller)?;
        let mut live = self.find_room(caller, code).await?;
        let now = live.now;
        match request.ask {
            Ask::Play(seat, _) if !live.audience.holds(caller.player, seat) => Err(Refusal::NotYourSeat),
            _ if live.has_done(request.id) => Ok(Answered::Not),
            Ask::Play(seat, play) => {
                let events = live.decide(&Command::Play(seat, play), now)?;
                if events.is_empty() {
                    return Ok(Answered::Not);
                }
                let sender = Some(Sender { request: request.id, seat, outbox: reply });
                live.commit(self, &events, now, Extras { sender, ..Extras::default() }).await?;
                Ok(Answered::WithChange)
            }
            Ask::Claim(seat) => {
                // Only to learn whether the rules would allow it: nothing happens until the opponent agrees.
                live.decide(&Command::Reclaim(seat), now)?;
                live.audience.open_claim(caller.player, seat, now)?;
                Ok(Answered::Not)
            }
            Ask::Answer { claim, admit } => {
                Box::pin(self.answer_claim(live, caller, (claim, admit), request.id, reply)).await
            }
        }
    }

    async fn answer_claim(
        &self,
        mut live: RoomGuard<'_>,
        caller: Caller,
        (id, admit): (u32, bool),
        request: i64,
        reply: &Outbox,
    ) -> Result<Answered, Refusal> {
        let Some(claim) = live.audience.claim().filter(|claim| claim.id == id) else {
            return if admit { Err(Refusal::ClaimGone) } else { Ok(Answered::Not) };
        };
        let (seat, now) = (claim.seat.opponent(), live.now);
        if !live.audience.holds(caller.player, seat) {
            return Err(Refusal::NotYourSeat);
        }
        if !admit {
            live.audience.decline_claim();
            return Ok(Answered::Not);
        }
        let events = live.decide(&Command::Reclaim(claim.seat), now)?;
        let name = live.audience.holder(claim.seat).ok_or(Refusal::ClaimGone)?.name.clone();
        let holder = Holder { player: claim.player, name };
        let extras = Extras {
            sender: Some(Sender { request, seat, outbox: reply }),
            seats: vec![(claim.seat, holder.clone())],
            writes: vec![Write::Player(holder, now)],
        };
        live.commit(self, &events, now, extras).await?;
        Ok(Answered::WithChange)
    }
}

/// Whether a request that succeeded has been acknowledged already.
enum Answered {
    WithChange,
    Not,
}
