//! The one task that writes. It commits whatever has gathered, from all rooms, in one transaction.

use super::{
    Cursor, Engine, Entry, Store, Unavailable, Write,
    log::{self, ROWS_PER_INSERT, Tail},
    open::{Connector, PATIENCE},
    wal::Wal,
};
use crate::protocol::RoomCode;
use sqlx::{AnyConnection, Connection};
use std::time::Duration;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep_until, timeout},
};

/// Under load, commits start at least this far apart, so that more rows share each sync to disk.
const COMMIT_SPACING: Duration = Duration::from_millis(3);
/// Instances take turns at anything more than appending, so that no two can deadlock or both take one ticket.
const BEGIN_IN_TURN: &str = "BEGIN; SELECT pg_advisory_xact_lock(hashtext('codeclash'))";
const MAX_BATCH: usize = 1024;

pub(super) struct Writer(mpsc::UnboundedSender<Job>);

struct Job {
    work: Work,
    /// Gets the id of a row of the log, or `None` if another instance got there first. Dropped if the batch fails.
    done: oneshot::Sender<Option<i64>>,
}

enum Work {
    Commit(Option<Entry>, Vec<Write>),
    /// Asked in line with the commits, so that a room is never loaded from behind one of its own.
    FindHead(RoomCode),
}

impl Store {
    /// Returns once the entry and the writes are on disk, all or none. `None` means that another instance
    /// has overtaken them, and nothing was written.
    pub async fn append(&self, entry: Entry, writes: Vec<Write>) -> Result<Option<Cursor>, Unavailable> {
        let seq = entry.seq;
        Ok(self.writer.run(Work::Commit(Some(entry), writes)).await?.map(|row| Cursor { seq, row }))
    }

    /// Returns once the writes are on disk, all or none.
    pub async fn write(&self, writes: Vec<Write>) -> Result<(), Unavailable> {
        self.writer.run(Work::Commit(None, writes)).await?.map(drop).ok_or(Unavailable)
    }
}

impl Writer {
    pub async fn start(db: AnyConnection, connector: Connector) -> sqlx::Result<Self> {
        let first = Session::on(db, &connector).await?;
        let (sender, jobs) = mpsc::unbounded_channel();
        tokio::spawn(write_batches(jobs, first, connector));
        Ok(Self(sender))
    }

    pub async fn head(&self, room: RoomCode) -> Result<i64, Unavailable> {
        self.run(Work::FindHead(room)).await?.ok_or(Unavailable)
    }

    async fn run(&self, work: Work) -> Result<Option<i64>, Unavailable> {
        let (done, row) = oneshot::channel();
        self.0.send(Job { work, done }).map_err(|_| Unavailable)?;
        row.await.map_err(|_| Unavailable)
    }
}

async fn write_batches(mut jobs: mpsc::UnboundedReceiver<Job>, first: Session, connector: Connector) {
    let mut session = Some(first);
    let mut batch = Vec::new();
    while jobs.recv_many(&mut batch, MAX_BATCH).await > 0 {
        let started = Instant::now();
        let busy = batch.len() > 1;
        // After a failure nothing is known of the connection or of the log's end, so both start afresh.
        let written = async {
            let mut live = match session.take() {
                Some(live) => live,
                None => Session::on(connector.connect().await?, &connector).await?,
            };
            live.run(&mut batch).await?;
            Ok::<_, sqlx::Error>(live)
        };
        // A file is slow only when it has much to do, but a network can swallow a connection without a word.
        session = match connector.engine {
            Engine::Sqlite => written.await.map_err(Unavailable::because).ok(),
            Engine::Postgres => {
                timeout(2 * PATIENCE, written).await.map_err(Unavailable::because).and_then(|done| Ok(done?)).ok()
            }
        };
        batch.clear();
        if busy {
            sleep_until(started + COMMIT_SPACING).await;
        }
    }
}

struct Session {
    db: AnyConnection,
    /// `None` on PostgreSQL, where the log has other writers and an index.
    tail: Option<Tail>,
    wal: Option<Wal>,
}

impl Work {
    fn writes(&self) -> &[Write] {
        if let Self::Commit(_, writes) = self { writes } else { &[] }
    }

    fn entry(&self) -> Option<&Entry> {
        if let Self::Commit(entry, _) = self { entry.as_ref() } else { None }
    }
}

impl Session {
    async fn on(mut db: AnyConnection, connector: &Connector) -> sqlx::Result<Self> {
        if connector.engine == Engine::Postgres {
            return Ok(Self { db, tail: None, wal: None });
        }
        let (tail, wal) = (Tail::recover(&mut db).await?, Wal::take_charge(&mut db, connector.clone()).await?);
        Ok(Self { db, tail: Some(tail), wal: Some(wal) })
    }

    async fn run(&mut self, batch: &mut Vec<Job>) -> sqlx::Result<()> {
        let writes = || batch.iter().flat_map(|job| job.work.writes());
        let rows = if writes().next().is_none() && batch.len() <= ROWS_PER_INSERT {
            // A single statement is its own transaction, and saves two trips to the database.
            carry_out(&mut self.db, &mut self.tail, batch).await?
        } else {
            let mut transaction =
                self.db.begin_with(if self.tail.is_some() { "BEGIN IMMEDIATE" } else { BEGIN_IN_TURN }).await?;
            let rows = carry_out(&mut transaction, &mut self.tail, batch).await?;
            transaction.commit().await?;
            rows
        };
        if let Some(wal) = &mut self.wal
            && writes().any(|write| matches!(write, Write::Forget { .. }))
        {
            wal.empty(&mut self.db).await?;
        }
        for (job, row) in batch.drain(..).zip(rows) {
            let row = match (job.work, &self.tail) {
                (Work::FindHead(room), Some(tail)) => Some(tail.head(&mut self.db, room).await?),
                _ => row,
            };
            // Whoever asked may have gone; the write stands all the same.
            let _ = job.done.send(row);
        }
        let (Some(tail), Some(wal)) = (&mut self.tail, &mut self.wal) else { return Ok(()) };
        tail.checkpoint_if_due(&mut self.db).await?;
        wal.copy_if_due(&mut self.db).await
    }
}

/// Gives each job's row of the log, which is 0 for one with no entry, or `None` where it was overtaken.
async fn carry_out(db: &mut AnyConnection, tail: &mut Option<Tail>, batch: &[Job]) -> sqlx::Result<Vec<Option<i64>>> {
    let mut rows = vec![Some(0); batch.len()];
    for (job, row) in batch.iter().zip(&mut rows).filter(|_| tail.is_none()) {
        for write in job.work.writes() {
            if write.is_overtaken(db).await? {
                *row = None;
            }
        }
    }
    let entries = batch.iter().zip(&mut rows).filter_map(|(job, row)| Some((row.and(job.work.entry())?, row)));
    let (entries, their_rows): (Vec<_>, Vec<_>) = entries.unzip();
    let ids = match tail {
        Some(tail) => tail.append(db, &entries).await?,
        None => log::append_shared(db, &entries).await?,
    };
    their_rows.into_iter().zip(ids).for_each(|(row, id)| *row = id);
    let engine = if tail.is_some() { Engine::Sqlite } else { Engine::Postgres };
    for (job, row) in batch.iter().zip(&rows) {
        if let Some(row) = row {
            for write in job.work.writes() {
                write.execute(db, engine, *row).await?;
            }
        }
    }
    Ok(rows)
}
