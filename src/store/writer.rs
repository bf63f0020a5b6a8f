//! The one task that writes. It commits whatever has gathered, from all rooms, in one transaction.

use super::{
    Cursor, Entry, Store, Unavailable, Write,
    log::{ROWS_PER_INSERT, Tail},
};
use crate::protocol::RoomCode;
use sqlx::{ConnectOptions, Connection, SqliteConnection, sqlite::SqliteConnectOptions};
use std::time::Duration;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep_until},
};

/// Under load, commits start at least this far apart, so that more rows share each sync to disk.
const COMMIT_SPACING: Duration = Duration::from_millis(2);
const MAX_BATCH: usize = 1024;

pub(super) struct Writer(mpsc::UnboundedSender<Job>);

struct Job {
    work: Work,
    /// Gets the id of a row of the log. Dropped if the batch fails.
    done: oneshot::Sender<i64>,
}

enum Work {
    Commit(Option<Entry>, Vec<Write>),
    /// Asked in line with the commits, so that a room is never loaded from behind one of its own.
    FindHead(RoomCode),
}

impl Store {
    /// Returns once the entry and the writes are on disk, all or none.
    pub async fn append(&self, entry: Entry, writes: Vec<Write>) -> Result<Cursor, Unavailable> {
        let seq = entry.seq;
        Ok(Cursor { seq, row: self.writer.run(Work::Commit(Some(entry), writes)).await? })
    }

    /// Returns once the writes are on disk, all or none.
    pub async fn write(&self, writes: Vec<Write>) -> Result<(), Unavailable> {
        self.writer.run(Work::Commit(None, writes)).await.map(drop)
    }
}

impl Writer {
    pub async fn start(mut db: SqliteConnection, options: SqliteConnectOptions) -> sqlx::Result<Self> {
        let tail = Tail::recover(&mut db).await?;
        let (sender, jobs) = mpsc::unbounded_channel();
        tokio::spawn(write_batches(jobs, Session { db, tail }, options));
        Ok(Self(sender))
    }

    pub async fn head(&self, room: RoomCode) -> Result<i64, Unavailable> {
        self.run(Work::FindHead(room)).await
    }

    async fn run(&self, work: Work) -> Result<i64, Unavailable> {
        let (done, row) = oneshot::channel();
        self.0.send(Job { work, done }).map_err(|_| Unavailable)?;
        row.await.map_err(|_| Unavailable)
    }
}

async fn write_batches(mut jobs: mpsc::UnboundedReceiver<Job>, first: Session, options: SqliteConnectOptions) {
    let mut session = Some(first);
    let mut batch = Vec::new();
    while jobs.recv_many(&mut batch, MAX_BATCH).await > 0 {
        let started = Instant::now();
        let busy = batch.len() > 1;
        // After a failure nothing is known of the connection or of the log's end, so both start afresh.
        let written = async {
            let mut live = match session.take() {
                Some(live) => live,
                None => Session::reopen(&options).await?,
            };
            live.run(&mut batch).await?;
            Ok::<_, sqlx::Error>(live)
        };
        session = written.await.map_err(Unavailable::because).ok();
        batch.clear();
        if busy {
            sleep_until(started + COMMIT_SPACING).await;
        }
    }
}

struct Session {
    db: SqliteConnection,
    tail: Tail,
}

impl Session {
    async fn reopen(options: &SqliteConnectOptions) -> sqlx::Result<Self> {
        let mut db = options.connect().await?;
        Ok(Self { tail: Tail::recover(&mut db).await?, db })
    }

    async fn run(&mut self, batch: &mut Vec<Job>) -> sqlx::Result<()> {
        let (mut entries, mut writes, mut rows) = (Vec::new(), Vec::new(), Vec::new());
        for job in batch.iter() {
            let row = self.tail.next_row() + entries.len() as i64;
            rows.push(row);
            if let Work::Commit(entry, with) = &job.work {
                entries.extend(entry);
                writes.extend(with.iter().map(|write| (write, row)));
            }
        }
        let forgets = writes.iter().any(|(write, _)| matches!(write, Write::Forget { .. }));
        if writes.is_empty() && entries.len() <= ROWS_PER_INSERT {
            // A single statement is its own transaction, and saves two trips to SQLite's thread.
            self.tail.append(&mut self.db, &entries).await?;
        } else {
            let mut transaction = self.db.begin_with("BEGIN IMMEDIATE").await?;
            self.tail.append(&mut transaction, &entries).await?;
            for (write, row) in writes {
                write.execute(&mut transaction, row).await?;
            }
            transaction.commit().await?;
        }
        if forgets {
            // The write-ahead log still holds the pages as they were.
            sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").execute(&mut self.db).await?;
        }
        for (job, row) in batch.drain(..).zip(rows) {
            let row = match job.work {
                Work::Commit(..) => row,
                Work::FindHead(room) => self.tail.head(&mut self.db, room).await?,
            };
            // Whoever asked may have gone; the write stands all the same.
            let _ = job.done.send(row);
        }
        self.tail.checkpoint_if_due(&mut self.db).await
    }
}
