//! Who may see what of a party.

use super::{Head, Member, Party, Patch, Row, Standing, View, race::Runner};
use crate::game::{
    Change, Code, Seat,
    record::{Format, Lane, Record, Verdict},
};

impl Party {
    /// Everything this viewer may know, and nothing else. A spectator has no seat.
    pub fn view(&self, viewer: Option<Seat>) -> View {
        let rows = |seat| self.runner(seat).map(|runner| self.rows(viewer, seat, runner, 0).collect());
        View {
            head: self.head(viewer),
            members: self.members(|_| true),
            rows: self.seats().map(|seat| rows(seat).unwrap_or_default()).collect(),
        }
    }

    /// A patch on the view as of the command numbered `seen`, or a whole view where that cannot do.
    pub(in crate::game) fn change(&self, viewer: Option<Seat>, seen: Option<u32>) -> Change {
        let solved_at = |seat| {
            let runner = self.runner(seat).filter(|runner| runner.solved_in.is_some());
            runner.and_then(|runner| runner.guesses.last()).map_or(0, |guess| guess.seq)
        };
        let pegs_shown_at = match viewer.map_or(0, solved_at) {
            0 if !self.is_setter(viewer) => self.changed.ending,
            solved_at => solved_at,
        };
        let Some(since) = seen.filter(|seen| *seen >= self.changed.sight.max(pegs_shown_at)) else {
            return Change::Party(Box::new(self.view(viewer)));
        };
        let mut rows = Vec::new();
        for (seat, runner) in self.seats().filter_map(|seat| Some((seat, self.runner(seat)?))) {
            let known = runner.guesses.iter().rposition(|guess| guess.seq <= since).map_or(0, |last| last + 1);
            rows.extend((known as u8..).zip(self.rows(viewer, seat, runner, known)).map(|(at, row)| (seat, at, row)));
        }
        Change::Patch(Box::new(Patch {
            since,
            // A poll may have been a spectator's until this seat was filled.
            head: (self.changed.head.max(viewer.map_or(0, |seat| self.changed.members[seat.index()])) > since)
                .then(|| self.head(viewer)),
            members: self.members(|seat| self.changed.members[seat.index()].max(solved_at(seat)) > since),
            rows,
        }))
    }

    /// A title is a win. Nobody loses a round that nobody cracked, or that they joined too late to win.
    pub(in crate::game) fn record(&self) -> Option<Record> {
        let (race, titles) = (self.race.as_ref().filter(|race| race.ending.is_some())?, self.titles());
        let hosts = [race.setter, Some(self.master())];
        let lane = |seat: Seat| match self.runner(seat) {
            Some(runner) if titles[seat.index()].count() > 0 => Some(runner.lane(seat, Verdict::Won)),
            Some(runner) if runner.late || !race.has_been_solved() => Some(runner.lane(seat, Verdict::NoResult)),
            Some(runner) => Some(runner.lane(seat, Verdict::Lost)),
            None => (hosts.contains(&Some(seat)) && self.standing(seat) != Some(Standing::Removed)).then(|| Lane {
                seat,
                verdict: Verdict::Hosted,
                target: race.secret.reveal(),
                guesses: Vec::new(),
            }),
        };
        let format = Format::Party { round: self.round(), classroom: self.settings().classroom };
        Some(Record { format, rules: self.settings().rules(), lanes: self.seats().filter_map(lane).collect() })
    }

    /// Whoever was removed drops out of sight.
    fn runner(&self, seat: Seat) -> Option<&Runner> {
        self.race.as_ref()?.runner(seat).filter(|_| self.standing(seat) != Some(Standing::Removed))
    }

    fn is_setter(&self, viewer: Option<Seat>) -> bool {
        viewer.is_some() && self.race.as_ref().is_some_and(|race| race.setter == viewer && !race.withheld)
    }

    /// The code, if the viewer set it or the round is over. In a classroom, the viewer's own version.
    fn secret(&self, viewer: Option<Seat>) -> Option<Code> {
        let race = self.race.as_ref()?;
        let own = viewer.and_then(|seat| self.runner(seat)).map(|runner| runner.secret);
        (self.is_setter(viewer) || race.ending.is_some()).then(|| own.unwrap_or(race.secret).reveal())
    }

    fn rows(&self, viewer: Option<Seat>, seat: Seat, runner: &Runner, skip: usize) -> impl Iterator<Item = Row> {
        runner.guesses[skip..].iter().map(move |guess| {
            guess.row(|feedback| {
                let has_solved = viewer.and_then(|own| self.runner(own)).is_some_and(|own| own.solved_in.is_some());
                let is_open = self.settings().open_guesses && !self.settings().rules().is_solved(feedback);
                viewer == Some(seat) || has_solved || is_open || self.secret(viewer).is_some()
            })
        })
    }

    fn head(&self, viewer: Option<Seat>) -> Head {
        Head {
            round: self.round(),
            settings: self.settings(),
            you: viewer,
            master: self.master(),
            deputy: self.opening.deputy,
            locked: self.opening.locked,
            phase: self.phase(),
            secret: self.secret(viewer),
        }
    }

    fn members(&self, wanted: impl Fn(Seat) -> bool) -> Vec<Member> {
        let seats: Vec<_> = self.seats().filter(|seat| wanted(*seat)).collect();
        if seats.is_empty() {
            return Vec::new();
        }
        let (titles, tallies) = (self.titles(), self.tallies());
        let member = |seat: Seat| Member {
            seat,
            standing: self.opening.seats[seat.index()].0,
            racing: self.runner(seat).is_some(),
            late: self.runner(seat).is_some_and(|runner| runner.late),
            solved_in: self.runner(seat).and_then(|runner| runner.solved_in),
            titles: titles[seat.index()],
            tally: tallies[seat.index()],
        };
        seats.into_iter().map(member).collect()
    }
}
