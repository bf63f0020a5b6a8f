//! The connections to one live room, and how much each has been told.

use super::{Outbox, roster::Roster};
use crate::{
    game::{Seat, Timestamp},
    protocol::{Refusal, Seen, Stance},
    store::PlayerId,
};

const MAX_SPECTATORS: usize = 200;
const MAX_TABS_PER_SEAT: usize = 16;
/// With more connections than this, news is gathered and sent a few changes at a time.
const CROWD: usize = 16;

#[derive(Default)]
pub struct Audience(Vec<Viewer>);

pub struct Viewer {
    pub player: PlayerId,
    stance: Stance,
    /// The seat it looks through.
    pub seat: Option<Seat>,
    pub outbox: Outbox,
    /// `None` until it has a whole view.
    pub seen: Option<Seen>,
}

impl Viewer {
    pub fn new(roster: &Roster, player: PlayerId, stance: Stance, outbox: &Outbox, seen: Option<Seen>) -> Self {
        Self { player, stance, seat: roster.seat_of(player, stance), outbox: outbox.clone(), seen }
    }
}

impl Audience {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_crowd(&self) -> bool {
        self.0.len() > CROWD
    }

    pub fn viewers(&mut self) -> impl Iterator<Item = &mut Viewer> {
        self.0.iter_mut()
    }

    /// A seated player is never turned away.
    pub fn arrive(&mut self, viewer: Viewer, roster: &mut Roster, now: Timestamp) -> Result<(), Refusal> {
        let alike = || self.0.iter().filter(|other| other.seat == viewer.seat && other.outbox.is_open());
        match viewer.seat {
            None if alike().count() >= MAX_SPECTATORS => return Err(Refusal::TooManySpectators),
            Some(_) if alike().count() >= MAX_TABS_PER_SEAT => alike().take(1).for_each(|oldest| oldest.outbox.close()),
            _ => {}
        }
        viewer.seat.into_iter().for_each(|seat| roster.connect(seat));
        roster.settle(now);
        self.0.reserve_exact(1);
        self.0.push(viewer);
        Ok(())
    }

    pub fn leave(&mut self, outbox: &Outbox, roster: &mut Roster, now: Timestamp) {
        for seat in self.0.extract_if(.., |viewer| viewer.outbox == *outbox).filter_map(|gone| gone.seat) {
            roster.disconnect(seat, now);
        }
    }

    /// After a seat has been filled or has changed hands. Whoever's seat changes needs a whole view.
    pub fn reseat(&mut self, roster: &mut Roster, now: Timestamp) {
        for viewer in &mut self.0 {
            let seat = roster.seat_of(viewer.player, viewer.stance);
            if seat != viewer.seat {
                viewer.seat.into_iter().for_each(|old| roster.disconnect(old, now));
                seat.into_iter().for_each(|new| roster.connect(new));
                (viewer.seat, viewer.seen) = (seat, None);
            }
        }
    }
}
