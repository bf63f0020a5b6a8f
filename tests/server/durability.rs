use crate::support::*;
use codeclash::{
    game::{Event, Timestamp},
    protocol::RoomCode,
    store::{Cursor, Entry, Holder, PlayerId, Write},
};
use serde_json::json;

#[tokio::test]
async fn a_restart_after_the_deadline_keeps_every_guess_and_costs_no_turn() {
    let mut server = TestServer::start().await;
    let Duel { code, mut first, mut second } = Duel::start(&server, "clash").await;
    first.guess(1, "0123").await;
    second.guess(2, "5555").await;

    server.restart_after(600).await;

    let view = first.reconnect(&code).await;
    assert_eq!((&view["rows"][0]["guess"], &view["rows"][1]["guess"]), (&json!("0123"), &json!("5555")));
    let turn =
        json!({"number": 3, "seat": first.seat, "deadline": START + 630_000, "missed": [0, 0], "last_reply": false});
    assert_eq!(view["phase"]["playing"], turn);
    assert_eq!(first.guess(1, "0123").await, json!({"done": 101}), "the request's id is stored too");
}

#[tokio::test]
async fn a_guess_that_cannot_be_stored_is_shown_to_nobody_and_can_be_sent_again() {
    let server = TestServer::start().await;
    let Duel { code, mut first, mut second } = Duel::start(&server, "clash").await;
    server.fill_disk().await;

    first.socket.request(101, first.play(1, json!({"guess": "9876"}))).await;
    first.socket.closed().await;
    second.socket.closed().await;
    server.wait(45).await;
    server.free_disk().await;

    assert!(first.socket.heard.concat().contains(r#"{"refused":{"id":null,"refusal":"unavailable"}}"#));
    assert!(![first.socket.heard.concat(), second.socket.heard.concat()].concat().contains("9876"));
    assert_eq!(first.reconnect(&code).await["phase"]["playing"]["number"], 1, "the outage cost no turn");
    assert_eq!(first.guess(1, "9876").await["room"]["change"]["step"]["row"]["guess"], "9876");
}

#[tokio::test]
async fn a_room_is_found_again_on_either_side_of_a_checkpoint() {
    let mut server = TestServer::on_sqlite(&[]).await;
    let mut before = Duel::start(&server, "duel").await;
    let mut across = Duel::start(&server, "duel").await;
    before.first.guess(1, "0123").await;
    across.first.guess(1, "4567").await;

    let elsewhere = RoomCode::try_from("BBBBBB".to_owned()).unwrap();
    let filler = || Entry::new(elsewhere, Cursor::default(), Timestamp(0), None, &[Event::Missed]);
    for _ in 0..50 {
        let appends = (0..4_000).map(|_| server.inner().store.append(filler(), Vec::new()));
        futures::future::try_join_all(appends).await.unwrap();
    }
    across.second.reconnect(&across.code).await;
    across.second.guess(2, "8901").await;
    assert!(server.number("SELECT log_id FROM checkpoint").await >= 200_000);
    server.restart_after(1).await;

    assert_eq!(before.first.reconnect(&before.code).await["rows"][0]["guess"], "0123");
    assert_eq!(across.first.reconnect(&across.code).await["rows"][1]["guess"], "8901");
}

#[tokio::test]
async fn the_write_ahead_log_starts_again_while_commits_go_on() {
    const MB: usize = 1_000_000;
    let mut server = TestServer::on_sqlite(&[]).await;
    let (log, mut sizes) = (server.path().with_extension("db-wal"), Vec::new());
    for letter in ('a'..='z').cycle().take(400) {
        let holder = Holder { player: PlayerId([0; 16]), name: letter.to_string().repeat(MB / 2) };
        server.inner().store.write(vec![Write::Player(holder, Timestamp(0))]).await.unwrap();
        sizes.push(log.metadata().unwrap().len() as usize / MB);
    }
    assert!((64..150).contains(&sizes[399]), "200 MB were written, and the log grew as {sizes:?}");
    server.restart_after(1).await;
    assert_eq!(server.number("SELECT unicode(name) FROM players").await, i64::from(b'j'));
}

#[tokio::test]
async fn a_rematch_reloads_with_its_score_and_nothing_else() {
    let mut server = TestServer::start().await;
    let Duel { code, mut first, mut second } = Duel::start(&server, "duel").await;
    first.guess(1, "5281").await;
    first.act(3, json!("rematch")).await;
    let before = second.act(4, json!("rematch")).await["room"]["change"]["whole"].take();

    server.restart_after(1).await;

    assert_eq!(before["game"], 2);
    assert_eq!(second.reconnect(&code).await, before);
}
