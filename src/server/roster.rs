//! Who holds each seat of a live room, whether they are there, and who wants a seat back.

use super::{
    attendance::LINGER,
    cluster::{Instance, RoomNews},
};
use crate::{
    game::{Seat, Timestamp},
    protocol::{Claim, People, Person, Refusal, Stance},
    store::{Holder, PlayerId},
};
use serde::{Deserialize, Serialize};
use std::time::Duration;

const CLAIM_LIFETIME: Duration = Duration::from_secs(120);
/// Time for the page to load after taking a seat, before its holder is shown as away.
const ARRIVAL: Duration = Duration::from_secs(8);

pub struct Roster {
    sitters: Vec<Sitter>,
    claim: Option<Box<OpenClaim>>,
    /// The id of the claim that other instances know of.
    shared_claim: Option<u32>,
    /// Rises with each change, and keeps up with the time, so that it means the same after a reload or on another instance.
    version: i64,
}

struct Sitter {
    holder: Holder,
    connections: u16,
    /// Whether other instances know of those connections.
    is_shared: bool,
    /// The other instances that they are connected to.
    elsewhere: Vec<Instance>,
    /// With no connection, they count as away from this time on.
    away_at: Timestamp,
    /// As viewers are told.
    online: bool,
    /// The version in which viewers were last told something new.
    changed: i64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct OpenClaim {
    pub id: u32,
    pub seat: Seat,
    pub player: PlayerId,
    expires: Timestamp,
}

impl Sitter {
    fn leave(&mut self, instance: Instance, now: Timestamp) {
        if self.elsewhere.extract_if(.., |other| *other == instance).count() > 0 {
            self.away_at = now + LINGER;
        }
    }

    fn is_connected(&self) -> bool {
        self.connections > 0 || !self.elsewhere.is_empty()
    }
}

pub fn next_version(version: i64, now: Timestamp) -> i64 {
    now.0.max(version + 1)
}

impl Roster {
    pub fn new(holders: Vec<Holder>, now: Timestamp) -> Self {
        let sitter = |holder| Sitter {
            holder,
            connections: 0,
            is_shared: false,
            elsewhere: Vec::new(),
            away_at: now,
            online: false,
            changed: now.0,
        };
        Self { sitters: holders.into_iter().map(sitter).collect(), claim: None, shared_claim: None, version: now.0 }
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

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.sitters.iter().map(|sitter| sitter.holder.player)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sitters.iter().map(|sitter| sitter.holder.name.as_str())
    }

    pub fn away_since(&self, seat: Seat) -> Option<Timestamp> {
        self.sitters.get(seat.index()).filter(|sitter| !sitter.online).map(|sitter| sitter.away_at)
    }

    /// Fills the next seat, or replaces the holder of an earlier one.
    pub fn seat(&mut self, seat: Seat, holder: Holder, now: Timestamp) {
        self.version = next_version(self.version, now);
        let sitter = Sitter {
            holder,
            connections: 0,
            is_shared: false,
            elsewhere: Vec::new(),
            away_at: now + ARRIVAL,
            online: true,
            changed: self.version,
        };
        match self.sitters.get_mut(seat.index()) {
            Some(taken) => *taken = Sitter { is_shared: taken.is_shared, ..sitter },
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
            let online = sitter.is_connected() || now < sitter.away_at;
            if std::mem::replace(&mut sitter.online, online) != online {
                self.version = next_version(self.version, now);
                sitter.changed = self.version;
            }
        }
        if self.claim().is_some_and(|claim| now >= claim.expires || self.sitters[claim.seat.index()].online) {
            self.close_claim(now);
        }
    }

    /// For when the names that viewers are shown may have changed.
    pub fn reintroduce(&mut self, now: Timestamp) {
        self.version = next_version(self.version, now);
        self.sitters.iter_mut().for_each(|sitter| sitter.changed = self.version);
    }

    pub fn next_deadline(&self) -> Option<Timestamp> {
        let lingering = self.sitters.iter().filter(|sitter| sitter.online && !sitter.is_connected());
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
        self.version = next_version(self.version, now);
        Ok(())
    }

    pub fn close_claim(&mut self, now: Timestamp) {
        self.claim = None;
        self.version = next_version(self.version, now);
    }

    /// What other instances have not been told. From here on they count as told.
    pub fn news_for_peers(&mut self) -> Vec<RoomNews> {
        let mut news = Vec::new();
        for (seat, sitter) in
            (0..).map(Seat).zip(&mut self.sitters).filter(|(_, sitter)| sitter.is_shared != (sitter.connections > 0))
        {
            sitter.is_shared ^= true;
            news.push(RoomNews::Present(seat, sitter.is_shared));
        }
        let id = self.claim().map(|claim| claim.id);
        news.extend((std::mem::replace(&mut self.shared_claim, id) != id).then(|| RoomNews::Claim(self.claim())));
        news
    }

    pub fn repeat_to_peers(&mut self) {
        self.sitters.iter_mut().for_each(|sitter| sitter.is_shared &= sitter.connections == 0);
        self.shared_claim.take_if(|_| self.claim.is_some());
    }

    pub fn hear_presence(&mut self, instance: Instance, seat: Seat, is_there: bool, now: Timestamp) {
        let Some(sitter) = self.sitters.get_mut(seat.index()) else { return };
        sitter.leave(instance, now);
        sitter.elsewhere.extend(is_there.then_some(instance));
        self.settle(now);
    }

    pub fn forget_instance(&mut self, instance: Instance, now: Timestamp) {
        self.sitters.iter_mut().for_each(|sitter| sitter.leave(instance, now));
    }

    pub fn hear_claim(&mut self, claim: Option<OpenClaim>, now: Timestamp) {
        let claim = claim.filter(|claim| self.holder(claim.seat).is_some());
        (self.claim, self.shared_claim) = (claim.map(Box::new), claim.map(|claim| claim.id));
        self.version = next_version(self.version, now);
    }

    /// Those who changed after the version `seen`, or everyone, under the names that `shown` gives.
    pub fn people(&self, viewer: PlayerId, seen: Option<i64>, shown: impl Fn(Seat, &str) -> String) -> People {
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
