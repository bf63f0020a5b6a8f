use crate::support::*;
use serde_json::{Value, json};
use std::collections::HashMap;

async fn queue(server: &TestServer, game: &str) -> (Browser, Socket) {
    let browser = Browser::new(server).await;
    assert_eq!(browser.submit("quick_match", &[("name", "Sam"), ("game", game)]).await, "/lobby");
    let socket = browser.follow(json!("queue")).await;
    (browser, socket)
}

async fn matched(socket: &mut Socket) -> Value {
    socket.until(|push| push.pointer("/lobby/ticket/matched").filter(|code| code.is_string())).await
}

#[tokio::test]
async fn strangers_are_paired_by_game_with_a_clock_and_names_that_differ() {
    let server = TestServer::start().await;
    let (ada, mut for_ada) = queue(&server, "duel").await;
    let (_, mut for_eve) = queue(&server, "clash").await;
    for_eve.sees("/lobby/wanted", json!(["duel"])).await;

    let (_, mut for_bob) = queue(&server, "duel").await;

    let code = matched(&mut for_ada).await;
    assert_eq!(matched(&mut for_bob).await, code);
    let (room, view) = ada.enter(code.as_str().unwrap()).await;
    assert_eq!(view["settings"], json!({"game": "duel", "clock": 60, "last_reply": false, "strangers": true}));
    assert!(room.heard[0].contains(r#""Sam (2)""#));
    for_eve.sees("/lobby/wanted", json!([])).await;
    assert_eq!(server.number("SELECT count(*) FROM queue WHERE room IS NULL").await, 1);
}

#[tokio::test]
async fn a_crowd_is_paired_off_with_nobody_in_two_rooms() {
    let server = TestServer::start().await;
    let mut crowd = futures::future::join_all((0..20).map(|_| queue(&server, "clash"))).await;

    let mut players_by_room = HashMap::<String, u8>::new();
    for (_, socket) in &mut crowd {
        *players_by_room.entry(matched(socket).await.to_string()).or_default() += 1;
    }

    assert_eq!(players_by_room.into_values().collect::<Vec<_>>(), [2; 10]);
    assert_eq!(server.number("SELECT count(*) FROM rooms").await, 10);
}

#[tokio::test]
async fn two_tabs_of_one_player_are_not_a_pair() {
    let server = TestServer::start().await;
    let (ada, _first_tab) = queue(&server, "duel").await;
    ada.submit("quick_match", &[("game", "duel")]).await;
    let mut second_tab = ada.follow(json!("queue")).await;

    let (bob, mut for_bob) = queue(&server, "duel").await;

    let code = matched(&mut second_tab).await;
    assert_eq!(matched(&mut for_bob).await, code);
    let code = code.as_str().unwrap();
    assert_ne!(ada.enter(code).await.1["you"], bob.enter(code).await.1["you"]);
}

#[tokio::test]
async fn someone_who_closed_the_tab_is_not_matched_and_their_ticket_lapses() {
    let server = TestServer::start().await;
    let mut menu = Browser::new(&server).await.follow(json!("menu")).await;
    let (_, ghost) = queue(&server, "duel").await;
    menu.sees("/lobby", json!({"online": 2, "wanted": ["duel"], "ticket": null})).await;
    drop(ghost);
    server.while_time_passes(menu.sees("/lobby", json!({"online": 1, "wanted": [], "ticket": null}))).await;

    let ((_, mut ada), (_, mut bob)) = (queue(&server, "duel").await, queue(&server, "duel").await);

    assert_eq!(matched(&mut ada).await, matched(&mut bob).await);
    server.wait(31).await;
    server.inner().sweep().await;
    assert_eq!(server.number("SELECT count(*) FROM queue WHERE room IS NULL").await, 0);
}

#[tokio::test]
async fn cancel_racing_a_match_has_one_outcome_for_both() {
    let server = TestServer::start().await;
    for _ in 0..12 {
        let (ada, mut waiting) = queue(&server, "duel").await;
        waiting.next("lobby").await;
        let bob = Browser::new(&server).await;
        bob.submit("quick_match", &[("game", "duel")]).await;

        let (_socket, for_ada) = tokio::join!(bob.follow(json!("queue")), ada.submit("cancel_match", &[]));

        assert_eq!(bob.submit("cancel_match", &[]).await, for_ada, "both get the room, or both the menu");
    }
}

#[tokio::test]
async fn a_place_in_the_queue_survives_a_restart() {
    let mut server = TestServer::start().await;
    let (ada, _) = queue(&server, "duel").await;

    server.restart_after(5).await;

    let ticket = &ada.follow(json!("queue")).await.next("lobby").await["ticket"];
    assert_eq!(*ticket, json!({"game": "duel", "since": START, "matched": null}));
}
