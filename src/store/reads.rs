//! Reading rooms, players and the queue as they stand.

use super::{
    Cursor, Holder, Logged, PlayerId, SNAPSHOT, Store, Unavailable,
    decode::{game, holder, room_code},
    log,
};
use crate::{
    game::{Event, Game, Timestamp, party},
    protocol::{OpenGame, RoomCode, Ticket},
};
use sqlx::{AnyConnection, query, query_as, query_scalar};

pub struct StoredRoom {
    pub cursor: Cursor,
    /// From the start of its current game.
    pub log: Vec<Logged>,
    /// By seat.
    pub holders: Vec<Holder>,
}

pub struct Queued {
    pub holder: Holder,
    pub ticket: Ticket,
}

type QueueRow = (String, String, String, i64, Option<String>);

impl Store {
    pub async fn room_exists(&self, code: RoomCode) -> Result<bool, Unavailable> {
        self.has_row(query("SELECT 1 FROM rooms WHERE code = $1").bind(code.as_str())).await
    }

    pub async fn load_room(&self, code: RoomCode) -> Result<Option<StoredRoom>, Unavailable> {
        if self.bus.is_some() {
            let mut db = self.readers.begin_with(SNAPSHOT).await?;
            let head = query_scalar(
                "SELECT id FROM log JOIN rooms ON code = room WHERE room = $1 ORDER BY log.seq DESC LIMIT 1",
            );
            let Some(head) = head.bind(code.as_str()).fetch_optional(&mut *db).await? else { return Ok(None) };
            let (cursor, log) = log::read_game(&mut db, head).await?;
            return Ok(Some(StoredRoom { cursor, log, holders: holders(&mut db, code).await? }));
        }
        if !self.room_exists(code).await? {
            return Ok(None);
        }
        let (head, mut db) = (self.writer.head(code).await?, self.readers.acquire().await?);
        let (cursor, log) = log::read_game(&mut db, head).await?;
        Ok(Some(StoredRoom { cursor, log, holders: holders(&mut db, code).await? }))
    }

    /// What other instances have added after the row numbered `seq`, with holders only if it changes any seat.
    pub async fn rest_of_room(&self, code: RoomCode, seq: u32) -> Result<Option<StoredRoom>, Unavailable> {
        let (cursor, log) = log::read_after(&mut *self.readers.acquire().await?, code, seq).await?;
        if !log.iter().flat_map(|row| &row.events).any(Event::changes_seats) {
            return Ok((!log.is_empty()).then(|| StoredRoom { cursor, log, holders: Vec::new() }));
        }
        // A seat's new holder must never arrive before the event that hides its secret from them.
        let mut db = self.readers.begin_with(SNAPSHOT).await?;
        let (cursor, log) = log::read_after(&mut db, code, seq).await?;
        Ok(Some(StoredRoom { cursor, log, holders: holders(&mut db, code).await? }))
    }

    /// Each room's latest number, and its players by seat. PostgreSQL only.
    pub async fn outlines(&self, codes: &[RoomCode]) -> Result<Vec<(RoomCode, u32, Vec<PlayerId>)>, Unavailable> {
        let outlines = query_as(
            "SELECT code, (SELECT coalesce(max(seq), 0) FROM log WHERE room = code),
                    (SELECT coalesce(string_agg(player, ' ' ORDER BY seat), '') FROM seats WHERE room = code)
             FROM unnest(string_to_array($1, ' ')) AS code",
        );
        let codes = codes.iter().map(RoomCode::as_str).collect::<Vec<_>>().join(" ");
        let outline = |(code, seq, players): (String, i64, String)| {
            Ok((
                room_code(code)?,
                seq as u32,
                players.split_whitespace().map(PlayerId::from_hex).collect::<Result<_, _>>()?,
            ))
        };
        outlines.bind(codes).fetch_all(&self.readers).await?.into_iter().map(outline).collect()
    }

    /// Those of [`Self::due_rooms`] in which nothing has happened after `quiet_since`. PostgreSQL only.
    pub async fn quiet_due_rooms(&self, now: Timestamp, quiet_since: Timestamp) -> Result<Vec<RoomCode>, Unavailable> {
        let codes = query_scalar(
            "SELECT code FROM rooms
             WHERE due_at <= $1 AND (SELECT at FROM log WHERE room = code ORDER BY log.seq DESC LIMIT 1) <= $2",
        );
        codes.bind(now.0).bind(quiet_since.0).fetch_all(&self.readers).await?.into_iter().map(room_code).collect()
    }

