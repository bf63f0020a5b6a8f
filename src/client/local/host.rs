use super::{Mode, computer, save::Save};
use crate::{
    client::{Line, Place, chance::BrowserRng, notice, page, storage},
    game::{Action, Change, Command, Illegal, Phase, Play, Room, RoomView, Seat, Timestamp, party},
    protocol::{Ask, People, Person, Push, Request},
    solver::Level,
};
use gloo_events::EventListener;
use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};
use rand::Rng;

/// Runs one room, and keeps it on the device. Each move is stored before it is shown.
#[derive(Clone, Copy)]
pub struct Host {
    pub mode: Mode,
    pub line: Line,
    save: RwSignal<Save>,
    /// In pass and play, who has said that the device is in their hands.
    holder: RwSignal<Option<Seat>>,
}

impl Host {
    /// Takes up the saved game, or begins one.
    pub fn open(mode: Mode) -> Self {
        let (stored, today) = (storage::get(&mode.key("game")), Timestamp(js_sys::Date::now() as i64));
        let restored = stored.as_deref().and_then(Save::from_text);
        if stored.is_some() && restored.is_none() {
            notice::say("The saved game was damaged, so this is a new one.".to_owned());
        }
        let save = restored.unwrap_or_else(|| Save::first(mode, BrowserRng.next_u64(), today));
        // The device's clock may have been put back since.
        let now = today.max(Timestamp(save.position().at.0 + 1));
        let line = Line::new(Place::Device(mode), people(mode), now);
        line.clock.set(now);
        let host = Self { mode, line, save: RwSignal::new(save), holder: RwSignal::new(None) };
        host.store();
        host
    }

    /// Answers the line's requests, plays the computer's moves and runs the clock, handing each change to `apply`.
    pub fn run(self, apply: Box<dyn Fn(Change)>) {
        let Self { line, save, .. } = self;
        let computer_has_move = Memo::new(move |_| self.computers_view().is_some());
        page::effect(move || {
            let view = self.view();
            untrack(|| line.receive(whole(view, line.clock.exactly()), &apply));
        });
        page::effect(move || {
            // So that par is settled before a round can be stopped.
            let request = line.pending.read().first().cloned().filter(|_| !computer_has_move.get());
            if let Some(Request { id, ask }) = request {
                let refusal = |why: Illegal| Push::Refused { id: Some(id), refusal: why.into() };
                untrack(|| line.receive(self.answer(ask).map_or_else(refusal, |()| Push::Done(id)), &|_| {}));
            }
        });
        page::effect(move || {
            if let Some(view) = self.computers_view() {
                let (level, seed) = (self.level(), save.read().seed);
                spawn_local_scoped_with_cancellation(async move {
                    // It is refused only if its clock ran out first.
                    let _ = computer::choose(view, level, seed).await.map(|ask| self.answer(ask));
                });
            }
        });
        page::effect(move || {
            line.clock.now();
            untrack(|| self.tick(Timestamp::default()));
        });
        // Time that the game was out of sight costs no turn.
        let resume = move || self.tick(line.clock.exactly());
        resume();
        EventListener::new(&window(), "visibilitychange", move |_| resume()).forget();
        EventListener::new(&window(), "storage", move |_| self.catch_up_with_other_tab()).forget();
    }

    /// What the screen may show. While the device changes hands, that is what a spectator sees.
    pub fn view(self) -> RoomView {
        let viewer = match self.mode {
            Mode::PassAndPlay(_) => self.needed().filter(|_| self.awaited().is_none()),
            _ => Some(Seat::HOST),
        };
        self.save.read().room.view(viewer)
    }

    /// In pass and play, whom the device must go to before anything else happens.
    pub fn awaited(self) -> Option<Seat> {
        self.needed().filter(|seat| matches!(self.mode, Mode::PassAndPlay(_)) && self.holder.get() != Some(*seat))
    }

    /// Their turn's time starts now.
    pub fn hand_over(self) {
        self.holder.set(self.needed());
        self.tick(self.line.clock.exactly());
    }

    pub fn level(self) -> Level {
        self.save.read().level
    }

