use crate::support::*;
use std::{net::TcpListener, path::Path};
use tempfile::TempDir;

/// The one line that the binary stops with.
fn complaint(port: u16, database: &str) -> String {
    complaint_about(&["--port", &port.to_string(), "--database-url", database])
}

fn complaint_about(arguments: &[&str]) -> String {
    let (succeeded, said) = run(arguments);
    assert_eq!((succeeded, said.lines().count()), (false, 1), "{said}");
    said
}

fn url(path: &Path) -> String {
    format!("sqlite://{}", path.display())
}

#[test]
fn a_busy_port_stops_the_server_with_what_to_do() {
    let (taken, folder) = (TcpListener::bind("127.0.0.1:0").unwrap(), TempDir::new().unwrap());
    let port = taken.local_addr().unwrap().port();

    let said = complaint(port, &url(&folder.path().join("games.db")));

    assert_eq!(said, format!("codeclash: port {port} is in use. Stop what is using it, or pick another with --port\n"));
}

#[test]
fn an_unusable_database_stops_the_server_with_what_to_do() {
    let folder = TempDir::new().unwrap();
    let letter = folder.path().join("letter.txt");
    std::fs::write(&letter, "Not a database, and not to be harmed.").unwrap();

    for path in [letter.join("games.db"), letter.clone()] {
        assert!(complaint(0, &url(&path)).contains("pass --database-url with another file"));
    }
    assert_eq!(std::fs::read_to_string(letter).unwrap(), "Not a database, and not to be harmed.");
}

#[test]
fn a_database_that_would_lose_games_is_refused_without_quoting_its_password() {
    for database in ["sqlite::memory:", "mysql://ada:hunter2@db.example/games"] {
        let said = complaint(0, database);
        assert!(said.contains("must be a SQLite file") && !said.contains("hunter2"));
    }
}

#[tokio::test]
async fn a_second_server_on_the_same_file_refuses_to_start() {
    let server = TestServer::on_sqlite(&[]).await;

    assert!(complaint(0, &url(&server.path())).contains("another server is using the database"));
}

#[test]
fn an_unusable_certificate_stops_the_server_with_what_to_do() {
    let folder = TempDir::new().unwrap();
    let (database, letter) = (url(&folder.path().join("games.db")), folder.path().join("letter.txt"));
    let letter = letter.to_str().unwrap();
    let arguments = ["--port", "0", "--database-url", &database, "--tls-cert", letter, "--tls-key", letter];

    assert!(complaint_about(&arguments).contains("Pass --tls-cert a PEM file"));
    std::fs::write(letter, "Neither a certificate nor a key.").unwrap();
    assert!(complaint_about(&arguments).contains("Pass --tls-key a PEM file"));
}
