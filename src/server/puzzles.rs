//! Daily codes and challenges: making them, and beginning an attempt.

use super::{Caller, Server, calendar::Day, ids, names};
use crate::{
    game::{Code, Event, MAX_GUESSES, Moment, Room, Rules, attempt::Attempt},
    protocol::Refusal,
    solver::{self, Clue, Computer, Level},
    store::{Holder, PlayerId, Puzzle, Write},
};

/// Whether someone may see a puzzle's code.
#[derive(Clone, Copy, PartialEq)]
pub enum Sight {
    Open,
    /// They can still play it.
    Ahead,
    /// Its day is over, but someone else is still at it.
    Withheld,
}

/// Where a puzzle is played.
pub fn path(id: &str) -> String {
    format!("/{}/{id}", if Day::parse(id).is_some() { "daily" } else { "c" })
}

/// An attempt at it that nobody has begun.
pub fn blank_attempt(puzzle: &Puzzle) -> Result<Box<Attempt>, Refusal> {
    match Room::replay([(Moment::default(), &puzzle.opening)]) {
        Some(Room::Attempt(attempt)) => Ok(attempt),
        _ => Err(Refusal::Unavailable),
    }
}

impl Server {
    /// `dare` is as [`crate::protocol::dare`] writes it. Gives the new challenge's id.
    pub async fn create_challenge(&self, caller: Caller, name: Option<String>, dare: &str) -> Result<String, Refusal> {
        let [rules, code, to_beat] = dare.split(' ').collect::<Vec<_>>()[..] else { return Err(Refusal::Malformed) };
        let rules = Rules::try_from(rules.to_owned())?;
        let code = rules.parse(code).map_err(crate::game::Illegal::from)?;
        let par = to_beat.parse().ok().filter(|guesses| *guesses <= MAX_GUESSES).ok_or(Refusal::Malformed)?;
        let (setter, at) = (self.named(caller, name).await?, self.clock.now());
        let id = ids::lasting(at);
        let opening = Attempt::open(id.clone(), rules, code);
        let puzzle =
            Puzzle { id: id.clone(), opening, setter: Some(setter.clone()), par: (par > 0).then_some(par), at };
        self.store.write(vec![Write::Player(setter, at), Write::Puzzle(Box::new(puzzle))]).await?;
        Ok(id)
    }

    /// Does nothing for someone who has an attempt already, or who set the code. Its page then shows why.
    pub async fn begin_attempt(&self, caller: Caller, id: &str, name: Option<String>) -> Result<(), Refusal> {
        let (holder, day, at) = (self.named(caller, name).await?, Day::parse(id), self.clock.now());
        let puzzle = match day {
            Some(day) if day.is_current(at) => self.daily_code(day).await?,
            Some(_) => None,
            None => self.store.puzzle(id).await?,
        };
        let Some(puzzle) = puzzle.filter(|puzzle| !is_setter(puzzle, caller.player)) else { return Ok(()) };
        if self.store.attempt(caller.player, id).await?.is_none() {
            self.allow_new_room()?;
            let (player, day) = (caller.player, day.map(|day| day.0));
            let also =
                |code| vec![Write::Player(holder.clone(), at), Write::Attempt { puzzle: puzzle.id, player, code, day }];
            self.open_room(puzzle.opening, vec![holder.clone()], also).await?.ok_or(Refusal::Unavailable)?;
        }
        Ok(())
    }

    pub async fn sight(&self, player: PlayerId, id: &str) -> Result<Sight, Refusal> {
        let is_past = Day::parse(id).is_some_and(|day| !day.is_current(self.clock.now()));
        Ok(match self.store.attempt(player, id).await? {
            Some(attempt) if attempt.game.is_some() => Sight::Open,
            None if is_past && self.store.has_open_attempts(id).await? => Sight::Withheld,
            None if is_past => Sight::Open,
            _ if self.store.puzzle(id).await?.is_some_and(|puzzle| is_setter(&puzzle, player)) => Sight::Open,
            _ => Sight::Ahead,
        })
    }

    /// Under the name given, or else the remembered one.
    async fn named(&self, caller: Caller, name: Option<String>) -> Result<Holder, Refusal> {
        self.limits.allow_entry(caller)?;
        let name = if name.is_some() { name } else { self.store.remembered_name(caller.player).await? };
        Ok(Holder { player: caller.player, name: names::choose(&name.unwrap_or_default())? })
    }

    /// Drawn at random when the first player asks for it, so that nothing can foretell it.
    async fn daily_code(&self, day: Day) -> Result<Option<Puzzle>, Refusal> {
        let id = day.to_string();
        if let Some(puzzle) = self.store.puzzle(&id).await? {
            return Ok(Some(puzzle));
        }
        let (rules, code) = (day.rules(), day.rules().random(&mut rand::rng()));
        let par = tokio::task::spawn_blocking(move || par(rules, code)).await.map_err(|_| Refusal::Unavailable)?;
        let opening: Event = Attempt::open(id.clone(), rules, code);
        let puzzle = Puzzle { id: id.clone(), opening, setter: None, par: Some(par), at: self.clock.now() };
        self.store.write(vec![Write::Puzzle(Box::new(puzzle))]).await?;
        Ok(self.store.puzzle(&id).await?)
    }
}

pub fn is_setter(puzzle: &Puzzle, player: PlayerId) -> bool {
    puzzle.setter.as_ref().is_some_and(|setter| setter.player == player)
}

/// The guesses that Hard takes on `code`.
fn par(rules: Rules, code: Code) -> u8 {
    let mut computer = solver::finish(Computer::new(rules, Level::Hard, rand::random()));
    let misses = std::iter::from_fn(|| {
        let guess = Some(solver::finish(computer.guess())).filter(|guess| *guess != code)?;
        computer.hear(Clue { guess, feedback: rules.score(code, guess) });
        Some(())
    });
    misses.count() as u8 + 1
}
