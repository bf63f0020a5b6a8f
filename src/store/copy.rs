//! Whole databases: a backup of either engine as a SQLite file, and a SQLite file into PostgreSQL.

use super::{
    Engine, Location, OpenError,
    open::{create_private, migrator},
    rows::{self, Cell},
};
use futures::TryStreamExt;
use sqlx::{AnyConnection, AssertSqlSafe, Column, Connection, Row, any::AnyRow, query, query_scalar, raw_sql};
use std::{fs, path::Path};

const ROWS_PER_INSERT: usize = 500;
/// What a new database has in these is right for any copy.
const NOT_COPIED: [&str; 4] = ["_sqlx_migrations", "checkpoint", "heartbeat", "assets"];

#[derive(Debug, thiserror::Error)]
pub enum CopyError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("there is no database at {0}. Pass --database-url with the one to copy")]
    NoSource(String),
    #[error("{0} exists already. Give each backup a new name")]
    FileExists(String),
    #[error("the PostgreSQL database has players or games in it already. Copy into an empty one")]
    NotEmpty,
    #[error("this copies a SQLite file, named by --database-url, into a postgres:// address")]
    WrongWay,
    #[error("the database is of another version. Run this with the Code Clash that serves it")]
    OtherVersion,
    #[error("the copy failed, and nothing was kept of it ({0})")]
    Failed(#[from] sqlx::Error),
}

fn must_exist(source: &Location) -> Result<(), CopyError> {
    match source {
        Location::File(path) if !path.is_file() => Err(CopyError::NoSource(path.display().to_string())),
        _ => Ok(()),
    }
}

/// As of one instant, while games go on. `file` appears only once it is whole.
pub async fn backup(source: &Location, file: &Path) -> Result<(), CopyError> {
    must_exist(source)?;
    if file.exists() {
        return Err(CopyError::FileExists(file.display().to_string()));
    }
    let (connector, partial) =
        (source.connector()?, file.with_added_extension(format!("{}.partial", std::process::id())));
    let mut from = connector.connect().await.map_err(|error| source.unusable(error))?;
    create_private(&partial).map_err(sqlx::Error::from)?;
    let written = async {
        if connector.engine == Engine::Sqlite {
            query("VACUUM INTO $1").bind(partial.to_string_lossy().into_owned()).execute(&mut from).await?;
        } else {
            raw_sql("SET idle_in_transaction_session_timeout = 0").execute(&mut from).await?;
            let mut snapshot = from.begin_with(super::SNAPSHOT).await?;
            let version: i64 =
                query_scalar("SELECT max(version) FROM _sqlx_migrations").fetch_one(&mut *snapshot).await?;
            if migrator(Engine::Sqlite).iter().map(|migration| migration.version).max() != Some(version) {
                return Err(CopyError::OtherVersion);
            }
            let mut to = Location::File(partial.clone()).migrate().await?;
            raw_sql("PRAGMA journal_mode = DELETE; BEGIN").execute(&mut to).await?;
            for table in tables(&mut to).await? {
                copy_table(&table, &mut snapshot, &mut to, Engine::Sqlite).await?;
            }
            raw_sql("COMMIT").execute(&mut to).await?;
            to.close().await?;
        }
        let keep = fs::File::options().write(true).open(&partial).and_then(|written| written.sync_all());
        Ok(keep.and_then(|()| fs::rename(&partial, file)).map_err(sqlx::Error::from)?)
    };
    written.await.inspect_err(|_| _ = fs::remove_file(&partial))
}

/// All or nothing. No server may be running on the file, or later moves would be left behind. Gives the number of rows.
pub async fn copy(source: &Location, target: &Location) -> Result<usize, CopyError> {
    let (Location::File(_), Location::Postgres(_)) = (source, target) else { return Err(CopyError::WrongWay) };
    must_exist(source)?;
    let _lock = source.lock()?;
    let (mut from, mut to, mut rows) = (source.migrate().await?, target.migrate().await?, 0);
    let mut to = to.begin_with("BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0; LOCK log, players").await?;
    if query("SELECT 1 FROM log UNION ALL SELECT 1 FROM players LIMIT 1").fetch_optional(&mut *to).await?.is_some() {
        return Err(CopyError::NotEmpty);
    }
    raw_sql("ALTER TABLE log DISABLE TRIGGER announce").execute(&mut *to).await?;
    for table in tables(&mut from).await? {
        rows += copy_table(&table, &mut from, &mut to, Engine::Postgres).await?;
    }
    let finish = "ALTER TABLE log ENABLE TRIGGER announce; SELECT setval(pg_get_serial_sequence('log', 'id'), max(id)) FROM log; ANALYZE";
    raw_sql(finish).execute(&mut *to).await?;
    to.commit().await?;
    Ok(rows)
}

async fn tables(sqlite: &mut AnyConnection) -> sqlx::Result<Vec<String>> {
    let names = query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'");
    let names: Vec<String> = names.fetch_all(sqlite).await?;
    Ok(names.into_iter().filter(|name| !NOT_COPIED.contains(&name.as_str())).collect())
}

async fn copy_table(
    table: &str,
    from: &mut AnyConnection,
    to: &mut AnyConnection,
    engine: Engine,
) -> sqlx::Result<usize> {
    let cell = |row: &AnyRow, column: usize| match row.try_get::<Option<i64>, _>(column) {
        Ok(number) => Ok(number.map_or(Cell::Null, rows::number)),
        Err(_) => Ok(row.try_get::<Option<String>, _>(column)?.map_or(Cell::Null, Cell::Text)),
    };
    let (mut chunks, mut count) =
        (query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch(from).try_chunks(ROWS_PER_INSERT), 0);
    while let Some(chunk) = chunks.try_next().await.map_err(|error| error.1)? {
        let columns: Vec<_> = chunk[0].columns().iter().map(|column| column.name()).collect();
        let cells = chunk.iter().map(|row| (0..row.len()).map(|column| cell(row, column)).collect());
        let cells: Vec<Vec<Cell>> = cells.collect::<sqlx::Result<_>>()?;
        rows::insert(engine, &format!("{table} ({})", columns.join(", ")), cells, "").execute(&mut *to).await?;
        count += chunk.len();
    }
    Ok(count)
}
