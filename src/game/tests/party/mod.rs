mod controls;
mod properties;
mod rounds;
mod sight;

use crate::game::{Command, Event, Illegal, Moment, Room, Seat, Timestamp, Typed, party::*};
use rand::{SeedableRng, rngs::StdRng};
use std::time::Duration;

const MASTER: Seat = Seat(0);
const ADA: Seat = Seat(1);
const BOB: Seat = Seat(2);
const CAT: Seat = Seat(3);

/// A party with a clock to turn and a log of all that happened.
struct Evening {
    room: Room,
    now: Timestamp,
    seq: u32,
    rng: StdRng,
    log: Vec<(Moment, Event)>,
}

impl Evening {
    fn with(settings: Settings, breakers: usize) -> Self {
        let log = vec![(Moment { at: Timestamp(0), seq: 1 }, Party::open(settings).unwrap())];
        let room = Room::replay(log.iter().map(|(moment, event)| (*moment, event))).unwrap();
        let mut evening = Self { room, now: Timestamp(0), seq: 1, rng: StdRng::seed_from_u64(1), log };
        (0..breakers).for_each(|_| evening.join().unwrap());
        evening
    }

    /// The secret is 3632.
    fn racing(settings: Settings, breakers: usize) -> Self {
        let mut evening = Self::with(settings, breakers);
        evening.control(start("3632")).unwrap();
        evening
    }

    fn run(&mut self, command: &Command) -> Result<(), Illegal> {
        let events = self.room.decide(command, self.now, &mut self.rng)?;
        self.seq += u32::from(!events.is_empty());
        for event in events {
            let moment = Moment { at: self.now, seq: self.seq };
            self.room.apply(moment, &event);
            self.log.push((moment, event));
        }
        Ok(())
    }

    fn join(&mut self) -> Result<(), Illegal> {
        self.run(&Command::Join { doubled: false })
    }

    /// As if the controls had gone unattended from the first moment.
    fn command(&self, seat: Seat, action: Action) -> Command {
        Command::Party {
            seat,
            play: Play { round: self.party().round(), action },
            unattended_since: Some(Timestamp(0)),
        }
    }

    fn act(&mut self, seat: Seat, action: Action) -> Result<(), Illegal> {
        self.run(&self.command(seat, action))
    }

    fn control(&mut self, control: Control) -> Result<(), Illegal> {
        self.act(MASTER, Action::Control(control))
    }

    fn guesses(&mut self, seat: Seat, codes: &[&str]) {
        codes.iter().for_each(|code| self.act(seat, guess(code)).unwrap());
    }

    fn wait(&mut self, seconds: u64) {
        self.now = self.now + Duration::from_secs(seconds);
        self.run(&Command::Tick { up_since: Timestamp(0) }).unwrap();
    }

    fn party(&self) -> &Party {
        self.room.party().unwrap()
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        self.party().view(viewer)
    }

    fn is_racing(&self) -> bool {
        matches!(self.party().phase(), Phase::Racing { .. })
    }

    fn holders(&self, holds: fn(Titles) -> bool) -> Vec<Seat> {
        self.view(None).members.iter().filter(|member| holds(member.titles)).map(|member| member.seat).collect()
    }
}

fn plain() -> Settings {
    Settings::default()
}

fn guess(text: &str) -> Action {
    Action::Guess(Typed(text.into()))
}

fn start(text: &str) -> Control {
    Control::Start(Typed(text.into()))
}
