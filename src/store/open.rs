//! Finding, locking and migrating a database, of either engine.

use super::{Engine, Store, bus::Bus, writer::Writer};
use sqlx::{
    AnyConnection, AssertSqlSafe, ConnectOptions, SqlSafeStr,
    any::{AnyConnectOptions, AnyPoolOptions},
    migrate::{MigrateError, Migration, MigrationType, Migrator},
    postgres::PgConnectOptions,
    sqlite::SqliteConnectOptions,
};
use std::{
    error::Error,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

/// In order. `sqlx::migrate!` would find them itself, but only by building both drivers and TLS a second time.
const MIGRATIONS: [(&str, &str); 1] = [("rooms", include_str!("../../migrations/0001_rooms.sql"))];
/// With the writer and the bus that makes six, so three instances fit a plan of 20 connections.
const READERS: u32 = 3;
/// How long a database may stay silent before it counts as lost.
pub(super) const PATIENCE: Duration = Duration::from_secs(5);

/// Each is one line that says what to do. None repeats the URL, which may hold a password.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(
        "the database must be a SQLite file or PostgreSQL. Pass --database-url sqlite://path/to/codeclash.db or postgres://user@host/name"
    )]
    NotADatabase,
    #[error(
        "another server is using the database {0}. Stop it, pass --database-url with another file, or use PostgreSQL to run several"
    )]
    InUse(PathBuf),
    #[error("cannot use the database {0} ({1}). Make it writable, or pass --database-url with another file")]
    Unusable(PathBuf, Box<dyn Error + Send + Sync>),
    #[error(
        "cannot use the PostgreSQL database ({0}). Check that it is running, and the address, user and password in --database-url"
    )]
    Unreachable(Box<dyn Error + Send + Sync>),
    #[error("the database was written by a newer Code Clash. Upgrade, or pass --database-url with another one")]
    TooNew,
}

#[derive(Clone)]
pub enum Location {
    File(PathBuf),
    Postgres(String),
}

/// How to reach a database again.
#[derive(Clone)]
pub(super) struct Connector {
    pub engine: Engine,
    options: AnyConnectOptions,
}

impl Location {
    /// A `postgres:` URL, a `sqlite:` URL or a path.
    pub fn parse(url: &str) -> Result<Self, OpenError> {
        let url = url.trim();
        match url.split_once("://") {
            Some(("postgres" | "postgresql", _)) => Ok(Self::Postgres(url.to_owned())),
            Some((scheme, _)) if scheme != "sqlite" => Err(OpenError::NotADatabase),
            // A mistyped PostgreSQL address must not become a file's name, which errors quote.
            None if !url.starts_with("sqlite:") && (url.contains(['=', '@']) || url.starts_with("postgres:")) => {
                Err(OpenError::NotADatabase)
            }
            _ if url.contains(":memory:") || url.contains("mode=memory") => Err(OpenError::NotADatabase),
            _ => Ok(Self::File(
                url.parse::<SqliteConnectOptions>().map_err(|_| OpenError::NotADatabase)?.get_filename().to_owned(),
            )),
        }
    }

    pub(super) fn unusable(&self, cause: impl Into<Box<dyn Error + Send + Sync>>) -> OpenError {
        match self {
            Self::File(path) => OpenError::Unusable(path.clone(), cause.into()),
            Self::Postgres(_) => OpenError::Unreachable(cause.into()),
        }
    }

    pub(super) fn connector(&self) -> Result<Connector, OpenError> {
        sqlx::any::install_default_drivers();
        let (engine, url) = match self {
            Self::File(path) => {
                let path = std::path::absolute(path).map_err(|error| self.unusable(error))?;
                (Engine::Sqlite, SqliteConnectOptions::new().filename(path).to_url_lossy().into())
            }
            Self::Postgres(url) => (Engine::Postgres, url.clone()),
        };
        let options = url.parse::<AnyConnectOptions>().map_err(|error| self.unusable(error))?;
        Ok(Connector { engine, options: options.disable_statement_logging() })
    }

