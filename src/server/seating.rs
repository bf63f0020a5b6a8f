//! Making rooms and taking seats in them.

use super::{
    Caller, Server,
    live_room::{Extras, LiveRoom},
    names,
    rooms::Freshness,
};
use crate::{
    game::{Command, Event, Game, Matchup, Seat, Settings, Timestamp, party::Party},
    protocol::{Refusal, RoomCode},
    store::{Holder, Write},
};

const MAX_UNFINISHED_GAMES: usize = 20;

impl Server {
    pub async fn create_room(&self, caller: Caller, name: &str, game: Game) -> Result<RoomCode, Refusal> {
        self.host(caller, name, Matchup::open(Settings::among_friends(game))).await
    }

    /// The code starts at the size that this player last chose.
    pub async fn host_party(&self, caller: Caller, name: &str) -> Result<RoomCode, Refusal> {
        let settings = self.store.party_settings(caller.player).await?;
        self.host(caller, name, Party::open(settings)?).await
    }

    async fn host(&self, caller: Caller, name: &str, opened: Event) -> Result<RoomCode, Refusal> {
        self.allow_new_room()?;
        let holder = self.admit(caller, name).await?;
        let player = Write::Player(holder.clone(), self.clock.now());
        self.open_room(opened, vec![holder], |_| vec![player]).await?.ok_or(Refusal::Unavailable)
    }

    /// Takes the next seat. Someone who has one already is let back into it.
    pub async fn join_room(&self, caller: Caller, code: RoomCode, name: &str) -> Result<(), Refusal> {
        self.limits.allow_command(caller)?;
        let mut live = self.find_room(caller, code, Freshness::Latest).await?;
        let now = live.now;
        loop {
            let joined = self.seat_newcomer(&mut live, caller, name, now).await;
            if joined.is_ok() || !live.follow_log(self, now).await? {
                return joined;
            }
        }
    }

    async fn seat_newcomer(
        &self,
        live: &mut LiveRoom,
        caller: Caller,
        name: &str,
        now: Timestamp,
    ) -> Result<(), Refusal> {
        if let Some(seat) = live.roster.any_seat(caller.player) {
            return live.run(self, &Command::Rejoin(seat), now).await;
        }
        let events = live.decide(self, &Command::Join { doubled: false }, now)?;
        let holder = self.admit(caller, name).await?;
        let seated = Holder { name: names::distinct(&holder.name, live.roster.names()), ..holder };
        let seats = vec![(live.roster.next_seat(), seated)];
        live.commit(self, &events, now, Extras { sender: None, seats, writes: vec![Write::Player(holder, now)] }).await
    }

    /// Gives the next seat to someone who already has one, to try the game alone.
    pub async fn join_as_another(&self, caller: Caller, code: RoomCode) -> Result<Seat, Refusal> {
        self.limits.allow_entry(caller)?;
        let mut live = self.find_room(caller, code, Freshness::Latest).await?;
        let (seat, now) = (live.roster.next_seat(), live.now);
        let is_second_tap = live.room.party().is_none() && live.roster.holds(caller.player, Seat::GUEST);
        if is_second_tap {
            return Ok(Seat::GUEST);
        }
        let events = live.decide(self, &Command::Join { doubled: true }, now)?;
        let own = live.roster.any_seat(caller.player).ok_or(Refusal::NotYourSeat)?;
        // Refused for someone who was removed, who would otherwise get back in this way.
        live.decide(self, &Command::Rejoin(own), now)?;
        let holder = Holder { player: caller.player, name: names::distinct(&names::made_up(), live.roster.names()) };
        live.commit(self, &events, now, Extras { seats: vec![(seat, holder)], ..Extras::default() }).await?;
        Ok(seat)
    }

    /// Checks that the caller may begin one more game under this name.
    pub(super) async fn admit(&self, caller: Caller, name: &str) -> Result<Holder, Refusal> {
        self.limits.allow_entry(caller)?;
        self.allow_newcomer()?;
        let name = names::choose(name)?;
        if self.store.unfinished_games(caller.player).await?.len() >= MAX_UNFINISHED_GAMES {
            return Err(Refusal::TooManyGames);
        }
        Ok(Holder { player: caller.player, name })
    }

    /// Makes the room, its seats and the writes that `also` gives, in one transaction. `None` if another
    /// instance has taken what those writes need.
    pub(super) async fn open_room(
        &self,
        opened: Event,
        holders: Vec<Holder>,
        also: impl FnOnce(RoomCode) -> Vec<Write>,
    ) -> Result<Option<RoomCode>, Refusal> {
        let mut seats: Vec<(Seat, Holder)> = Vec::new();
        for (seat, holder) in Seat::BOTH.into_iter().zip(holders) {
            let name = names::distinct(&holder.name, seats.iter().map(|(_, seated)| seated.name.as_str()));
            seats.push((seat, Holder { name, ..holder }));
        }
        let mut live = self.new_room(|code, now| LiveRoom::unborn(code, &opened, now)).await?;
        let (code, now) = (live.code, live.now);
        let mut writes = also(code);
        writes.push(Write::Room { code, format: live.room.key() });
        match live.commit(self, &[opened], now, Extras { sender: None, seats, writes }).await {
            Ok(()) => Ok(Some(code)),
            Err(refusal) if live.in_doubt => Err(refusal),
            Err(_) => {
                live.is_stale = true;
                Ok(None)
            }
        }
    }
}