    pub fn set_level(self, level: Level) {
        self.save.write().level = level;
        self.store();
    }

    /// Goes on to the next game, if this one is over.
    pub fn play_again(self) {
        let (game, _) = self.save.read_untracked().room.current_game();
        let reset = party::Play { round: game, action: party::Action::Control(party::Control::Reset) };
        let rematch = |seat| Ask::Play(seat, Play { game, turn: 0, action: Action::Rematch });
        let asks =
            if self.mode == Mode::Solo { vec![Ask::Party(Seat::HOST, reset)] } else { Seat::BOTH.map(rematch).into() };
        // The room refuses while a game is on.
        asks.into_iter().for_each(|ask| _ = self.answer(ask));
    }

    /// Whose input the room is waiting for.
    fn needed(self) -> Option<Seat> {
        let Room::Matchup(matchup) = &self.save.read().room else { return None };
        match matchup.phase() {
            Phase::Choosing { ready, .. } => Seat::BOTH.into_iter().find(|seat| !ready[seat.index()]),
            phase => phase.turn().map(|turn| turn.seat),
        }
    }

    fn computers_view(self) -> Option<RoomView> {
        let is_seated = !matches!(self.mode, Mode::PassAndPlay(_));
        is_seated.then(|| self.save.read().room.view(Some(computer::SEAT))).filter(computer::has_move)
    }

    fn tick(self, up_since: Timestamp) {
        // With no clock running, a tick could only close the room for lying idle.
        if self.save.read().room.has_clock_running() && self.awaited().is_none() && !document().hidden() {
            let _ = self.command(&Command::Tick { up_since });
        }
    }

    fn answer(self, ask: Ask) -> Result<(), Illegal> {
        self.command(&match ask {
            Ask::Play(seat, play) => Command::Play(seat, play),
            Ask::Party(seat, play) => Command::Party { seat, play, unattended_since: None },
            _ => return Err(Illegal::WrongFormat),
        })
    }

    fn command(self, command: &Command) -> Result<(), Illegal> {
        let now = self.line.clock.exactly();
        let events = self.save.read_untracked().decide(command, now)?;
        if !events.is_empty() {
            self.save.write().record(now, events, BrowserRng.next_u64());
            self.store();
            let needed = untrack(|| self.needed());
            self.holder.update(|holder| *holder = holder.filter(|holder| Some(*holder) == needed));
        }
        Ok(())
    }

    fn store(self) {
        let save = self.save.read_untracked();
        let is_under_way = match &save.room {
            Room::Matchup(matchup) => {
                matches!(matchup.phase(), Phase::Playing(_) | Phase::Choosing { ready: [true, _], .. })
            }
            Room::Party(party) => matches!(party.phase(), party::Phase::Racing { .. }),
            Room::Attempt(_) => false,
        };
        storage::set(&self.mode.key("game"), Some(&save.to_text()), "this game");
        storage::set(&self.mode.key("under-way"), is_under_way.then_some("yes"), "this game");
    }

    fn catch_up_with_other_tab(self) {
        let stored = storage::get(&self.mode.key("game")).as_deref().and_then(Save::from_text);
        if let Some(stored) = stored.filter(|stored| *stored != *self.save.read_untracked()) {
            self.save.set(stored);
            self.holder.set(None);
        }
    }
}

fn whole(view: RoomView, now: Timestamp) -> Push {
    let change = match view {
        RoomView::Matchup(view) => Change::Whole(Box::new(view)),
        RoomView::Party(view) => Change::Party(Box::new(view)),
        RoomView::Attempt(view) => Change::Attempt(Box::new(view)),
    };
    Push::Room { seq: 0, now, change, ack: None }
}

fn people(mode: Mode) -> People {
    let second = if matches!(mode, Mode::PassAndPlay(_)) { "Player 2" } else { "Computer" };
    let person = |(seat, name): (Seat, &str)| Person { seat, name: name.to_owned(), ..Person::default() };
    People { seats: Seat::BOTH.into_iter().zip(["Player 1", second]).map(person).collect(), ..People::default() }
}
