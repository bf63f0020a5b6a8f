//! What a player can do with their identity: rename it, take it to another device, or delete it.

use super::{Caller, Server, identity::Token, ids, names, room_codes};
use crate::{
    game::{Action, Command, Play, Room, Seat, party},
    protocol::{Refusal, RoomCode},
    store::{Holder, Move, PlayerId, Write},
};
use sha2::{Digest, Sha256};
use std::time::Duration;

pub const MOVE_LIFETIME: Duration = Duration::from_secs(5 * 60);
/// For how long after that a code is known to have been one.
const MOVE_MEMORY: Duration = Duration::from_secs(24 * 60 * 60);
/// Some 57 bits, against a few hundred tries per network.
const MOVE_CODE_LENGTH: usize = 12;

/// As typed, or as the whole link that its QR code holds.
pub fn parse_move_code(typed: &str) -> Result<String, Refusal> {
    let code = typed.split_once("code=").map_or(typed, |(_, rest)| rest.split('&').next().unwrap_or_default());
    let code = room_codes::tidy(code);
    match code.chars().find(|typed| !RoomCode::ALPHABET.contains(*typed)) {
        Some(stray) => Err(Refusal::RoomCodeCharacter(stray)),
        None if code.len() == MOVE_CODE_LENGTH => Ok(code),
        None => Err(Refusal::MoveCodeLength),
    }
}

fn derive(purpose: &str, code: &str) -> [u8; 32] {
    Sha256::digest(format!("{purpose} {code}")).into()
}

/// What takes a seat out of a room for good.
fn farewell(room: &Room, seat: Seat) -> Command {
    let (number, _) = room.current_game();
    let action = match room {
        Room::Matchup(_) => return Command::Play(seat, Play { game: number, turn: 0, action: Action::Resign }),
        // Nobody could take over a classroom.
        Room::Party(party) if party.master() == seat && party.settings().classroom => {
            party::Action::Control(party::Control::Close)
        }
        Room::Party(_) | Room::Attempt(_) => party::Action::Leave,
    };
    Command::Party { seat, play: party::Play { round: number, action }, unattended_since: None }
}

impl Server {
    /// Games already begun keep the name that they were played under.
    pub async fn rename(&self, caller: Caller, name: &str) -> Result<(), Refusal> {
        self.limits.allow_entry(caller)?;
        let holder = Holder { player: caller.player, name: names::choose(name)? };
        Ok(self.store.write(vec![Write::Player(holder, self.clock.now())]).await?)
    }

    /// Gives a code with which one other device can become this player.
    pub async fn begin_move(&self, caller: Caller, token: &Token) -> Result<String, Refusal> {
        self.limits.allow_entry(caller)?;
        let code = ids::random(MOVE_CODE_LENGTH);
        let (hash, sealed) = (hex::encode(derive("find", &code)), Some(token.seal(derive("seal", &code))));
        let expires_at = self.clock.now() + MOVE_LIFETIME;
        self.store.write(vec![Write::Move(Move { hash, player: caller.player, sealed, expires_at })]).await?;
        Ok(code)
    }

    /// Gives the token that the caller is to use from now on. All that they have played goes along.
    pub async fn finish_move(&self, caller: Caller, old: &Token, typed: &str) -> Result<Token, Refusal> {
        self.limits.allow_entry(caller)?;
        let code = parse_move_code(typed)?;
        let _queue = self.queue.lock().await;
        let found = self.store.find_move(hex::encode(derive("find", &code))).await?;
        self.limits.allow_lookup(caller, found.is_some(), self.clock.now())?;
        let found = found.ok_or(Refusal::NoSuchMoveCode)?;
        let sealed = found.sealed.as_ref().ok_or(Refusal::MoveCodeUsed)?;
        if self.clock.now() >= found.expires_at {
            return Err(Refusal::MoveCodeExpired);
        }
        if found.player == caller.player {
            return Err(Refusal::MoveCodeIsOwn);
        }
        let token = Token::unseal(sealed, derive("seal", &code)).ok_or(Refusal::Unavailable)?;
        let merge = Write::Merge { from: caller.player, into: found.player, sealed: token.seal(old.key()) };
        self.replace(caller.player, vec![Write::Move(Move { sealed: None, ..found }), merge]).await?;
        Ok(token)
    }

    /// The token that stands for this one's player now, after any moves made on their other devices.
    pub async fn current_token(&self, mut token: Token) -> Token {
        // A failure has been logged, and the next page asks again.
        while let Ok(Some(sealed)) = self.store.forward(token.player()).await
            && let Some(next) = Token::unseal(&sealed, token.key())
        {
            token = next;
        }
        token
    }

    /// Gives up their games in progress first, so that nobody is left waiting for them.
    pub async fn forget(&self, caller: Caller) -> Result<(), Refusal> {
        self.limits.allow_heavy_work(caller)?;
        for code in self.store.live_rooms(caller.player).await? {
            let mut live = self.room(code).await?;
            let seats = (0..live.roster.next_seat().0).map(Seat).filter(|seat| live.roster.holds(caller.player, *seat));
            for seat in Vec::from_iter(seats) {
                let (command, now) = (farewell(&live.room, seat), live.now);
                // The rules refuse if the game is over, or for a party's master, whose place a breaker can take.
                if live.run(self, &command, now).await == Err(Refusal::Unavailable) {
                    return Err(Refusal::Unavailable);
                }
            }
        }
        let _queue = self.queue.lock().await;
        self.replace(caller.player, vec![Write::Forget { player: caller.player, nobody: PlayerId(rand::random()) }])
            .await
    }

    /// Commits writes that give a player's seats to another id. The caller holds the queue's lock.
    async fn replace(&self, player: PlayerId, writes: Vec<Write>) -> Result<(), Refusal> {
        let rooms = self.store.rooms_of(player).await?;
        let here = rooms.iter().filter_map(|&(code, is_live)| (is_live || self.rooms.contains(code)).then_some(code));
        let _held = self.unload(here.collect()).await;
        self.store.write(writes).await?;
        rooms.into_iter().for_each(|(code, _)| self.unload_elsewhere(code));
        self.tell_ticket(player, None);
        Ok(())
    }

    pub(super) async fn expire_moves(&self) -> Result<(), Refusal> {
        let before = self.clock.now() - MOVE_MEMORY;
        if self.store.has_moves_before(before).await? {
            self.store.write(vec![Write::DropMoves { before }]).await?;
        }
        Ok(())
    }
}
