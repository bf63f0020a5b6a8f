//! What a party allows, and the events that follow.

use super::{
    Action, Control, Ending, Event, MAX_BREAKERS, Party, Phase, Play, Settings, Standing, TAKEOVER_AFTER,
    event::Opening, race::Race,
};
use crate::game::{Command, Illegal, MAX_GUESSES, Relabelling, Seat, Timestamp, secret::Secret};
use rand::Rng;

/// Everyone who has ever come, since each round's opening lists them all.
const MAX_SEATS: usize = 1_000;
/// Draws of a relabelled code that nobody else has. Some codes have only four versions.
const RELABEL_TRIES: usize = 20;

type Decision = Result<Vec<Event>, Illegal>;

impl Party {
    pub(in crate::game) fn decide(&self, command: &Command, now: Timestamp, rng: &mut impl Rng) -> Decision {
        match *command {
            Command::Tick { up_since } => Ok(self.decide_tick(up_since, now)),
            Command::Arrive(seat) => {
                let is_back = seat == self.master() && self.opening.deputy.is_some() && !self.closed;
                Ok(Vec::from_iter(is_back.then_some(Event::Deputised(None))))
            }
            _ if self.closed => Err(Illegal::Closed),
            Command::Join { .. } if self.opening.seats.len() >= MAX_SEATS => Err(Illegal::PartyFull),
            Command::Join { doubled } => {
                self.admit(Seat(self.opening.seats.len() as u16), Event::Joined { doubled }, rng)
            }
            Command::Rejoin(seat) => match self.standing(seat) {
                Some(Standing::In) => Ok(Vec::new()),
                Some(Standing::Left) => self.admit(seat, Event::Stood(seat, Standing::In), rng),
                _ => Err(Illegal::Removed),
            },
            Command::Reclaim(seat) if !self.is_in(seat) => Err(Illegal::NoSuchPlayer),
            Command::Reclaim(seat) if seat == self.controller() || seat == self.master() => Err(Illegal::NobodyToAsk),
            // Its rows hold the code.
            Command::Reclaim(seat) if self.running().is_some_and(|race| race.has_solved(seat)) => {
                Err(Illegal::SeatKnowsCode)
            }
            Command::Reclaim(seat) => Ok(vec![Event::Reclaimed(seat)]),
            Command::Play(..) => Err(Illegal::WrongFormat),
            Command::Party { seat, ref play, unattended_since } => match self.standing(seat) {
                Some(Standing::In) => self.decide_play(seat, play, unattended_since, now, rng),
                Some(Standing::Left) => Err(Illegal::Left),
                _ => Err(Illegal::Removed),
            },
        }
    }

    fn running(&self) -> Option<&Race> {
        self.race.as_ref().filter(|race| race.ending.is_none())
    }

    fn decide_tick(&self, up_since: Timestamp, now: Timestamp) -> Vec<Event> {
        let countdown_began = self.running().and_then(|race| race.countdown_began);
        match (countdown_began, self.next_deadline()) {
            (Some(began), _) if began < up_since => vec![Event::CountdownBegan],
            (_, deadline) if deadline.is_none_or(|deadline| now < deadline) => Vec::new(),
            (Some(_), _) => vec![Event::Ended(Ending::TimeUp)],
            (None, _) => self.close(),
        }
    }

    fn close(&self) -> Vec<Event> {
        self.running().map(|_| Event::Ended(Ending::Stopped)).into_iter().chain([Event::Closed]).collect()
    }

    /// A late arrival joins in the round that is on.
    fn admit(&self, seat: Seat, arrival: Event, rng: &mut impl Rng) -> Decision {
        if self.opening.locked {
            return Err(Illegal::Locked);
        }
        if self.seats().filter(|seat| self.is_in(*seat)).count() > MAX_BREAKERS {
            return Err(Illegal::PartyFull);
        }
        let race = self.running().filter(|race| race.runner(seat).is_none() && race.setter != Some(seat));
        let entered = race.map(|race| {
            let dealt: Vec<_> = race.runners().map(|(_, runner)| runner.secret).collect();
            Event::Entered(seat, self.deal(race.secret, &dealt, rng))
        });
        Ok([arrival].into_iter().chain(entered).collect())
    }

    /// The code that one more breaker has to break.
    fn deal(&self, secret: Secret, dealt: &[Secret], rng: &mut impl Rng) -> Secret {
        if !self.settings().classroom {
            return secret;
        }
        let mut relabel = || Secret::hide(Relabelling::random(self.settings().rules(), rng).apply(secret.reveal()));
        let fresh = (0..RELABEL_TRIES).map(|_| relabel()).find(|code| !dealt.contains(code));
        fresh.unwrap_or_else(relabel)
    }

