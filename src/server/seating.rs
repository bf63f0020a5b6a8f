//! Making rooms and taking seats in them.

use super::{
    Caller, Server,
    live_room::{Extras, LiveRoom},
    names,
};
use crate::{
    game::{Command, Game, Illegal, Phase, Room, Seat, Settings},
    protocol::{Refusal, RoomCode},
    store::{Holder, Write},
};

const MAX_UNFINISHED_GAMES: usize = 20;

impl Server {
    pub async fn create_room(&self, caller: Caller, name: &str, game: Game) -> Result<RoomCode, Refusal> {
        let holder = self.admit(caller, name).await?;
        let player = Write::Player(holder.clone(), self.clock.now());
        self.open_room(Settings::among_friends(game), vec![holder], |_| vec![player]).await
    }

    /// Takes the free seat. Someone already seated is simply let back in.
    pub async fn join_room(&self, caller: Caller, code: RoomCode, name: &str) -> Result<(), Refusal> {
        let mut live = self.find_room(caller, code).await?;
        let now = live.now;
        if live.audience.any_seat(caller.player).is_some() && live.room.phase() != Phase::Closed {
            return Ok(());
        }
        let events = live.decide(&Command::Join { doubled: false }, now)?;
        let holder = self.admit(caller, name).await?;
        let seated = Holder { name: live.audience.distinct_name(&holder.name), ..holder };
        let extras =
            Extras { sender: None, seats: vec![(Seat::GUEST, seated)], writes: vec![Write::Player(holder, now)] };
        live.commit(self, &events, now, extras).await
    }

    /// Gives the free seat to someone who already has the other, to try the game alone.
    pub async fn join_as_another(&self, caller: Caller, code: RoomCode) -> Result<Seat, Refusal> {
        self.limits.allow_command(caller)?;
        let mut live = self.find_room(caller, code).await?;
        let now = live.now;
        if !live.audience.holds(caller.player, Seat::GUEST) {
            let events = live.decide(&Command::Join { doubled: true }, now)?;
            live.audience.any_seat(caller.player).ok_or(Refusal::NotYourSeat)?;
            let holder = Holder { player: caller.player, name: live.audience.distinct_name(&names::made_up()) };
            live.commit(self, &events, now, Extras { seats: vec![(Seat::GUEST, holder)], ..Extras::default() }).await?;
        } else if live.room.phase() == Phase::Closed {
            return Err(Illegal::Closed.into());
        }
        Ok(Seat::GUEST)
    }

    /// Checks that the caller may begin one more game under this name.
    pub(super) async fn admit(&self, caller: Caller, name: &str) -> Result<Holder, Refusal> {
        self.limits.allow_entry(caller)?;
        let name = names::choose(name)?;
        if self.store.unfinished_games(caller.player).await?.len() >= MAX_UNFINISHED_GAMES {
            return Err(Refusal::TooManyGames);
        }
        Ok(Holder { player: caller.player, name })
    }

    /// Makes the room, its seats and the writes that `also` gives, in one transaction.
    pub(super) async fn open_room(
        &self,
        settings: Settings,
        holders: Vec<Holder>,
        also: impl FnOnce(RoomCode) -> Vec<Write>,
    ) -> Result<RoomCode, Refusal> {
        let mut seats: Vec<(Seat, Holder)> = Vec::new();
        for (seat, holder) in Seat::BOTH.into_iter().zip(holders) {
            let name = names::distinct(&holder.name, seats.iter().map(|(_, seated)| seated.name.as_str()));
            seats.push((seat, Holder { name, ..holder }));
        }
        let opened = Room::open(settings);
        let mut live = self.new_room(|code, now| LiveRoom::unborn(code, &opened, now)).await?;
        let (code, now) = (live.code, live.now);
        let mut writes = also(code);
        writes.push(Write::Room { code, game: settings.game });
        live.commit(self, &[opened], now, Extras { sender: None, seats, writes }).await?;
        Ok(code)
    }
}
