//! Inserting many rows with one statement. sqlx's own builder writes placeholders that PostgreSQL cannot read.

use super::Engine;
use sqlx::{Any, AssertSqlSafe, any::AnyArguments, query::Query};
use std::fmt::Write;

pub(super) enum Cell {
    Number(Option<i64>),
    Text(String),
    /// Of no known type, so it is written out rather than bound.
    Null,
}

pub(super) fn number(value: impl Into<i64>) -> Cell {
    Cell::Number(Some(value.into()))
}

pub(super) fn text(value: impl Into<String>) -> Cell {
    Cell::Text(value.into())
}

/// `into` names the table and its columns, and `then` follows the rows. Neither may hold anything that a player wrote.
pub(super) fn insert<Row: IntoIterator<Item = Cell>>(
    engine: Engine,
    into: &str,
    rows: impl IntoIterator<Item = Row>,
    then: &str,
) -> Query<'static, Any, AnyArguments> {
    let (mut sql, mut cells) = (format!("INSERT INTO {into} VALUES "), Vec::new());
    for row in rows {
        sql.push('(');
        for cell in row {
            match (&cell, engine) {
                (Cell::Null, _) => sql.push_str("NULL,"),
                // SQLite looks numbered ones up one by one, which takes the square of their number.
                (_, Engine::Sqlite) => sql.push_str("?,"),
                (_, Engine::Postgres) => write!(sql, "${},", cells.len() + 1).expect("a string takes any text"),
            }
            cells.extend(Some(cell).filter(|cell| !matches!(cell, Cell::Null)));
        }
        sql.pop();
        sql.push_str("),");
    }
    sql.pop();
    cells.into_iter().fold(sqlx::query(AssertSqlSafe(format!("{sql} {then}"))), |query, cell| match cell {
        Cell::Number(number) => query.bind(number),
        Cell::Text(text) => query.bind(text),
        Cell::Null => query,
    })
}
