mod codes;
mod party;
mod properties;
mod rooms;
mod scoring;
mod storage;
mod turns;

use super::*;
use rand::{SeedableRng, rngs::StdRng};
use std::time::Duration;

/// A room with a clock to turn and a log of all that happened.
struct Table {
    room: Matchup,
    now: Timestamp,
    rng: StdRng,
    log: Vec<(Timestamp, Event)>,
}

impl Table {
    fn open(settings: Settings, seed: u64) -> Self {
        let (now, opened) = (Timestamp(0), Matchup::open(settings));
        let room = Matchup::replay([(now, &opened)]).unwrap();
        Self { room, now, rng: StdRng::seed_from_u64(seed), log: vec![(now, opened)] }
    }

    fn seated(settings: Settings) -> Self {
        let mut table = Self::open(settings, 1);
        if !settings.strangers {
            table.run(&Command::Join { doubled: false }).unwrap();
        }
        table
    }

    /// Both secrets are 5281. Returns the starter and the other seat too.
    fn playing(settings: Settings) -> (Self, Seat, Seat) {
        let mut table = Self::seated(settings);
        table.lock_in_both();
        let starter = table.turn().seat;
        (table, starter, starter.opponent())
    }

    fn lock_in_both(&mut self) {
        for seat in Seat::BOTH {
            self.act(seat, lock_in("5281")).unwrap();
        }
    }

    fn run(&mut self, command: &Command) -> Result<Vec<Event>, Illegal> {
        let events = self.room.decide(command, self.now, &mut self.rng)?;
        for event in &events {
            self.room.apply(self.now, event);
            self.log.push((self.now, event.clone()));
        }
        Ok(events)
    }

    fn play(&self, action: Action) -> Play {
        Play { game: self.room.game(), turn: self.room.phase().turn().map_or(0, |turn| turn.number), action }
    }

    fn act(&mut self, seat: Seat, action: Action) -> Result<Vec<Event>, Illegal> {
        self.run(&Command::Play(seat, self.play(action)))
    }

    fn wait(&mut self, seconds: u64) {
        self.now = self.now + Duration::from_secs(seconds);
        self.run(&Command::Tick { up_since: Timestamp(0) }).unwrap();
    }

    fn turn(&self) -> Turn {
        self.room.phase().turn().expect("a game in progress")
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.room.phase() {
            Phase::Over { outcome, .. } => Some(outcome),
            _ => None,
        }
    }

    fn secrets_seen_by(&self, viewer: Option<Seat>) -> [Option<String>; 2] {
        self.room.view(viewer).secrets.map(|secret| secret.map(String::from))
    }
}

fn clash() -> Settings {
    Settings::among_friends(Game::Clash)
}

fn duel() -> Settings {
    Settings::among_friends(Game::Duel)
}

fn lock_in(text: &str) -> Action {
    Action::LockIn(Typed(text.into()))
}

fn guess(text: &str) -> Action {
    Action::Guess(Typed(text.into()))
}

/// Every legal code, lowest first.
fn all_codes(rules: Rules) -> Vec<Code> {
    let width = rules.length();
    (0..10_u32.pow(width as u32)).filter_map(|number| rules.parse(&format!("{number:0width$}")).ok()).collect()
}
