//! What an operator relies on: health, metrics, limits, backups and stopping.

use crate::support::*;
use reqwest::Method;
use serde_json::json;
use std::time::Duration;
use tempfile::TempDir;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};

const DAY: i64 = 24 * 60 * 60;

/// A finished game, a game in progress, a challenge and an attempt at it.
async fn fill(server: &TestServer) -> (Browser, Duel) {
    let [ada, bob] = [Browser::new(server).await, Browser::new(server).await];
    Duel::won(server, (&ada, "Ada"), (&bob, "Bob"), 2).await;
    let challenge = bob.challenge("duel 5281 0").await;
    ada.begin("Ada", &challenge).await;
    let mut running = Duel::between((&ada, "Ada"), (&bob, "Bob"), "duel", ["7391"; 2]).await;
    running.first.guess(1, "0123").await;
    (ada, running)
}

async fn assert_holds_the_same(copy: &TestServer, original: &Browser, mut running: Duel) {
    let mut moved = original.clone();
    (moved.address, running.second.browser.address) = (copy.address, copy.address);
    assert_eq!(moved.export().await, original.export().await);
    running.second.reconnect(&running.code).await;
    running.second.guess(2, "7391").await;
    assert_eq!(moved.export().await["games"].as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn a_backup_taken_while_games_go_on_restores_them_all() {
    let (server, folder) = (TestServer::start().await, TempDir::new().unwrap());
    let (ada, running) = fill(&server).await;
    let file = folder.path().join("backup.db");
    let backup = || run(&["backup", file.to_str().unwrap(), "--database-url", &server.url]);

    assert!(backup().0);

    assert!(backup().1.contains("exists already"));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_holds_the_same(&TestServer::at(format!("sqlite://{}", file.display())).await, &ada, running).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_sqlite_database_is_copied_whole_into_an_empty_postgresql_one() {
    let (server, target, folder) =
        (TestServer::on_sqlite(&[]).await, new_postgres_database().await.unwrap(), TempDir::new().unwrap());
    let (ada, running) = fill(&server).await;
    let stopped = folder.path().join("stopped.db").display().to_string();
    run(&["backup", &stopped, "--database-url", &server.url]);
    let copy = |source: &str| run(&["copy", &target, "--database-url", source]);

    assert!(copy(&server.url).1.contains("another server is using"));
    assert!(copy(&stopped).0);

    assert!(copy(&stopped).1.contains("Copy into an empty one"));
    assert_holds_the_same(&TestServer::at(target.clone()).await, &ada, running).await;
}

#[tokio::test]
async fn a_database_from_a_newer_version_is_refused_untouched() {
    let (server, folder) = (TestServer::start().await, TempDir::new().unwrap());
    let file = folder.path().join("newer.db").display().to_string();
    let newer = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                 SELECT 9999, 'newer', success, checksum, 0 FROM _sqlx_migrations LIMIT 1";
    server.execute(newer).await;
    let is_file = run(&["backup", &file, "--database-url", &server.url]).0;
    let before = std::fs::read(&file).ok();

    let (started, said) = run(&["--port=0", "--database-url", if is_file { &file } else { &server.url }]);

    assert!(!started && said.contains("written by a newer Code Clash"), "{said}");
    assert_eq!(std::fs::read(&file).ok(), before);
}

#[test]
fn an_unreachable_postgresql_stops_the_server_without_quoting_its_password() {
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();

    let (started, said) =
        run(&["--port=0", "--database-url", &format!("postgres://ada:hunter2@127.0.0.1:{port}/games?passwd=hunter2")]);

    assert!(!started && said.contains("Check that it is running") && !said.contains("hunter2"), "{said}");
}

#[test]
fn a_mistyped_postgresql_address_is_neither_quoted_nor_taken_for_a_file() {
    for url in ["host=db user=ada password=hunter2", "postgres:/ada:hunter2@db/games", "ada:hunter2@db/games"] {
        let (started, said) = run(&["--port=0", "--database-url", url]);

        assert!(!started && said.contains("postgres://user@host/name") && !said.contains("hunter2"), "{said}");
    }
}

#[tokio::test]
async fn health_follows_the_database_and_comes_back_by_itself() {
    let server = TestServer::start().await;
    let ada = Browser::new(&server).await;
    let health = async || ada.get("/healthz").await.status().as_u16();
    assert_eq!(health().await, 200);

    server.fill_disk().await;
    assert_eq!(refusal_in(&ada.submit("create_room", &[]).await), "unavailable");
    assert_eq!(health().await, 503);

    server.free_disk().await;
    server.until(async || health().await == 200).await;
}

#[tokio::test]
async fn metrics_count_games_and_refusals_and_name_nobody() {
    let server = TestServer::start().await;
    let Duel { code, mut first, mut second } = Duel::start(&server, "duel").await;
    second.guess(1, "0123").await;
    first.guess(1, "5281").await;

    let report = server.inner().report();

    for line in [
        "codeclash_players 2",
        "codeclash_rooms 1",
        r#"codeclash_games_started_total{kind="duel"} 1"#,
        r#"codeclash_games_finished_total{kind="duel",outcome="cracked"} 1"#,
        r#"codeclash_refusals_total{reason="not_your_turn"} 1"#,
        "codeclash_command_seconds_count 4",
        "codeclash_commit_seconds_count 5",
        "codeclash_queue_wait_seconds_count 0",
    ] {
        assert!(report.lines().any(|reported| reported == line), "{line} in {report}");
    }
    assert!(!report.contains(&code) && !report.contains("Ada"));
    assert_eq!(first.browser.get("/metrics").await.status(), 404);
}

#[tokio::test]
async fn a_full_server_says_so_to_newcomers_and_lets_players_back_in() {
    let server = TestServer::with(&["--max-connections=40"]).await;
    let Duel { code, mut first, second: _second } = Duel::start(&server, "duel").await;
    let eve = Browser::new(&server).await;
    let mut idle = Vec::new();
    let mut hold = async |open: usize| {
        server.until(async || server.inner().capacity.open() == 2 + idle.len()).await;
        while 2 + idle.len() < open {
            idle.push(TcpStream::connect(server.address).await.unwrap());
        }
        server.until(async || server.inner().capacity.open() == open).await;
    };

    hold(36).await;
    assert_eq!(refusal_in(&eve.submit("create_room", &[]).await), "server_full");
    let watching = eve.get(&format!("/r/{code}/watch")).await;
    // The header is how the service worker tells a full server from one that is down.
    assert!(watching.status() == 503 && watching.headers().contains_key("retry-after"));
    drop(watching);
    assert_eq!(eve.follow(json!("menu")).await.next("refused").await["refusal"], "server_full");
    first.reconnect(&code).await;

    hold(40).await;
    assert!(eve.page("/").await.starts_with("This server is full."));
    let mut slow = TcpStream::connect(server.address).await.unwrap();
    assert!(timeout(Duration::from_millis(100), slow.read_u8()).await.is_err(), "no answer comes before the request");
    assert_eq!(first.guess(1, "0123").await["room"]["change"]["step"]["row"]["guess"], "0123");
}

#[tokio::test]
async fn with_no_room_for_another_room_one_can_still_be_joined() {
    let server = TestServer::with(&["--max-rooms=1"]).await;
    let [ada, bob] = [Browser::new(&server).await, Browser::new(&server).await];
    assert_eq!(bob.get("/r/BCDFGH").await.status(), 404, "a wrong code takes no room's place");
    let code = ada.create_room("Ada", "duel").await;

    for action in ["create_room", "host_party", "quick_match"] {
        assert_eq!(refusal_in(&bob.submit(action, &[]).await), "server_full");
    }
    assert_eq!(bob.join("Bob", &code).await, format!("/r/{code}"));
}

#[tokio::test]
async fn a_client_that_says_nothing_or_never_finishes_is_cut_off() {
    let server = TestServer::with(&["--idle-seconds=1"]).await;
    for start in ["", "GET / HTTP/1.1\r\nhost: a", "POST /api/play HTTP/1.1\r\nhost: a\r\ncontent-length: 9\r\n\r\n{"] {
        let mut stream = TcpStream::connect(server.address).await.unwrap();
        stream.write_all(start.as_bytes()).await.unwrap();

        assert!(timeout(Duration::from_secs(20), stream.read_to_end(&mut Vec::new())).await.is_ok(), "{start:?}");
    }
}

#[tokio::test]
async fn behind_a_proxy_each_client_has_its_own_limits_and_only_if_the_header_is_trusted() {
    for (options, is_spared) in [(&["--client-ip-header=X-Forwarded-For", "--behind-https"][..], true), (&[], false)] {
        let server = TestServer::with(options).await;
        let browser = Browser::new(&server).await;
        let from = async |address| {
            browser.request(Method::GET, "/me/export.json").header("x-forwarded-for", address).send().await.unwrap()
        };
        for _ in 0..30 {
            from("192.0.2.1").await;
        }

        let refused = from("192.0.2.2, 192.0.2.1").await;

        assert_eq!(refused.status(), 429);
        assert_eq!(refused.headers()["set-cookie"].to_str().unwrap().contains("Secure"), is_spared);
        assert_eq!(from("192.0.2.2").await.status() == 200, is_spared);
    }
}

#[tokio::test]
async fn a_server_among_friends_has_no_quick_match() {
    let server = TestServer::with(&["--no-quick-match"]).await;
    let ada = Browser::new(&server).await;

    assert!(!ada.words("/").await.contains("Quick match"));
    assert_eq!(refusal_in(&ada.submit("quick_match", &[]).await), "no_quick_match");
    assert!(ada.submit("enter", &[]).await.starts_with("/r/"));
}

#[tokio::test]
async fn old_games_are_deleted_only_if_asked_and_totals_and_open_attempts_stay() {
    for (options, kept) in [(&["--keep-days=30"][..], 1), (&[], 3)] {
        let server = TestServer::with(options).await;
        let (ada, running) = fill(&server).await;
        let (replay, bob) = (ada.latest_replay().await, Browser::new(&server).await);
        drop(running);
        server.jump(2 * DAY);
        server.until(async || server.number("SELECT count(*) FROM rooms WHERE ended_row IS NOT NULL").await == 2).await;
        server.jump(31 * DAY);
        Duel::won(&server, (&ada, "Ada"), (&bob, "Bob"), 1).await;

        server.inner().delete_old_history().await;

        let export = ada.export().await;
        assert_eq!(
            (export["games"].as_array().unwrap().len(), export["in_progress"].as_array().unwrap().len()),
            (kept, 1)
        );
        assert_eq!(ada.get(&replay).await.status() == 404, kept == 1);
        assert_eq!(server.number("SELECT count(DISTINCT room) FROM log").await, kept as i64 + 1);
        assert!(ada.words("/me").await.contains("Duel Wins 2 Losses 0 Streak 2"));

        let (mut phone, moving) = (Browser::new(&server).await, ada.submit("begin_move", &[]).await);
        phone.submit_for_cookie("finish_move", &[("code", moving.rsplit('/').next().unwrap())]).await;
        assert!(phone.words("/me").await.contains("Duel Wins 2 Losses 0 Streak 2"));
    }
}

#[tokio::test]
async fn stopping_acknowledges_what_it_stored_and_hangs_up_on_everyone() {
    let server = TestServer::start().await;
    let Duel { mut first, mut second, .. } = Duel::start(&server, "duel").await;
    let mut menu = first.browser.follow(json!("menu")).await;
    menu.next("lobby").await;
    first.socket.request(101, first.play(1, json!({"guess": "0123"}))).await;
    second.socket.next("room").await;

    server.inner().shut_down().await;

    for socket in [&mut first.socket, &mut second.socket, &mut menu] {
        socket.closed().await;
    }
    assert!(first.socket.heard.concat().contains(r#""ack":101"#));
    assert_eq!(server.inner().capacity.open(), 0);
}
