//! Who holds each seat of a live room, whether they are there, and who wants a seat back.

use super::attendance::LINGER;
use crate::{
    game::{Seat, Timestamp},
    protocol::{Claim, People, Person, Refusal, Stance},
    store::{Holder, PlayerId},
};
use std::time::Duration;

const CLAIM_LIFETIME: Duration = Duration::from_secs(120);
/// Time for the page to load after taking a seat, before its holder is shown as away.
const ARRIVAL: Duration = Duration::from_secs(8);

pub struct Roster {
    sitters: Vec<Sitter>,
    claim: Option<Box<OpenClaim>>,
    /// Rises with each change. It starts from the time, so that it also rises across a reload.
    version: i64,
}

struct Sitter {
    holder: Holder,
    connections: u16,
    /// With no connection, they count as away from this time on.
    away_at: Timestamp,
    /// As viewers are told.
    online: bool,
    /// The version in which viewers were last told something new.
    changed: i64,
}

#[derive(Clone, Copy)]
pub struct OpenClaim {
    pub id: u32,
    pub seat: Seat,
    pub player: PlayerId,
    expires: Timestamp,
}

impl Roster {
    pub fn new(holders: Vec<Holder>, now: Timestamp) -> Self {
        let sitter = |holder| Sitter { holder, connections: 0, away_at: now, online: false, changed: now.0 };
        Self { sitters: holders.into_iter().map(sitter).collect(), claim: None, version: now.0 }
    }

    pub fn version(&self) -> i64 {
        self.version
    }

    pub fn holder(&self, seat: Seat) -> Option<&Holder> {
        self.sitters.get(seat.index()).map(|sitter| &sitter.holder)
    }

    pub fn holds(&self, player: PlayerId, seat: Seat) -> bool {
        self.holder(seat).is_some_and(|holder| holder.player == player)
    }

    pub fn any_seat(&self, player: PlayerId) -> Option<Seat> {
        self.sitters.iter().position(|sitter| sitter.holder.player == player).map(|index| Seat(index as u16))
    }

    /// The seat whose view `player` gets, if any.
    pub fn seat_of(&self, player: PlayerId, stance: Stance) -> Option<Seat> {
        match stance {
            Stance::Prefer(seat) if self.holds(player, seat) => Some(seat),
            Stance::Prefer(_) => self.any_seat(player),
            Stance::Watch => None,
        }
    }

    pub fn next_seat(&self) -> Seat {
        Seat(self.sitters.len() as u16)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sitters.iter().map(|sitter| sitter.holder.name.as_str())
    }

    pub fn away_since(&self, seat: Seat) -> Option<Timestamp> {
        self.sitters.get(seat.index()).filter(|sitter| !sitter.online).map(|sitter| sitter.away_at)
    }

    /// Fills the next seat, or replaces the holder of an earlier one.
    pub fn seat(&mut self, seat: Seat, holder: Holder, now: Timestamp) {
        self.version += 1;
        let sitter = Sitter { holder, connections: 0, away_at: now + ARRIVAL, online: true, changed: self.version };
        match self.sitters.get_mut(seat.index()) {
            Some(taken) => *taken = sitter,
            None => {
                self.sitters.reserve_exact(1);
                self.sitters.push(sitter);
            }
        }
        self.claim.take_if(|claim| claim.seat == seat);
    }

    pub fn connect(&mut self, seat: Seat) {
        self.sitters[seat.index()].connections += 1;
    }

    pub fn disconnect(&mut self, seat: Seat, now: Timestamp) {
        let sitter = &mut self.sitters[seat.index()];
        (sitter.connections, sitter.away_at) = (sitter.connections.saturating_sub(1), now + LINGER);
    }

    /// Brings presence and the claim up to date.
    pub fn settle(&mut self, now: Timestamp) {
        for sitter in &mut self.sitters {
            let online = sitter.connections > 0 || now < sitter.away_at;
            if std::mem::replace(&mut sitter.online, online) != online {
                self.version += 1;
                sitter.changed = self.version;
            }
        }
        if self.claim().is_some_and(|claim| now >= claim.expires || self.sitters[claim.seat.index()].online) {
            self.close_claim();
        }
    }

    /// For when the names that viewers are shown may have changed.
    pub fn reintroduce(&mut self) {
        self.version += 1;
        self.sitters.iter_mut().for_each(|sitter| sitter.changed = self.version);
    }

    pub fn next_deadline(&self) -> Option<Timestamp> {
        let lingering = self.sitters.iter().filter(|sitter| sitter.online && sitter.connections == 0);
        lingering.map(|sitter| sitter.away_at).chain(self.claim().map(|claim| claim.expires)).min()
    }

    pub fn claim(&self) -> Option<OpenClaim> {
        self.claim.as_deref().copied()
    }

    pub fn open_claim(&mut self, player: PlayerId, seat: Seat, now: Timestamp) -> Result<(), Refusal> {
        let sitter = self.sitters.get(seat.index()).filter(|_| self.any_seat(player).is_none());
        match (sitter.ok_or(Refusal::NotYourSeat)?.online, self.claim()) {
            (true, _) => return Err(Refusal::SeatInUse),
            (_, Some(claim)) if (claim.player, claim.seat) == (player, seat) => return Ok(()),
            (_, Some(claim)) if claim.player != player => return Err(Refusal::ClaimPending),
            _ => {}
        }
        self.claim = Some(Box::new(OpenClaim { id: rand::random(), seat, player, expires: now + CLAIM_LIFETIME }));
        self.version += 1;
        Ok(())
    }

    pub fn close_claim(&mut self) {
        self.claim = None;
        self.version += 1;
    }

    /// Those who changed after the version `seen`, or everyone, under the names that `shown` gives.
    pub fn people(&self, viewer: PlayerId, seen: Option<i64>, shown: impl Fn(Seat, &str) -> String) -> People {
        let seen = seen.filter(|seen| *seen <= self.version);
        let person = |(seat, Sitter { holder, .. }): (Seat, &Sitter)| Person {
            seat,
            name: shown(seat, &holder.name),
            away_since: self.away_since(seat),
            yours: holder.player == viewer,
        };
        let changed = (0..).map(Seat).zip(&self.sitters).filter(|(_, sitter)| Some(sitter.changed) > seen);
        let claim = self.claim().map(|OpenClaim { id, seat, player, .. }| Claim { id, seat, yours: player == viewer });
        People { version: self.version, seats: changed.map(person).collect(), claim }
    }
}
