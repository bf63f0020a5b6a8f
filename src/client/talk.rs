//! What is being said in a room, and what this page has to say.

use super::{Place, line::request, storage};
use crate::{
    game::Seat,
    protocol::{self, Ask, Ice, Refusal, Request, Say, Signal, Voice},
};
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Talk {
    place: Place,
    /// Those not yet drawn.
    pub reactions: RwSignal<Vec<(Seat, u8)>>,
    pub voices: RwSignal<Vec<Voice>>,
    pub ice: RwSignal<Option<Ice>>,
    /// The latest from each peer.
    pub signals: RwSignal<Vec<Signal>>,
    /// A queue of its own, so that no guess waits behind it.
    pub pending: RwSignal<Vec<Request>>,
    pub refused: RwSignal<Option<(Refusal, Option<Ask>)>>,
    /// Whom this device has muted.
    muted: RwSignal<Vec<Seat>>,
}

impl Talk {
    pub fn new(place: Place) -> Self {
        let talk = Self {
            place,
            reactions: RwSignal::default(),
            voices: RwSignal::default(),
            ice: RwSignal::default(),
            signals: RwSignal::default(),
            pending: RwSignal::default(),
            refused: RwSignal::default(),
            muted: RwSignal::default(),
        };
        super::page::once_hydrated(move || {
            if let Some(seats) = storage::get(&place.key("muted")) {
                talk.muted.set(seats.split(' ').filter_map(|seat| seat.parse().ok()).map(Seat).collect());
            }
        });
        talk
    }

    pub fn is_muted(self, seat: Seat) -> bool {
        self.muted.read().contains(&seat)
    }

    pub fn set_muted(self, seat: Seat, is_muted: bool) {
        let mut muted = self.muted.write();
        muted.retain(|other| *other != seat);
        muted.extend(is_muted.then_some(seat));
        let seats = muted.iter().map(|seat| seat.0.to_string()).collect::<Vec<_>>().join(" ");
        storage::set(&self.place.key("muted"), Some(seats.as_str()).filter(|seats| !seats.is_empty()), "who you muted");
    }

    /// Takes the place of anything still waiting that it makes out of date.
    pub fn say(self, seat: Seat, say: Say) {
        let is_outdated = |waiting: &Request| match (&waiting.ask, &say) {
            (Ask::Say(_, Say::Signal(older)), Say::Signal(newer)) => older.peer == newer.peer,
            (Ask::Say(_, Say::Voice { .. }), Say::Voice { .. }) => true,
            _ => false,
        };
        let mut pending = self.pending.write();
        // The first is on its way already.
        match pending.iter().skip(1).position(is_outdated) {
            Some(index) => pending[index + 1] = request(Ask::Say(seat, say)),
            None => pending.push(request(Ask::Say(seat, say))),
        }
    }

    pub(super) fn receive(self, protocol::Talk { reactions, voices, ice, signals, .. }: protocol::Talk) {
        self.reactions.write().extend(reactions.into_iter().filter(|(seat, _)| !untrack(|| self.is_muted(*seat))));
        if let Some(voices) = voices {
            self.voices.set(voices);
        }
        if ice.is_some() {
            self.ice.set(ice);
        }
        for signal in signals {
            let mut known = self.signals.write();
            known.retain(|older| older.peer != signal.peer);
            known.push(signal);
        }
    }
}
