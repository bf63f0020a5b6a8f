//! Each database in tests/fixtures was written by a released version, and must open whole in this one.
//! `KEEP_DATABASE=NAME cargo test --test server compatibility` adds this version's.

use crate::support::*;
use codeclash::store::{self, Location};
use serde_json::{Value, json};
use std::{fs, path::Path};
use tempfile::TempDir;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

/// Writes a database with something of every kind in it, and beside it what its players should find there.
async fn write_fixture(database: &Path) {
    let server = TestServer::on_sqlite(&["--no-rate-limits"]).await;
    let mut party = Party::gather(&server, 2).await;
    let [max, ada, bob] = [0, 1, 2].map(|seat| party.browsers[seat].clone());
    party.control(json!({"start": "3632"})).await;
    for (seat, code) in [(1, "1122"), (2, "3632"), (1, "3632")] {
        party.act(seat, json!({"guess": code})).await;
    }
    party.control(json!("reset")).await;
    party.sockets[0].ask(50, json!({"party": [0, {"round": 2, "action": {"control": {"start": "1234"}}}]})).await;

    let mut phone = Browser::new(&server).await;
    Duel::won(&server, (&phone, "Zoë 李"), (&bob, "Bob"), 2).await;
    let before_moving = phone.clone();
    let moving = ada.submit("begin_move", &[]).await;
    phone.submit_for_cookie("finish_move", &[("code", moving.rsplit('/').next().unwrap())]).await;

    let mut gone = Browser::new(&server).await;
    Duel::won(&server, (&gone, "Eve"), (&bob, "Bob"), 1).await;
    gone.submit_for_cookie("delete_me", &[]).await;

    let challenge = max.challenge("clash 0123 4").await;
    for (player, guess) in [(&ada, "0123"), (&bob, "0000")] {
        player.begin("Breaker", &challenge).await;
        player.attempt(&challenge, json!({"guess": guess})).await;
    }
    ada.begin("Ada", "/daily").await;
    ada.attempt("/daily", json!("leave")).await;
    max.submit("quick_match", &[("name", "Max"), ("game", "clash")]).await;
    let mut duel = Duel::between((&ada, "Ada"), (&bob, "Bob"), "duel", ["0391"; 2]).await;
    duel.first.guess(1, "0123").await;

    let mut players = Vec::new();
    for player in [&max, &ada, &bob] {
        players.push(json!({"cookie": player.cookie, "export": player.export().await}));
    }
    let last_moves = json!([
        [duel.second.browser.cookie, duel.code, duel.second.play(2, json!({"guess": "0391"}))],
        [max.cookie, party.code, {"party": [0, {"round": 2, "action": {"control": "stop"}}]}],
    ]);
    let expected = json!({"players": players, "last_moves": last_moves, "forward": [before_moving.cookie, ada.cookie]});
    store::backup(&Location::File(server.path()), database).await.unwrap();
    fs::write(database.with_extension("json"), format!("{expected}\n")).unwrap();
}

/// A later version may add to what it shows, but not drop or change anything.
fn assert_holds(found: &Value, expected: &Value, at: &str) {
    match expected {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, it)| assert_holds(&found[name], it, &format!("{at}/{name}")))
        }
        Value::Array(items) => {
            assert_eq!(found.as_array().map(Vec::len), Some(items.len()), "{at}");
            items.iter().enumerate().for_each(|(index, it)| assert_holds(&found[index], it, &format!("{at}/{index}")));
        }
        _ => assert_eq!(found, expected, "{at}"),
    }
}

async fn assert_opens_whole(database: &Path) {
    let expected: Value = serde_json::from_slice(&fs::read(database.with_extension("json")).unwrap()).unwrap();
    let folder = TempDir::new().unwrap();
    let copy = folder.path().join("games.db");
    fs::copy(database, &copy).unwrap();
    let postgres = new_postgres_database().await;
    if let Some(url) = &postgres {
        store::copy(&Location::File(copy.clone()), &Location::Postgres(url.clone())).await.unwrap();
    }
    let server = TestServer::at(postgres.unwrap_or(format!("sqlite://{}", copy.display()))).await;
    let visitor = Browser::new(&server).await;
    let with = |cookie: &Value| visitor.with_cookie(cookie.as_str().unwrap());

    for player in expected["players"].as_array().unwrap() {
        assert_holds(&with(&player["cookie"]).export().await, &player["export"], &database.display().to_string());
        for game in player["export"]["games"].as_array().unwrap() {
            assert_eq!(visitor.get(game["path"].as_str().unwrap()).await.status(), 200);
        }
    }
    assert!(with(&expected["players"][2]["cookie"]).words("/me").await.contains("Duel Wins 0 Losses 2"));
    assert_eq!(cookie_of(&with(&expected["forward"][0]).get("/").await), expected["forward"][1]);
    for last_move in expected["last_moves"].as_array().unwrap() {
        let player = with(&last_move[0]);
        let finished = async || player.export().await["games"].as_array().unwrap().len();
        let before = finished().await;
        player.call("play", json!({"room": last_move[1], "request": {"id": 77, "ask": last_move[2]}})).await;
        assert_eq!(finished().await, before + 1, "{last_move}");
    }
}

#[tokio::test]
async fn every_released_versions_database_opens_whole() {
    let files = fs::read_dir(FIXTURES).unwrap().map(|file| file.unwrap().path());
    let databases = Vec::from_iter(files.filter(|path| path.extension().is_some_and(|extension| extension == "db")));
    assert!(!databases.is_empty());
    for database in databases {
        assert_opens_whole(&database).await;
    }
}

#[tokio::test]
async fn this_version_can_write_such_a_database() {
    let folder = TempDir::new().unwrap();
    let kept = std::env::var("KEEP_DATABASE").map(|name| Path::new(FIXTURES).join(name + ".db"));
    let database = kept.unwrap_or(folder.path().join("new.db"));

    write_fixture(&database).await;

    assert_opens_whole(&database).await;
}
