//! Copying SQLite's write-ahead log into the database file, beside the commits rather than in their way.

use super::open::Connector;
use sqlx::{AnyConnection, Connection, query_as, raw_sql};
use tokio::task::JoinHandle;

/// 64 MB. In a long log, a player's pages are copied once for several of their games.
const PAGES_PER_COPY: i64 = 16_000;
const COMMITS_PER_LOOK: u32 = 16;
const COPY: &str = "PRAGMA wal_checkpoint(PASSIVE)";

/// Each method takes the writer's connection, between its commits.
pub(super) struct Wal {
    connector: Connector,
    commits_since_look: u32,
    copying: Option<JoinHandle<sqlx::Result<()>>>,
}

impl Wal {
    pub async fn take_charge(db: &mut AnyConnection, connector: Connector) -> sqlx::Result<Self> {
        raw_sql("PRAGMA wal_autocheckpoint = 0").execute(db).await?;
        Ok(Self { connector, commits_since_look: 0, copying: None })
    }

    pub async fn copy_if_due(&mut self, db: &mut AnyConnection) -> sqlx::Result<()> {
        if self.copying.take_if(|copying| copying.is_finished()).is_some() {
            // The log starts again only once all of it is copied, so the writer does what is left, or what failed.
            return raw_sql(COPY).execute(db).await.map(drop);
        }
        self.commits_since_look = (self.commits_since_look + 1) % COMMITS_PER_LOOK;
        if self.commits_since_look == 0 && self.copying.is_none() && pages(db).await? >= PAGES_PER_COPY {
            let connector = self.connector.clone();
            self.copying = Some(tokio::spawn(async move {
                let mut beside = connector.connect().await?;
                raw_sql(COPY).execute(&mut beside).await?;
                beside.close().await
            }));
        }
        Ok(())
    }

    /// For when the log must not go on holding pages as they were.
    pub async fn empty(&mut self, db: &mut AnyConnection) -> sqlx::Result<()> {
        // SQLite would give up at once rather than wait for another copy.
        if let Some(copying) = self.copying.take() {
            let _ = copying.await;
        }
        raw_sql("PRAGMA wal_checkpoint(TRUNCATE)").execute(db).await.map(drop)
    }
}

async fn pages(db: &mut AnyConnection) -> sqlx::Result<i64> {
    let (_busy, pages, _copied): (i64, i64, i64) = query_as("PRAGMA wal_checkpoint(NOOP)").fetch_one(db).await?;
    Ok(pages)
}
