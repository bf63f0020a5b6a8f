use super::{
    Action, Change, Command, Event, Illegal, Outcome, Phase, Play, Score, Seat, Settings, Timestamp, TurnClock, View,
    event::Opening,
    record::{Format, Lane, Record, Verdict},
    room::CLOSES_AFTER,
    secret::Secret,
    turns::Turns,
};
use rand::{Rng, RngExt};
use std::time::Duration;

/// A room of two: its seats, and the game being played in them, from invitation to rematch.
#[derive(Clone, Debug, PartialEq)]
pub struct Matchup {
    opening: Opening,
    secrets: [Option<Secret>; 2],
    /// Secrets that were set by an earlier holder of the seat.
    withheld: [bool; 2],
    reclaimed: bool,
    turns: Option<Turns>,
    outcome: Option<Outcome>,
    rematch: [bool; 2],
    closed: bool,
    clock_started: Timestamp,
    active_at: Timestamp,
}

impl Matchup {
    /// The first event of a new room. Strangers arrive together; a friend joins later.
    pub fn open(settings: Settings) -> Event {
        let full = settings.strangers;
        Event::Opened(Opening { settings, game: 1, full, doubled: false, score: Score::default(), starter: None })
    }

    pub fn replay<'a>(events: impl IntoIterator<Item = (Timestamp, &'a Event)>) -> Option<Self> {
        let mut events = events.into_iter();
        let (at, Event::Opened(opening)) = events.next()? else { return None };
        let mut room = Self::new(*opening, at);
        events.for_each(|(at, event)| room.apply(at, event));
        Some(room)
    }

    fn new(opening: Opening, at: Timestamp) -> Self {
        Self {
            opening,
            secrets: [None; 2],
            withheld: [false; 2],
            reclaimed: false,
            turns: None,
            outcome: None,
            rematch: [false; 2],
            closed: false,
            clock_started: at,
            active_at: at,
        }
    }

    pub fn settings(&self) -> Settings {
        self.opening.settings
    }

    pub fn game(&self) -> u32 {
        self.opening.game
    }

    /// False if someone held both seats or a seat changed hands, which keeps a game out of statistics.
    pub fn counts(&self) -> bool {
        !self.opening.doubled && !self.reclaimed
    }

    pub fn phase(&self) -> Phase {
        let deadline = |limit: Option<Duration>| limit.map(|limit| self.clock_started + limit);
        match (self.outcome, &self.turns) {
            _ if self.closed => Phase::Closed,
            (Some(outcome), _) => Phase::Over { outcome, rematch: self.rematch },
            (None, Some(turns)) => Phase::Playing(turns.turn(deadline(self.settings().clock.limit()))),
            (None, None) if self.opening.full => Phase::Choosing {
                ready: self.secrets.map(|secret| secret.is_some()),
                deadline: deadline(self.settings().lock_in_limit()),
            },
            (None, None) => Phase::Waiting,
        }
    }

    pub fn next_deadline(&self) -> Option<Timestamp> {
        (!self.closed).then(|| self.phase().deadline().unwrap_or(self.active_at + CLOSES_AFTER))
    }

    pub fn decide(&self, command: &Command, now: Timestamp, rng: &mut impl Rng) -> Result<Vec<Event>, Illegal> {
        match command {
            Command::Tick { up_since } => Ok(self.decide_tick(*up_since, now)),
            Command::Arrive(_) => Ok(Vec::new()),
            _ if self.closed => Err(Illegal::Closed),
            Command::Rejoin(_) => Ok(Vec::new()),
            Command::Party { .. } => Err(Illegal::WrongFormat),
            Command::Join { .. } if self.opening.full => Err(Illegal::Full),
            Command::Join { doubled } => Ok(vec![Event::Joined { doubled: *doubled }]),
            Command::Reclaim(_) if self.settings().strangers => Err(Illegal::NotPrivate),
            Command::Reclaim(_) if !self.opening.full => Err(Illegal::NoOpponent),
            Command::Reclaim(seat) => Ok(vec![Event::Reclaimed(*seat)]),
            Command::Play(seat, play) => self.decide_play(*seat, play, now, rng),
        }
    }

    fn decide_tick(&self, up_since: Timestamp, now: Timestamp) -> Vec<Event> {
        let timed = self.phase().deadline().is_some();
        if timed && self.clock_started < up_since {
            return vec![Event::ClockRestarted];
        }
        if self.next_deadline().is_none_or(|deadline| now < deadline) {
            return Vec::new();
        }
        match (timed, &self.turns) {
            (true, Some(turns)) => vec![turns.decide_time_out()],
            (true, None) => vec![Event::Ended(Outcome::Aborted { left: None })],
            (false, Some(_)) if self.outcome.is_none() => vec![Event::Ended(Outcome::Abandoned), Event::Closed],
            (false, _) => vec![Event::Closed],
        }
    }

    fn decide_play(&self, seat: Seat, play: &Play, now: Timestamp, rng: &mut impl Rng) -> Result<Vec<Event>, Illegal> {
        let phase = self.phase();
        let late = phase.deadline().is_some_and(|deadline| now >= deadline);
        match (&play.action, phase) {
            (Action::Rematch, _) if play.game < self.game() => Ok(Vec::new()),
            _ if play.game != self.game() => Err(Illegal::GameOver),
            (Action::Rematch, Phase::Over { .. }) => Ok(self.decide_rematch(seat)),
            (Action::Rematch, _) => Err(Illegal::NotOver),
            (_, Phase::Over { .. }) => Err(Illegal::GameOver),

            (Action::Configure { .. }, _) if !phase.lets_configure(self.settings(), seat) => {
                Err(Illegal::SettingsFixed)
            }
            (Action::Configure { clock, .. }, _) if !TurnClock::CHOICES.contains(clock) => Err(Illegal::NoSuchClock),
            (&Action::Configure { clock, last_reply }, _) => Ok(vec![Event::Configured { clock, last_reply }]),

            (Action::Resign, Phase::Waiting) => Ok(vec![Event::Closed]),
            (Action::Resign, Phase::Choosing { .. }) => Ok(vec![Event::Ended(Outcome::Aborted { left: Some(seat) })]),
            (Action::Resign, _) => Ok(vec![Event::Ended(Outcome::OpponentResigned(seat.opponent()))]),

            (_, Phase::Waiting) => Err(Illegal::NoOpponent),
            (Action::LockIn(_), _) if self.secrets[seat.index()].is_some() => Err(Illegal::AlreadyLocked),
            (Action::LockIn(_), _) if late => Err(Illegal::GameOver),
            (Action::LockIn(typed), _) => self.decide_lock_in(seat, &typed.0, rng),
            (Action::Guess(typed), _) => match &self.turns {
                None => Err(Illegal::NotStarted),
                Some(_) if late => Err(Illegal::TurnOver),
                Some(turns) => turns.decide_guess(seat, play.turn, &typed.0),
            },
        }
    }

    fn decide_lock_in(&self, seat: Seat, text: &str, rng: &mut impl Rng) -> Result<Vec<Event>, Illegal> {
        let mut events = vec![Event::LockedIn(seat, Secret::hide(self.settings().game.rules().parse(text)?))];
        if self.secrets[seat.opponent().index()].is_some() {
            let starter = self.opening.starter.unwrap_or_else(|| Seat(rng.random_range(0..2)));
            events.push(Event::Started { starter });
        }
        Ok(events)
    }

    fn decide_rematch(&self, seat: Seat) -> Vec<Event> {
        if self.rematch[seat.opponent().index()] {
            let starter = self.turns.as_ref().map(|turns| turns.starter().opponent()).or(self.opening.starter);
            vec![Event::Opened(Opening { game: self.game() + 1, starter, ..self.opening })]
        } else if self.rematch[seat.index()] {
            Vec::new()
        } else {
            vec![Event::RematchOffered(seat)]
        }
    }

    pub fn apply(&mut self, at: Timestamp, event: &Event) {
        self.active_at = at;
        if event.is_move() || matches!(event, Event::Started { .. }) {
            self.clock_started = at;
        }
        match *event {
            Event::Opened(opening) => *self = Self::new(opening, at),
            Event::Joined { doubled } => self.opening = Opening { full: true, doubled, ..self.opening },
            Event::Reclaimed(seat) => {
                self.reclaimed = true;
                self.withheld[seat.index()] = self.secrets[seat.index()].is_some();
            }
            Event::Configured { clock, last_reply } => {
                self.opening.settings = Settings { clock, last_reply, ..self.settings() };
            }
            Event::LockedIn(seat, secret) => self.secrets[seat.index()] = Some(secret),
            Event::Started { starter } => {
                let [host, guest] = self.secrets;
                self.turns = host.zip(guest).map(|secrets| Turns::start(self.settings(), secrets.into(), starter));
            }
            Event::Guessed(guess) => self.turns.iter_mut().for_each(|turns| turns.apply_guess(guess)),
            Event::Missed => self.turns.iter_mut().for_each(Turns::apply_miss),
            Event::ClockRestarted | Event::Party(_) | Event::Attempt(_) => {}
            Event::Ended(outcome) => {
                self.outcome = Some(outcome);
                self.opening.score.draws += u32::from(outcome.is_draw());
                if let Some(winner) = outcome.winner() {
                    self.opening.score.wins[winner.index()] += 1;
                }
            }
            Event::RematchOffered(seat) => self.rematch[seat.index()] = true,
            Event::Closed => self.closed = true,
        }
    }

    /// Everything this viewer may know, and nothing else. A spectator has no seat.
    pub fn view(&self, viewer: Option<Seat>) -> View {
        let played_out = self.turns.is_some() && self.outcome.is_some();
        let may_see = |seat: Seat| played_out || (viewer == Some(seat) && !self.withheld[seat.index()]);
        View {
            settings: self.settings(),
            game: self.game(),
            you: viewer,
            score: self.opening.score,
            phase: self.phase(),
            rows: self.turns.as_ref().map(|turns| turns.rows().to_vec()).unwrap_or_default(),
            secrets: Seat::BOTH.map(|seat| self.secrets[seat.index()].filter(|_| may_see(seat)).map(Secret::reveal)),
        }
    }

    pub(super) fn record(&self) -> Option<Record> {
        let (outcome, view) = (self.outcome.filter(|_| self.turns.is_some())?, self.view(None));
        let lane = |seat: Seat| {
            let verdict = match outcome.winner() {
                Some(winner) if winner == seat => Verdict::Won,
                Some(_) => Verdict::Lost,
                None if outcome.is_draw() => Verdict::Drew,
                None => Verdict::NoResult,
            };
            let rows = (0..).zip(&view.rows).filter(|(_, row)| row.seat == seat);
            let guesses = rows.map(|(order, row)| (order, row.guess, row.feedback)).collect();
            Some(Lane { seat, verdict, target: view.secrets[seat.opponent().index()]?, guesses })
        };
        let (game, lanes) = (self.settings().game, Seat::BOTH.into_iter().map(lane).collect::<Option<_>>()?);
        Some(Record { format: Format::Matchup(game, outcome), rules: game.rules(), lanes })
    }

    /// What `events`, just applied, changed in this viewer's view.
    pub fn change(&self, viewer: Option<Seat>, events: &[Event]) -> Change {
        let row = match events {
            [Event::Guessed(_)] => self.turns.as_ref().and_then(|turns| turns.rows().last().copied()),
            [Event::Missed | Event::ClockRestarted | Event::RematchOffered(_)] => None,
            _ => return Change::Whole(Box::new(self.view(viewer))),
        };
        Change::Step { row, phase: self.phase() }
    }
}
