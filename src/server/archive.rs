//! Finished games: what is written when one ends, and what a viewer is shown of it later.

use super::{Server, calendar::Day, ids, names, puzzles::Sight, roster::Roster};
use crate::{
    game::{
        Event, Feedback, Room, Rules, Seat, Timestamp,
        record::{Format, Lane, Record, Verdict},
    },
    protocol::{Refusal, Replayed, RoomCode},
    store::{Finished, Kind, Outcome, PlayerId, StoredGame},
};

/// A finished game, less whatever its viewer may not know.
pub struct Replay {
    pub format: Format,
    pub rules: Rules,
    pub at: Timestamp,
    /// By seat, whether or not they took part.
    pub names: Vec<String>,
    pub breakers: Vec<(Seat, Replayed)>,
    /// When each guess was made, in order.
    pub times: Vec<Timestamp>,
    pub own_seat: Option<Seat>,
    /// Unless it is open, it shows only counts.
    pub sight: Sight,
}

pub fn path(id: &str) -> String {
    format!("/g/{id}")
}

pub fn kind(format: &Format) -> Kind {
    match format {
        Format::Matchup(game, _) => Kind::Matchup(*game),
        Format::Party { .. } => Kind::Party,
        Format::Attempt { puzzle } if Day::parse(puzzle).is_some() => Kind::Daily,
        Format::Attempt { .. } => Kind::Challenge,
    }
}

/// `None` for a game that ended before its first turn.
pub(super) fn finished(code: RoomCode, room: &Room, roster: &Roster, at: Timestamp) -> Option<Finished> {
    let (Record { format, lanes, .. }, (number, counts)) = (room.record()?, room.current_game());
    let mut results = Vec::<Outcome>::new();
    for lane in &lanes {
        let player = roster.holder(lane.seat)?.player;
        let cracked_in = if lane.has_cracked() { lane.guesses.len() as u8 } else { 0 };
        if results.iter().all(|result| result.player != player) {
            results.push(Outcome { player, seat: lane.seat, verdict: lane.verdict, cracked_in });
        }
    }
    let (kind, counts) = (kind(&format), counts && results.len() == lanes.len());
    let puzzle = format.puzzle().map(str::to_owned);
    Some(Finished { id: ids::lasting(at), room: code, number, kind, counts, at, puzzle, results })
}

impl Server {
    pub async fn replay(&self, viewer: PlayerId, id: &str) -> Result<Option<Replay>, Refusal> {
        let Some(StoredGame { room, at, log, holders, own_seat }) = self.store.load_game(id, viewer).await? else {
            return Ok(None);
        };
        let events = log.iter().flat_map(|row| row.events.iter().map(|event| (row.moment, event)));
        let Record { format, rules, lanes } =
            Room::replay(events).and_then(|room| room.record()).ok_or(Refusal::Unavailable)?;
        let sight = match &format {
            Format::Attempt { puzzle } => self.sight(viewer, puzzle).await?,
            _ => Sight::Open,
        };
        let is_sealed = sight != Sight::Open;
        let name = |(seat, holder): (u16, crate::store::Holder)| match format {
            Format::Party { classroom: true, .. } => names::alias(room, Seat(seat)),
            _ => holder.name,
        };
        let names: Vec<_> = (0..).zip(holders).map(name).collect();
        let mut order: Vec<_> = lanes.iter().flat_map(|lane| &lane.guesses).map(|(order, ..)| *order).collect();
        order.sort_unstable();
        let guessed = log.iter().filter(|row| match format {
            Format::Matchup(..) => matches!(row.events.first(), Some(Event::Guessed(_))),
            _ => order.binary_search(&row.moment.seq).is_ok(),
        });
        let times = guessed.map(|row| row.moment.at).collect();
        let show = |lane: &Lane| {
            let guesses = lane.guesses.iter().map(|&(at, guess, feedback)| {
                let step = order.partition_point(|other| *other <= at);
                match is_sealed {
                    true => (step, None, Feedback::Counts { exact: feedback.exact(), misplaced: feedback.misplaced() }),
                    false => (step, Some(guess), feedback),
                }
            });
            let (name, target) = (names[lane.seat.index()].clone(), (!is_sealed).then_some(lane.target));
            (lane.seat, Replayed { name, verdict: lane.verdict, target, guesses: guesses.collect() })
        };
        let mut lanes = Vec::from_iter(&lanes);
        lanes.sort_by_key(|lane| {
            let is_own = Some(lane.seat) == own_seat;
            (
                lane.verdict == Verdict::Hosted,
                !is_own,
                lane.verdict != Verdict::Won,
                !lane.has_cracked(),
                lane.guesses.len(),
            )
        });
        let breakers = lanes.into_iter().map(show).collect();
        Ok(Some(Replay { format, rules, at, names, breakers, own_seat, sight, times }))
    }
}
