//! What a player might send next: mostly something that fits their screen, and now and then anything.

use super::tab::Tab;
use codeclash::{
    game::{
        Action, Phase, Play, RoomView, Rules, Seat, TurnClock, Typed, View,
        party::{self, Control},
    },
    protocol::Ask,
};
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};

pub struct Asker<'a> {
    pub tab: &'a mut Tab,
    pub rng: &'a mut StdRng,
    /// The codes in play, which a guess is now and then lucky enough to hit.
    pub secrets: &'a [String],
}

impl Asker<'_> {
    pub fn ask(&mut self) -> Option<Ask> {
        let (view, other) = (self.tab.view.clone()?, Seat(self.rng.random_range(0..4)));
        let seat = match (self.tab.seat(), self.tab.claim) {
            (_, Some(claim)) if self.rng.random_bool(0.5) => {
                return Some(Ask::Answer { claim: claim.id, admit: self.rng.random_bool(0.8) });
            }
            (None, _) if self.rng.random_bool(0.8) => return Some(Ask::Claim(other)),
            (Some(seat), _) if self.rng.random_bool(0.97) => seat,
            _ => other,
        };
        Some(match view {
            RoomView::Matchup(view) => Ask::Play(seat, self.in_matchup(&view)),
            RoomView::Party(view) => {
                Ask::Party(seat, party::Play { round: view.head.round, action: self.in_party(view.head, other) })
            }
            RoomView::Attempt(_) => {
                Ask::Party(seat, party::Play { round: 1, action: party::Action::Guess(self.guess(Rules::DUEL, 0.02)) })
            }
        })
    }

    fn in_matchup(&mut self, view: &View) -> Play {
        let rules = view.settings.game.rules();
        let action = match (self.rng.random_range(0..100), view.phase) {
            (0..2, phase) if phase != Phase::Waiting => Action::Resign,
            (2..4, _) | (20.., Phase::Over { .. }) => Action::Rematch,
            (4..7, _) | (7..30, Phase::Waiting | Phase::Choosing { .. }) => Action::Configure {
                clock: *TurnClock::CHOICES.choose(self.rng).unwrap(),
                last_reply: self.rng.random(),
            },
            (7..10, _) | (40.., Phase::Choosing { .. }) => Action::LockIn(self.code(rules)),
            _ => Action::Guess(self.guess(rules, 0.1)),
        };
        Play { game: view.game, turn: view.phase.turn().map_or(0, |turn| turn.number), action }
    }

    fn in_party(&mut self, head: party::Head, other: Seat) -> party::Action {
        let (rules, roll) = (head.settings.rules(), self.rng.random_range(0..100));
        let is_in_control = head.you == Some(head.controller()) || self.rng.random_bool(0.05);
        party::Action::Control(match (roll, head.phase) {
            (0..3, _) => return party::Action::Leave,
            (3..8, _) => return party::Action::TakeControls,
            _ if !is_in_control => return party::Action::Guess(self.guess(rules, 0.15)),
            (8..10, _) => Control::Remove(other),
            (10..14, _) => Control::HandOver(other),
            (14..18, _) => Control::Lock(self.rng.random_bool(0.3)),
            (18..24, _) => Control::Stop,
            (24..30, _) => Control::Configure(party::Settings { open_guesses: self.rng.random(), ..head.settings }),
            (30..55, party::Phase::Setup) => Control::Configure(self.party_settings()),
            (_, party::Phase::Setup) => Control::Start(self.code(rules)),
            (_, party::Phase::Over(_)) => Control::Reset,
            _ => return party::Action::Guess(self.guess(rules, 0.15)),
        })
    }

    fn party_settings(&mut self) -> party::Settings {
        let [length, colours] = [(); 2].map(|()| self.rng.random_range(4..=6));
        let [open_guesses, race_along, classroom] = [(); 3].map(|()| self.rng.random_bool(0.3));
        let countdown = *party::Settings::COUNTDOWNS.choose(self.rng).unwrap();
        party::Settings { length, colours, countdown, open_guesses, race_along, classroom }
    }

    fn guess(&mut self, rules: Rules, luck: f64) -> Typed {
        match self.secrets.choose(self.rng).filter(|_| self.rng.random_bool(luck)) {
            Some(secret) => self.typing(secret.clone()),
            None if self.rng.random_bool(0.05) => Typed("12x".to_owned()),
            None => self.code(rules),
        }
    }

    fn code(&mut self, rules: Rules) -> Typed {
        let code = rules.random(self.rng).to_string();
        self.typing(code)
    }

    fn typing(&mut self, code: String) -> Typed {
        self.tab.typed.insert(code.clone());
        Typed(code)
    }
}
