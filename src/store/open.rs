use super::{Store, writer::Writer};
use sqlx::{
    ConnectOptions,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};
use std::{
    error::Error,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

/// Each is one line that says what to do. None repeats the URL, which may hold a password.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("the database must be a SQLite file. Pass --database-url sqlite://path/to/codeclash.db")]
    NotAFile,
    #[error("another server is using the database {0}. Stop it, or pass --database-url with another file")]
    InUse(PathBuf),
    #[error("cannot use the database {0} ({1}). Make it writable, or pass --database-url with another file")]
    Unusable(PathBuf, Box<dyn Error + Send + Sync>),
    #[error("the database {0} was written by a newer Code Clash. Upgrade, or pass --database-url with another file")]
    TooNew(PathBuf),
}

impl Store {
    /// Opens a `sqlite:` URL or a path, creating and migrating the database as needed.
    pub async fn open_url(url: &str) -> Result<Self, OpenError> {
        let other_engine = url.contains("://") && !url.starts_with("sqlite:");
        if other_engine || url.contains(":memory:") || url.contains("mode=memory") {
            return Err(OpenError::NotAFile);
        }
        Self::open(url.parse::<SqliteConnectOptions>().map_err(|_| OpenError::NotAFile)?.get_filename()).await
    }

    pub async fn open(path: &Path) -> Result<Self, OpenError> {
        let unusable = |cause: Box<dyn Error + Send + Sync>| OpenError::Unusable(path.to_owned(), cause);
        // Not on the database itself, where it would get in the way of SQLite's own locks.
        let lock = create_private(&path.with_added_extension("lock")).map_err(|error| unusable(error.into()))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => OpenError::InUse(path.to_owned()),
            TryLockError::Error(error) => unusable(error.into()),
        })?;
        create_private(path).map_err(|error| unusable(error.into()))?;

        let options = SqliteConnectOptions::new()
            .filename(path)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            // So that a deleted name does not linger in the file's free space.
            .pragma("secure_delete", "ON")
            .disable_statement_logging();
        let mut connection = options.connect().await.map_err(|error| unusable(error.into()))?;
        sqlx::migrate!().run(&mut connection).await.map_err(|error| match error {
            sqlx::migrate::MigrateError::VersionMissing(_) => OpenError::TooNew(path.to_owned()),
            error => unusable(error.into()),
        })?;
        let writer = Writer::start(connection, options.clone()).await.map_err(|error| unusable(error.into()))?;
        let readers = SqlitePoolOptions::new().max_connections(2).test_before_acquire(false);
        Ok(Self { readers: readers.connect_lazy_with(options.read_only(true)), writer, _lock: lock })
    }
}

/// The log holds live secrets, so other accounts on the machine may not read it.
fn create_private(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).read(true).open(path)
}