    fn decide_play(
        &self,
        seat: Seat,
        Play { round, action }: &Play,
        unattended_since: Option<Timestamp>,
        now: Timestamp,
        rng: &mut impl Rng,
    ) -> Decision {
        match action {
            Action::Guess(_) if *round != self.round() => Err(Illegal::RoundOver),
            Action::Guess(typed) => self.decide_guess(seat, &typed.0, now),
            Action::Leave if seat == self.master() => Err(Illegal::MasterMustStay),
            Action::Leave => Ok(self.depart(seat, Standing::Left)),
            Action::TakeControls if seat == self.controller() => Ok(Vec::new()),
            Action::TakeControls if self.settings().classroom => Err(Illegal::NoTakeover),
            Action::TakeControls => match unattended_since {
                Some(since) if now.since(since) >= TAKEOVER_AFTER => Ok(vec![Event::Deputised(Some(seat))]),
                _ => Err(Illegal::ControlsAttended),
            },
            Action::Control(_) if seat != self.controller() && seat != self.master() => Err(Illegal::NotInControl),
            Action::Control(control) => self.decide_control(seat, *round, control, rng),
        }
    }

    fn decide_guess(&self, seat: Seat, text: &str, now: Timestamp) -> Decision {
        let race = self.race.as_ref().ok_or(Illegal::RoundNotStarted)?;
        if race.ending.is_some() || self.phase().deadline().is_some_and(|deadline| now >= deadline) {
            return Err(Illegal::RoundOver);
        }
        let (guess, solves) = race.check_guess(seat, text)?;
        let is_last = race.runner(seat).is_some_and(|runner| runner.guesses.len() + 1 == usize::from(MAX_GUESSES));
        let mut events = vec![Event::Guessed(seat, guess)];
        if (solves || is_last) && self.is_last_running(race, seat) {
            events.push(Event::Ended(Ending::AllDone));
        } else if solves && !race.has_been_solved() && self.settings().closing_time().is_some() {
            events.push(Event::CountdownBegan);
        }
        Ok(events)
    }

    fn is_last_running(&self, race: &Race, last: Seat) -> bool {
        race.runners().all(|(seat, runner)| seat == last || runner.is_done() || !self.is_in(seat))
    }

    fn depart(&self, seat: Seat, standing: Standing) -> Vec<Event> {
        let ends = self.running().is_some_and(|race| self.is_last_running(race, seat));
        [Event::Stood(seat, standing)].into_iter().chain(ends.then_some(Event::Ended(Ending::AllDone))).collect()
    }

    fn decide_control(&self, seat: Seat, round: u32, control: &Control, rng: &mut impl Rng) -> Decision {
        let is_master = seat == self.master();
        match (control, self.phase()) {
            (&Control::Lock(locked), _) => Ok(vec![Event::Locked(locked)]),
            (Control::HandOver(_) | Control::Close, _) if !is_master => Err(Illegal::MasterOnly),
            (Control::Close, _) => Ok(self.close()),
            (&Control::Remove(other), _) if other == self.master() => Err(Illegal::MasterMustStay),
            (&Control::Remove(other), _) if self.standing(other).is_some_and(|was| was != Standing::Removed) => {
                Ok(self.depart(other, Standing::Removed))
            }
            (&Control::HandOver(other), _) if self.is_in(other) => Ok(vec![Event::HandedOver(other)]),
            (Control::Remove(_) | Control::HandOver(_), _) => Err(Illegal::NoSuchPlayer),

            (Control::Reset, _) if round < self.round() => Ok(Vec::new()),
            _ if round != self.round() => Err(Illegal::RoundOver),
            (&Control::Configure(wanted), phase) => {
                let current = self.settings();
                if phase != Phase::Setup && wanted != (Settings { open_guesses: wanted.open_guesses, ..current }) {
                    Err(Illegal::RoundOn)
                } else if !is_master && wanted.classroom != current.classroom {
                    Err(Illegal::MasterOnly)
                } else {
                    Ok(vec![Event::Configured(wanted.checked()?)])
                }
            }
            (Control::Start(typed), Phase::Setup) => self.start(seat, &typed.0, rng),
            (Control::Stop | Control::Reset, Phase::Setup) => Err(Illegal::RoundNotStarted),
            (Control::Stop, Phase::Racing { .. }) => Ok(vec![Event::Ended(Ending::Stopped)]),
            (Control::Stop, _) => Ok(Vec::new()),
            (Control::Reset, Phase::Over(_)) => Ok(vec![self.next_round()]),
            (Control::Start(_) | Control::Reset, _) => Err(Illegal::RoundOn),
        }
    }

    fn start(&self, starter: Seat, text: &str, rng: &mut impl Rng) -> Decision {
        let rules = self.settings().rules();
        let setter = (!self.settings().race_along).then_some(starter);
        let secret = Secret::hide(if setter.is_some() { rules.parse(text)? } else { rules.random(rng) });
        // A round that a deputy starts must not wait for the absent master.
        let races =
            |seat: &Seat| self.is_in(*seat) && Some(*seat) != setter && (*seat != self.master() || *seat == starter);
        if !self.seats().filter(races).any(|seat| seat != self.master()) {
            return Err(Illegal::NoBreakers);
        }
        let (mut events, mut dealt) = (vec![Event::Started { secret, setter }], Vec::new());
        for seat in self.seats().filter(races) {
            let own = self.deal(secret, &dealt, rng);
            dealt.push(own);
            events.push(Event::Entered(seat, own));
        }
        Ok(events)
    }

    fn next_round(&self) -> Event {
        let seats = self.opening.seats.iter().map(|(standing, _)| *standing).zip(self.tallies()).collect();
        Event::Opened(Box::new(Opening { round: self.round() + 1, seats, ..self.opening }))
    }
}
