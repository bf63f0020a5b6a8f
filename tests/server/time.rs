use crate::support::*;
use serde_json::json;

#[tokio::test]
async fn a_turn_runs_out_by_itself_and_a_late_guess_lands_nowhere() {
    let server = TestServer::start().await;
    let Duel { mut first, mut second, .. } = Duel::start(&server, "clash").await;

    server.wait(30).await;

    let step = &second.socket.next("room").await["change"]["step"];
    assert_eq!((&step["row"], &step["phase"]["playing"]["seat"]), (&json!(null), &json!(second.seat)));
    assert_eq!(first.guess(1, "5281").await["refused"]["refusal"], json!({"illegal": "turn_over"}));
}

#[tokio::test]
async fn a_machine_that_slept_through_a_turn_starts_it_afresh() {
    let server = TestServer::start().await;
    let Duel { mut first, .. } = Duel::start(&server, "clash").await;

    server.jump(100);

    let turn = &first.socket.next("room").await["change"]["step"]["phase"]["playing"];
    assert_eq!((&turn["number"], &turn["deadline"]), (&json!(1), &json!(START + 130_000)));
}

#[tokio::test]
async fn the_sweep_closes_a_room_that_nobody_has_loaded_and_keeps_its_games() {
    let mut server = TestServer::start().await;
    let Duel { code, first, .. } = Duel::start(&server, "duel").await;

    server.restart_after(24 * 60 * 60).await;
    server.inner().sweep().await;

    let closed = first.browser.get(&format!("/r/{code}")).await;
    assert_eq!(closed.status(), 410);
    assert!(closed.text().await.unwrap().contains("This room has closed"));
    assert_eq!(server.number("SELECT count(*) FROM games").await, 1);
    assert!(!first.browser.page("/").await.contains("Back to your game"));
}

#[tokio::test]
async fn the_sweep_alone_finishes_a_game_that_both_players_left() {
    let mut server = TestServer::start().await;
    Duel::start(&server, "clash").await;
    server.restart_after(60).await;

    server.inner().sweep().await;
    server.while_time_passes(async { while server.number("SELECT count(*) FROM games").await == 0 {} }).await;

    assert_eq!(server.number("SELECT count(*) FROM log WHERE events LIKE '%abandoned%'").await, 1);
}

#[tokio::test]
async fn a_quiet_socket_gets_a_beat_and_is_dropped_if_it_never_answers() {
    let server = TestServer::start().await;
    let mut socket = Browser::new(&server).await.follow(json!("menu")).await;
    socket.fall_silent();
    socket.next("lobby").await;

    assert_eq!(socket.read().await, Some(json!("beat")));
    assert_eq!(socket.read().await, None);
}
