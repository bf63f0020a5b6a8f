use crate::support::*;
use serde_json::json;

#[tokio::test]
async fn fetching_an_invite_takes_no_seat_and_stores_nothing() {
    let server = TestServer::start().await;
    let code = Browser::new(&server).await.create_room("Ada", "duel").await;

    let preview = Browser::new(&server).await.page(&format!("/r/{code}")).await;

    assert!(preview.contains(r#"content="Ada challenges you to Duel · Code Clash""#), "{preview}");
    assert_eq!(server.number("SELECT count(*) FROM seats").await, 1);
    assert_eq!(server.number("SELECT count(*) FROM players").await, 1);
}

#[tokio::test]
async fn of_two_racing_for_the_last_seat_one_plays_and_one_is_offered_to_watch() {
    let server = TestServer::start().await;
    let (bob, eve) = (Browser::new(&server).await, Browser::new(&server).await);
    for _ in 0..5 {
        let code = Browser::new(&server).await.create_room("Ada", "duel").await;

        let (for_bob, for_eve) = tokio::join!(bob.join("Bob", &code), eve.join("Eve", &code));

        let pages = [bob.page(&for_bob).await, eve.page(&for_eve).await];
        let showing = |words: &str| pages.iter().filter(|page| page.contains(words)).count();
        assert_eq!((showing("Choose your secret code"), showing("This room is full"), showing("/watch")), (1, 1, 1));
    }
}

#[tokio::test]
async fn a_player_is_away_only_once_their_last_tab_has_closed() {
    let server = TestServer::start().await;
    let Duel { code, mut first, second } = Duel::start(&server, "duel").await;
    let (other_tab, view) = second.browser.enter(&code).await;
    assert_eq!(view["you"], second.seat);

    drop(second.socket);
    first.guess(1, "0123").await;
    server.wait(10).await;
    let topic = json!({"room": [code, {"prefer": 0}]});
    let away_since = format!("/0/people/seats/{}/away_since", second.seat);
    assert_eq!(first.browser.poll(&topic, None).await.pointer(&away_since), Some(&json!(null)));

    drop(other_tab);
    server.while_time_passes(first.socket.sees_away(second.seat)).await;
}

#[tokio::test]
async fn a_seat_moves_to_another_browser_only_when_it_is_empty_and_the_opponent_agrees() {
    let server = TestServer::start().await;
    let Duel { code, mut first, second } = Duel::start(&server, "duel").await;
    let (mut newcomer, _) = Browser::new(&server).await.enter(&code).await;
    let claim = json!({"claim": second.seat});
    assert_eq!(newcomer.refusal(20, claim.clone()).await, "seat_in_use");
    drop(second.socket);
    server.while_time_passes(newcomer.sees_away(second.seat)).await;

    newcomer.ask(21, claim).await;
    let id = first.socket.until(|push| push.pointer("/people/claim/id")).await;
    let admit = json!({"answer": {"claim": id, "admit": true}});
    assert_eq!(newcomer.refusal(22, admit.clone()).await, "not_your_seat");
    first.socket.ask(23, admit).await;

    let view = newcomer.view().await;
    assert_eq!((&view["you"], &view["secrets"]), (&json!(second.seat), &json!([null, null])));
    assert_eq!(second.browser.enter(&code).await.1["you"], json!(null));
    first.guess(1, "5281").await;
    assert_eq!(server.number("SELECT max(counts) FROM results").await, 0);
}

#[tokio::test]
async fn only_someone_seated_may_join_as_another_player() {
    let server = TestServer::start().await;
    let (ada, eve) = (Browser::new(&server).await, Browser::new(&server).await);
    let code = ada.create_room("Ada", "duel").await;

    assert_eq!(refusal_in(&eve.submit("join_as_another", &[("code", &code)]).await), "not_your_seat");
    assert_eq!(ada.submit("join_as_another", &[("code", &code)]).await, format!("/r/{code}?seat=1"));
}

#[tokio::test]
async fn an_unknown_or_closed_room_says_so() {
    let server = TestServer::start().await;
    let (ada, bob) = (Browser::new(&server).await, Browser::new(&server).await);
    let code = ada.create_room("Ada", "duel").await;
    ada.enter(&code).await.0.ask(1, json!({"play": [0, {"game": 1, "turn": 0, "action": "resign"}]})).await;

    assert_eq!(refusal_in(&bob.join("Bob", &code).await), json!({"illegal": "closed"}));
    assert_eq!(refusal_in(&bob.join("Bob", "BBBBBB").await), "no_such_room");
    assert_eq!(bob.get("/r/BBBBBB").await.status(), 404);
    let mut socket = bob.follow(json!({"room": ["BBBBBB", "watch"]})).await;
    assert_eq!(socket.read().await, Some(json!({"refused": {"id": null, "refusal": "no_such_room"}})));
}
