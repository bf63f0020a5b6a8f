//! A game on the device, and the text it is stored as.

use super::Mode;
use crate::{
    game::{
        Command, Event, Illegal, Matchup, Moment, Room, Settings, Timestamp, TurnClock, codec,
        party::{self, Party},
    },
    solver::Level,
};
use rand::{SeedableRng, rngs::SmallRng};

#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    pub room: Room,
    pub level: Level,
    /// Everything left to chance in this game follows from it, so two tabs agree.
    pub seed: u64,
    /// From the opening of the current game.
    log: Vec<(Timestamp, Vec<Event>)>,
}

/// The events' format, the level, the seed and the log.
type Stored = (i64, Level, u64, Vec<(Timestamp, String)>);

impl Save {
    /// A new room, with both seats taken.
    pub fn first(mode: Mode, seed: u64, now: Timestamp) -> Self {
        let (opening, level) = match mode {
            Mode::Computer(game) => {
                (Matchup::open(Settings { clock: TurnClock::OFF, ..Settings::among_friends(game) }), Level::default())
            }
            Mode::PassAndPlay(game) => (Matchup::open(Settings::among_friends(game)), Level::default()),
            // A race against Hard on a code that neither has seen. Its count is the par.
            Mode::Solo => {
                let settings = party::Settings { race_along: true, ..Default::default() };
                (Party::open(settings).expect("the default size is legal"), Level::Hard)
            }
        };
        let mut save = Self::replay(level, seed, vec![(now, vec![opening])]).expect("an opening makes a room");
        let joined = save.decide(&Command::Join { doubled: false }, now).expect("a new room has a seat free");
        save.record(now, joined, seed);
        save
    }

    pub fn decide(&self, command: &Command, now: Timestamp) -> Result<Vec<Event>, Illegal> {
        // Not a seed that the computer thinks with.
        let seed = self.seed.rotate_left(32) ^ u64::from(self.position().seq);
        self.room.decide(command, now, &mut SmallRng::seed_from_u64(seed))
    }

    fn replay(level: Level, seed: u64, log: Vec<(Timestamp, Vec<Event>)>) -> Option<Self> {
        let moments = (0..).zip(&log).map(|(seq, (at, events))| (Moment { at: *at, seq }, events));
        let room = Room::replay(moments.flat_map(|(moment, events)| events.iter().map(move |event| (moment, event))))?;
        Some(Self { room, level, seed, log })
    }

    /// The number of the next command, and the time of the last.
    pub fn position(&self) -> Moment {
        Moment { seq: self.log.len() as u32, at: self.log.last().map(|(at, _)| *at).unwrap_or_default() }
    }

    /// `fresh_seed` is for the next game, if these events open one.
    pub fn record(&mut self, at: Timestamp, events: Vec<Event>, fresh_seed: u64) {
        if events.first().is_some_and(Event::opens_game) {
            (self.log, self.seed) = (Vec::new(), fresh_seed);
        }
        let moment = Moment { at, ..self.position() };
        events.iter().for_each(|event| self.room.apply(moment, event));
        self.log.push((at, events));
    }

    /// A checksum, a space and JSON. The room trusts its events, so damage has to be caught before it sees them.
    pub fn to_text(&self) -> String {
        let log = self.log.iter().map(|(at, events)| (*at, codec::encode(events))).collect();
        let stored: Stored = (codec::FORMAT, self.level, self.seed, log);
        let json = serde_json::to_string(&stored).expect("a save is plain data");
        format!("{} {json}", adler2::adler32_slice(json.as_bytes()))
    }

    pub fn from_text(text: &str) -> Option<Self> {
        let (checksum, json) = text.split_once(' ')?;
        let json = Some(json.as_bytes()).filter(|json| checksum.parse() == Ok(adler2::adler32_slice(json)))?;
        let (format, level, seed, log): Stored = serde_json::from_slice(json).ok()?;
        let log = log.into_iter().map(|(at, events)| Some((at, codec::decode(format, &events).ok()?)));
        Self::replay(level, seed, log.collect::<Option<_>>()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{RoomView, Seat};

    const STORED: &str = include_str!("saved-game.txt");

    #[test]
    fn a_game_stored_in_format_1_opens_whole() {
        let save = Save::from_text(STORED.trim_end()).unwrap();

        let RoomView::Matchup(view) = save.room.view(Some(Seat::HOST)) else { panic!("not a duel") };
        assert_eq!((save.level, save.seed), (Level::Hard, 7));
        assert_eq!(view.secrets.map(|secret| secret.map(String::from)), [Some("0123".to_owned()), None]);
        assert_eq!(Vec::from_iter(view.rows.iter().map(|row| row.guess.to_string())), ["1543"]);
        assert_eq!(Save::from_text(&save.to_text()), Some(save));
    }

    #[test]
    fn any_changed_character_or_cut_is_noticed() {
        let stored = STORED.trim_end();
        for (at, old) in stored.char_indices() {
            let new = if old == '7' { '8' } else { '7' };
            assert_eq!(Save::from_text(&format!("{}{new}{}", &stored[..at], &stored[at + 1..])), None, "changed {at}");
            assert_eq!(Save::from_text(&stored[..at]), None, "cut at {at}");
        }
    }
}