    /// Rooms that may have a deadline behind them.
    pub async fn due_rooms(&self, now: Timestamp) -> Result<Vec<RoomCode>, Unavailable> {
        let codes = query_scalar("SELECT code FROM rooms WHERE due_at <= $1").bind(now.0);
        codes.fetch_all(&self.readers).await?.into_iter().map(room_code).collect()
    }

    pub async fn remembered_name(&self, player: PlayerId) -> Result<Option<String>, Unavailable> {
        let name = query_scalar("SELECT name FROM players WHERE id = $1").bind(player.to_hex());
        Ok(name.fetch_optional(&self.readers).await?)
    }

    /// The defaults, at the size that this player last chose.
    pub async fn party_settings(&self, player: PlayerId) -> Result<party::Settings, Unavailable> {
        let size =
            query_as("SELECT party_length, party_colours FROM players WHERE id = $1 AND party_length IS NOT NULL");
        let size = size.bind(player.to_hex()).fetch_optional(&self.readers).await?;
        let defaults = party::Settings::default();
        Ok(size.map_or(defaults, |(length, colours): (i64, i64)| party::Settings {
            length: length as u8,
            colours: colours as u8,
            ..defaults
        }))
    }

    /// Newest first.
    pub async fn unfinished_games(&self, player: PlayerId) -> Result<Vec<OpenGame>, Unavailable> {
        let rows: Vec<(String, String, Option<String>)> = query_as(
            "SELECT rooms.code, rooms.game, max(other.name)
             FROM seats AS own
             JOIN rooms ON rooms.code = own.room AND rooms.unfinished = 1 AND rooms.game <> 'attempt'
             LEFT JOIN seats AS other ON other.room = own.room AND other.seat = 1 - own.seat AND rooms.game <> 'party'
             WHERE own.player = $1 AND own.live = 1 AND own.attending = 1
             GROUP BY rooms.code, rooms.game
             ORDER BY max(own.taken_at) DESC",
        )
        .bind(player.to_hex())
        .fetch_all(&self.readers)
        .await?;
        rows.into_iter()
            .map(|(code, key, opponent)| Ok(OpenGame { code: room_code(code)?, game: Game::from_key(&key), opponent }))
            .collect()
    }

    pub async fn ticket(&self, player: PlayerId) -> Result<Option<Ticket>, Unavailable> {
        let row = query_as("SELECT player, name, game, since, room FROM queue WHERE player = $1").bind(player.to_hex());
        row.fetch_optional(&self.readers).await?.map(|row| Ok(queued(row)?.ticket)).transpose()
    }

    /// Tickets not yet matched, longest wait first.
    pub async fn waiting(&self) -> Result<Vec<Queued>, Unavailable> {
        let rows = query_as("SELECT player, name, game, since, room FROM queue WHERE room IS NULL ORDER BY since");
        rows.fetch_all(&self.readers).await?.into_iter().map(queued).collect()
    }

    /// Everyone with a ticket, matched or not.
    pub async fn ticket_holders(&self) -> Result<Vec<PlayerId>, Unavailable> {
        let players: Vec<String> = query_scalar("SELECT player FROM queue").fetch_all(&self.readers).await?;
        players.iter().map(|player| PlayerId::from_hex(player)).collect()
    }
}

/// By seat.
pub(super) async fn holders(db: &mut AnyConnection, code: RoomCode) -> Result<Vec<Holder>, Unavailable> {
    let seats = query_as("SELECT player, name FROM seats WHERE room = $1 ORDER BY seat").bind(code.as_str());
    let seats: Vec<(String, String)> = seats.fetch_all(db).await?;
    seats.into_iter().map(|(player, name)| holder(&player, name)).collect()
}

fn queued((player, name, key, since, room): QueueRow) -> Result<Queued, Unavailable> {
    let ticket = Ticket { game: game(&key)?, since: Timestamp(since), matched: room.map(room_code).transpose()? };
    Ok(Queued { holder: holder(&player, name)?, ticket })
}