    /// Creates a file as needed, and keeps every other server off it for as long as the result is held.
    pub(super) fn lock(&self) -> Result<Option<File>, OpenError> {
        let Self::File(path) = self else { return Ok(None) };
        // Not on the database itself, where it would get in the way of SQLite's own locks.
        let lock = create_private(&path.with_added_extension("lock")).map_err(|error| self.unusable(error))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => OpenError::InUse(path.clone()),
            TryLockError::Error(error) => self.unusable(error),
        })?;
        create_private(path).map_err(|error| self.unusable(error))?;
        Ok(Some(lock))
    }

    /// Connects, and brings the tables up to date. Those of a newer version are left just as they are.
    pub(super) async fn migrate(&self) -> Result<AnyConnection, OpenError> {
        let connector = self.connector()?;
        let mut db = connector.connect().await.map_err(|error| self.unusable(error))?;
        migrator(connector.engine).run(&mut db).await.map_err(|error| match error {
            MigrateError::VersionMissing(_) => OpenError::TooNew,
            error => self.unusable(error),
        })?;
        if connector.engine == Engine::Sqlite {
            sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&mut db).await.map_err(|error| self.unusable(error))?;
        }
        Ok(db)
    }
}

impl Connector {
    pub async fn connect(&self) -> sqlx::Result<AnyConnection> {
        let mut db = tokio::time::timeout(PATIENCE, self.options.connect()).await.map_err(io::Error::from)??;
        let settings = match self.engine {
            // The second is so that a deleted name does not linger in the file's free space.
            Engine::Sqlite => "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON",
            // An instance that hangs in a transaction must not keep its locks.
            Engine::Postgres => "SET client_min_messages = warning; SET idle_in_transaction_session_timeout = '5s'",
        };
        sqlx::raw_sql(settings).execute(&mut db).await?;
        Ok(db)
    }
}

impl Store {
    /// Creates and migrates the database as needed.
    pub async fn open(location: &Location) -> Result<Self, OpenError> {
        let (lock, connector) = (location.lock()?, location.connector()?);
        let writer = Writer::start(location.migrate().await?, connector.clone())
            .await
            .map_err(|error| location.unusable(error))?;
        let bus = match location {
            Location::Postgres(url) => {
                Some(Bus::new(url.parse::<PgConnectOptions>().map_err(|error| location.unusable(error))?))
            }
            Location::File(_) => None,
        };
        let readers =
            AnyPoolOptions::new().max_connections(READERS).acquire_timeout(PATIENCE).test_before_acquire(false);
        let readers = readers.before_acquire(move |db, state| {
            // One that has lain idle may have been cut by a restart, or by whatever lies between.
            let is_stale = connector.engine == Engine::Postgres && state.idle_for > Duration::from_millis(200);
            Box::pin(async move { Ok(!is_stale || sqlx::Connection::ping(db).await.is_ok()) })
        });
        Ok(Self { readers: readers.connect_lazy_with(connector.options), writer, bus, _lock: lock })
    }
}

/// The schema is written once, for SQLite. A comment that begins `-- PostgreSQL:` holds what only that engine needs.
pub(super) fn migrator(engine: Engine) -> Migrator {
    let migrations = (1..).zip(MIGRATIONS).map(|(version, (name, sql))| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    let translate = |migration: Migration| {
        let sql =
            migration.sql.as_str().replace(" WITHOUT ROWID", "").replace("INTEGER PRIMARY KEY", "BIGINT PRIMARY KEY");
        Migration { sql: AssertSqlSafe(sql.replace("-- PostgreSQL:", "")).into_sql_str(), ..migration }
    };
    Migrator::with_migrations(match engine {
        Engine::Sqlite => migrations.collect(),
        Engine::Postgres => migrations.map(translate).collect(),
    })
}

/// The log holds live secrets, so other accounts on the machine may not read it.
pub(super) fn create_private(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).read(true).open(path)
}
