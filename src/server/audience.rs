//! The people of one live room: who holds each seat, who is looking, and who wants a seat back.

use super::{Outbox, attendance::LINGER, names};
use crate::{
    game::{Seat, Timestamp},
    protocol::{Claim, People, Person, Push, Refusal, Stance},
    store::{Holder, PlayerId},
};
use std::time::Duration;

const MAX_SPECTATORS: usize = 200;
const MAX_TABS_PER_SEAT: usize = 16;
const CLAIM_LIFETIME: Duration = Duration::from_secs(120);
/// Time for the page to load after taking a seat, before its holder is shown as away.
const ARRIVAL: Duration = Duration::from_secs(8);

#[derive(Default)]
pub struct Audience {
    sitters: Vec<Sitter>,
    viewers: Vec<Viewer>,
    claim: Option<Box<OpenClaim>>,
}

struct Sitter {
    holder: Holder,
    /// As last told to the viewers.
    online: bool,
    /// Set while they are still shown online but have no connection.
    away_at: Option<Timestamp>,
}

struct Viewer {
    player: PlayerId,
    stance: Stance,
    outbox: Outbox,
}

#[derive(Clone, Copy)]
pub struct OpenClaim {
    pub id: u32,
    pub seat: Seat,
    pub player: PlayerId,
    expires: Timestamp,
}

impl Audience {
    pub fn new(holders: Vec<Holder>) -> Self {
        let sitters = holders.into_iter().map(|holder| Sitter { holder, online: false, away_at: None }).collect();
        Self { sitters, viewers: Vec::new(), claim: None }
    }

    pub fn holder(&self, seat: Seat) -> Option<&Holder> {
        self.sitters.get(seat.index()).map(|sitter| &sitter.holder)
    }

    pub fn holds(&self, player: PlayerId, seat: Seat) -> bool {
        self.holder(seat).is_some_and(|holder| holder.player == player)
    }

    pub fn any_seat(&self, player: PlayerId) -> Option<Seat> {
        self.sitters.iter().position(|sitter| sitter.holder.player == player).map(|index| Seat(index as u8))
    }

    /// The seat whose view `player` gets, if any.
    pub fn seat_of(&self, player: PlayerId, stance: Stance) -> Option<Seat> {
        match stance {
            Stance::Prefer(seat) if self.holds(player, seat) => Some(seat),
            Stance::Prefer(_) => self.any_seat(player),
            Stance::Watch => None,
        }
    }

    pub fn distinct_name(&self, name: &str) -> String {
        names::distinct(name, self.sitters.iter().map(|sitter| sitter.holder.name.as_str()))
    }

    /// Fills the next seat, or replaces the holder of an earlier one.
    pub fn seat(&mut self, seat: Seat, holder: Holder, now: Timestamp) {
        let sitter = Sitter { holder, online: true, away_at: Some(now + ARRIVAL) };
        match self.sitters.get_mut(seat.index()) {
            Some(taken) => *taken = sitter,
            None => {
                self.sitters.reserve_exact(1);
                self.sitters.push(sitter);
            }
        }
        self.claim = None;
        self.settle(now);
        self.tell_people();
    }

    /// Every connection, with the seat it looks through.
    pub fn viewers(&self) -> impl Iterator<Item = (Option<Seat>, &Outbox)> {
        self.viewers.iter().map(|viewer| (self.seat_of(viewer.player, viewer.stance), &viewer.outbox))
    }

    pub fn is_empty(&self) -> bool {
        self.viewers.is_empty()
    }

    /// Adds a connection and tells it who is here. A seated player is never turned away.
    pub fn arrive(&mut self, player: PlayerId, stance: Stance, outbox: &Outbox, now: Timestamp) -> Result<(), Refusal> {
        let seat = self.seat_of(player, stance);
        let alike = || self.viewers().filter(|(other, _)| *other == seat).map(|(_, outbox)| outbox);
        match seat {
            None if alike().count() >= MAX_SPECTATORS => return Err(Refusal::TooManySpectators),
            Some(_) if alike().count() >= MAX_TABS_PER_SEAT => alike().take(1).for_each(Outbox::close),
            _ => {}
        }
        self.viewers.reserve_exact(1);
        self.viewers.push(Viewer { player, stance, outbox: outbox.clone() });
        if self.settle(now) {
            self.tell_people();
        } else {
            outbox.send(Push::People(self.people(player)));
        }
        Ok(())
    }

    pub fn leave(&mut self, outbox: &Outbox, now: Timestamp) {
        self.viewers.retain(|viewer| viewer.outbox != *outbox);
        self.tick(now);
    }

    pub fn tick(&mut self, now: Timestamp) {
        if self.settle(now) {
            self.tell_people();
        }
    }

    pub fn next_deadline(&self) -> Option<Timestamp> {
        self.sitters.iter().filter_map(|sitter| sitter.away_at).chain(self.claim().map(|claim| claim.expires)).min()
    }

    pub fn disconnect_all(&self) {
        self.viewers.iter().for_each(|viewer| viewer.outbox.close());
    }

    /// Brings presence and the claim up to date, and says whether viewers would see a difference.
    fn settle(&mut self, now: Timestamp) -> bool {
        let mut changed = false;
        for index in 0..self.sitters.len() {
            let connected = self.viewers().any(|(seat, _)| seat.is_some_and(|seat| seat.index() == index));
            let sitter = &mut self.sitters[index];
            let away_at = (sitter.online && !connected).then(|| sitter.away_at.unwrap_or(now + LINGER));
            sitter.away_at = away_at.filter(|away_at| now < *away_at);
            let online = connected || sitter.away_at.is_some();
            changed |= std::mem::replace(&mut sitter.online, online) != online;
        }
        let lapsed = self.claim.take_if(|claim| now >= claim.expires || self.sitters[claim.seat.index()].online);
        changed || lapsed.is_some()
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
        self.tell_people();
        Ok(())
    }

    pub fn decline_claim(&mut self) {
        let claimant = self.claim.take().map(|claim| claim.player);
        self.tell_people();
        for viewer in self.viewers.iter().filter(|viewer| Some(viewer.player) == claimant) {
            viewer.outbox.send(Push::Refused { id: None, refusal: Refusal::ClaimDeclined });
        }
    }

    pub fn people(&self, viewer: PlayerId) -> People {
        let person = |Sitter { holder, online, .. }: &Sitter| Person {
            name: holder.name.clone(),
            online: *online,
            yours: holder.player == viewer,
        };
        let claim = self.claim().map(|OpenClaim { id, seat, player, .. }| Claim { id, seat, yours: player == viewer });
        People { seats: self.sitters.iter().map(person).collect(), claim }
    }

    fn tell_people(&self) {
        self.viewers.iter().for_each(|viewer| viewer.outbox.send(Push::People(self.people(viewer.player))));
    }
}
