//! How the instances on one PostgreSQL database hear of each other: LISTEN and NOTIFY. None of it is stored.

use super::{Unavailable, open::PATIENCE};
use crate::protocol::RoomCode;
use sqlx::{
    ConnectOptions, PgPool,
    postgres::{PgConnectOptions, PgListener, PgPoolOptions},
};
use std::io;
use tokio::time::timeout;

/// A trigger sends the room and number of each new row of the log here.
const MOVED: &str = "codeclash_moved";
const SAID: &str = "codeclash_said";
/// A notification stays under 8,000 bytes. Those of one statement arrive together and in order.
const PIECE_BYTES: usize = 7_000;
const LAST_PIECE: &str = "last";

pub struct Bus(PgPool);

pub struct Listener {
    listener: PgListener,
    pieces: String,
}

pub enum Heard {
    Moved(RoomCode, u32),
    Said(String),
}

impl Bus {
    pub(super) fn new(options: PgConnectOptions) -> Self {
        let pool = PgPoolOptions::new().max_connections(2).acquire_timeout(PATIENCE).test_before_acquire(false);
        Self(pool.connect_lazy_with(options.disable_statement_logging()))
    }

    /// To every instance, this one included.
    pub async fn say(&self, mut text: &str) -> Result<(), Unavailable> {
        let mut pieces = Vec::new();
        while text.len() > PIECE_BYTES {
            let (piece, rest) = text.split_at(text.floor_char_boundary(PIECE_BYTES));
            // Numbered, since PostgreSQL would drop a piece that repeats another.
            pieces.push(format!("{} {piece}", pieces.len()));
            text = rest;
        }
        pieces.push(format!("{LAST_PIECE} {text}"));
        let notify =
            sqlx::query("SELECT pg_notify($1, piece) FROM unnest($2::text[]) AS piece").bind(SAID).bind(pieces);
        timeout(PATIENCE, notify.execute(&self.0)).await.map_err(Unavailable::because)??;
        Ok(())
    }

    pub async fn listen(&self) -> Result<Listener, Unavailable> {
        let mut listener = PgListener::connect_with(&self.0).await?;
        listener.eager_reconnect(false);
        timeout(PATIENCE, listener.listen_all([MOVED, SAID])).await.map_err(Unavailable::because)??;
        Ok(Listener { listener, pieces: String::new() })
    }
}

impl Listener {
    /// After an error something may have been missed. Every instance speaks each second, so silence is one too.
    pub async fn next(&mut self) -> Result<Heard, Unavailable> {
        loop {
            let notification = timeout(PATIENCE, self.listener.try_recv()).await.map_err(Unavailable::because)??;
            let notification =
                notification.ok_or_else(|| Unavailable::because(io::Error::other("the LISTEN connection was lost")))?;
            let Some((head, rest)) = notification.payload().split_once(' ') else { continue };
            if notification.channel() == MOVED {
                if let (Ok(room), Ok(seq)) = (head.to_owned().try_into(), rest.parse()) {
                    return Ok(Heard::Moved(room, seq));
                }
                continue;
            }
            self.pieces.push_str(rest);
            if head == LAST_PIECE {
                return Ok(Heard::Said(std::mem::take(&mut self.pieces)));
            }
        }
    }
}
