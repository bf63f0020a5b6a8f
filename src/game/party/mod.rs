//! Party: one master, a room full of breakers, and round after round.

mod command;
mod decide;
mod event;
pub(super) mod race;
mod settings;
mod sight;
mod view;

pub use command::{Action, Control, Play};
pub use event::Event;
pub use settings::Settings;
pub use view::{Ending, Head, Member, Patch, Phase, Row, Standing, Tally, Tenths, Titles, View};

use super::{Illegal, Moment, Seat, Timestamp, room::CLOSES_AFTER};
use event::Opening;
use race::Race;
use std::time::Duration;

pub const MAX_BREAKERS: usize = 100;
/// How long the controls must go unattended before a breaker may take them.
pub const TAKEOVER_AFTER: Duration = Duration::from_secs(120);

#[derive(Clone, Debug, PartialEq)]
pub struct Party {
    opening: Opening,
    race: Option<Race>,
    reclaimed: bool,
    closed: bool,
    active_at: Timestamp,
    changed: Changed,
}

/// The number of the command that last changed each part of a view, so that a patch can span any gap.
#[derive(Clone, Debug, PartialEq)]
struct Changed {
    /// What viewers may see. Anyone from before this needs a whole view.
    sight: u32,
    /// The same, for all but those who had seen every peg already.
    ending: u32,
    head: u32,
    /// By seat.
    members: Vec<u32>,
}

impl Party {
    /// The first event of a new party, whose creator is its master.
    pub fn open(settings: Settings) -> Result<super::Event, Illegal> {
        Ok(super::Event::Party(Event::Opened(Box::new(Opening {
            round: 1,
            settings: settings.checked()?,
            master: Seat::HOST,
            deputy: None,
            locked: false,
            doubled: false,
            seats: vec![Default::default()],
        }))))
    }

    pub(super) fn new(opening: &Opening, Moment { at, seq }: Moment) -> Self {
        let changed = Changed { sight: seq, ending: seq, head: seq, members: vec![seq; opening.seats.len()] };
        Self { opening: opening.clone(), race: None, reclaimed: false, closed: false, active_at: at, changed }
    }

    pub fn round(&self) -> u32 {
        self.opening.round
    }

    pub fn settings(&self) -> Settings {
        self.opening.settings
    }

    pub fn master(&self) -> Seat {
        self.opening.master
    }

    pub fn controller(&self) -> Seat {
        self.opening.deputy.unwrap_or(self.master())
    }

    pub fn standing(&self, seat: Seat) -> Option<Standing> {
        self.opening.seats.get(seat.index()).map(|(standing, _)| *standing)
    }

    pub(super) fn counts(&self) -> bool {
        !self.opening.doubled && !self.reclaimed
    }

    pub fn phase(&self) -> Phase {
        match &self.race {
            _ if self.closed => Phase::Closed,
            None => Phase::Setup,
            Some(Race { ending: Some(ending), .. }) => Phase::Over(*ending),
            Some(Race { started, countdown_began, .. }) => Phase::Racing {
                started: *started,
                deadline: countdown_began.zip(self.settings().closing_time()).map(|(began, time)| began + time),
            },
        }
    }

    pub(super) fn next_deadline(&self) -> Option<Timestamp> {
        (!self.closed).then(|| self.phase().deadline().unwrap_or(self.active_at + CLOSES_AFTER))
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.opening.seats.len() as u16).map(Seat)
    }

    fn is_in(&self, seat: Seat) -> bool {
        self.standing(seat) == Some(Standing::In)
    }

    /// By seat. Nobody has one until the round is over, and whoever was removed never does.
    fn titles(&self) -> Vec<Titles> {
        let entry = |seat: Seat| {
            let race = self.race.as_ref().filter(|race| race.ending.is_some())?;
            race.runner(seat)?.entry().filter(|_| self.standing(seat) != Some(Standing::Removed))
        };
        let fewest = self.seats().filter_map(entry).map(|(guesses, _)| guesses).min();
        let fastest = self.seats().filter_map(entry).map(|(_, time)| time).min();
        let titles = |(guesses, time)| Titles { fewest: Some(guesses) == fewest, fastest: Some(time) == fastest };
        self.seats().map(|seat| entry(seat).map(titles).unwrap_or_default()).collect()
    }

    /// By seat, the evening so far, with this round in it once it is over.
    fn tallies(&self) -> Vec<Tally> {
        let over = self.race.as_ref().filter(|race| race.ending.is_some());
        let solved = |seat| over.and_then(|race| race.runner(seat)).is_some_and(|runner| runner.solved_in.is_some());
        let add = |(seat, titles): (Seat, Titles)| self.opening.seats[seat.index()].1.plus(titles, solved(seat));
        self.seats().zip(self.titles()).map(add).collect()
    }

    pub(super) fn apply(&mut self, moment @ Moment { at, seq }: Moment, event: &Event) {
        self.active_at = at;
        self.note_change(seq, event);
        match (event, &mut self.race) {
            (Event::Opened(opening), _) => *self = Self::new(opening, moment),
            (Event::Joined { doubled }, _) => {
                self.opening.doubled |= doubled;
                self.opening.seats.push(Default::default());
            }
            (&Event::Stood(seat, standing), _) => {
                self.opening.seats[seat.index()].0 = standing;
                self.opening.deputy.take_if(|deputy| *deputy == seat);
            }
            (&Event::Reclaimed(seat), race) => {
                self.reclaimed = true;
                race.iter_mut().for_each(|race| race.withheld |= race.setter == Some(seat));
            }
            (&Event::Configured(settings), _) => self.opening.settings = settings,
            (&Event::Locked(locked), _) => self.opening.locked = locked,
            (&Event::HandedOver(seat), _) => (self.opening.master, self.opening.deputy) = (seat, None),
            (&Event::Deputised(deputy), _) => self.opening.deputy = deputy,
            (&Event::Started { secret, setter }, race) => {
                *race = Some(Race::start(self.opening.settings.rules(), secret, setter, at));
            }
            (Event::Closed, _) => self.closed = true,
            (_, None) => {}
            (&Event::Entered(seat, secret), Some(race)) => race.enter(seat, secret),
            (&Event::Guessed(seat, guess), Some(race)) => race.apply_guess(seat, guess, moment),
            (Event::CountdownBegan, Some(race)) => race.countdown_began = Some(at),
            (&Event::Ended(ending), Some(race)) => race.ending = Some(ending),
        }
    }

    fn note_change(&mut self, seq: u32, event: &Event) {
        match *event {
            // Guesses carry their own numbers.
            Event::Guessed(..) => {}
            Event::Joined { .. } => self.changed.members.push(seq),
            Event::Entered(seat, _) => self.changed.members[seat.index()] = seq,
            // Removal takes away a seat's rows and titles, and what its holder saw.
            Event::Stood(seat, standing) if standing != Standing::Removed => {
                (self.changed.members[seat.index()], self.changed.head) = (seq, seq);
            }
            Event::Configured(settings) if settings.open_guesses == self.settings().open_guesses => {
                self.changed.head = seq;
            }
            Event::Locked(_) | Event::HandedOver(_) | Event::Deputised(_) | Event::CountdownBegan => {
                self.changed.head = seq;
            }
            Event::Ended(_) => {
                self.changed.members.fill(seq);
                (self.changed.ending, self.changed.head) = (seq, seq);
            }
            _ => self.changed.sight = seq,
        }
    }
}
