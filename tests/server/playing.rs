use crate::support::*;
use serde_json::json;

#[tokio::test]
async fn a_guess_reaches_both_players_as_one_small_step() {
    let server = TestServer::start().await;
    let Duel { mut first, mut second, .. } = Duel::start(&server, "clash").await;
    server.wait(2).await;

    let answer = first.guess(1, "0284").await;

    let turn =
        json!({"number": 2, "seat": second.seat, "deadline": START + 32_000, "missed": [0, 0], "last_reply": false});
    let row = json!({"seat": first.seat, "guess": "0284", "feedback": {"places": 0b0110}});
    let change = json!({"step": {"row": row, "phase": {"playing": turn}}});
    assert_eq!(answer, json!({"room": {"seq": 5, "now": START + 2_000, "change": change, "ack": 101}}));
    assert_eq!(
        second.socket.next("room").await,
        json!({"seq": 5, "now": START + 2_000, "change": change, "ack": null})
    );
}

#[tokio::test]
async fn a_win_shows_both_secrets_and_is_recorded() {
    let server = TestServer::start().await;
    let Duel { mut first, mut second, .. } = Duel::with_secrets(&server, "duel", ["0123", "4567"]).await;

    first.guess(1, if first.seat == 0 { "4567" } else { "0123" }).await;

    let view = second.socket.view().await;
    assert_eq!(view["phase"], json!({"over": {"outcome": {"cracked": first.seat}, "rematch": [false, false]}}));
    assert_eq!(view["secrets"], json!(["0123", "4567"]));
    assert_eq!(server.number("SELECT count(*) FROM results WHERE counts = 1").await, 2);
}

#[tokio::test]
async fn a_refused_move_says_why_and_changes_nothing() {
    let server = TestServer::start().await;
    let Duel { code, mut first, mut second } = Duel::start(&server, "duel").await;
    let (mut onlooker, _) = Browser::new(&server).await.enter(&code).await;

    for (guess, why) in [
        ("1123", json!({"repeated": 1})),
        ("123", json!({"wrong_length": 4})),
        ("12345678", json!({"wrong_length": 4})),
        ("12a4", json!({"not_a_symbol": {"found": "a", "lowest": 0, "highest": 9}})),
    ] {
        assert_eq!(first.guess(1, guess).await["refused"]["refusal"], json!({"illegal": {"code": why}}));
    }
    assert_eq!(second.guess(1, "1234").await["refused"]["refusal"], json!({"illegal": "not_your_turn"}));
    assert_eq!(second.socket.refusal(7, first.play(1, json!({"guess": "1234"}))).await, "not_your_seat");
    assert_eq!(onlooker.refusal(8, first.play(1, json!("resign"))).await, "not_your_seat");

    assert_eq!(first.guess(1, "1234").await["room"]["seq"], 5);
}

#[tokio::test]
async fn a_request_sent_twice_makes_one_guess() {
    let server = TestServer::start().await;
    let Duel { code, mut first, .. } = Duel::start(&server, "duel").await;

    first.guess(1, "1234").await;

    assert_eq!(first.guess(1, "1234").await, json!({"done": 101}));
    let from_another_tab = first.play(1, json!({"guess": "1234"}));
    assert_eq!(first.socket.refusal(9, from_another_tab).await, json!({"illegal": "turn_over"}));
    assert_eq!(first.reconnect(&code).await["rows"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn both_asking_for_a_rematch_at_once_starts_one_game() {
    let server = TestServer::start().await;
    let Duel { code, mut first, mut second } = Duel::start(&server, "duel").await;
    first.guess(1, "5281").await;

    tokio::join!(first.act(3, json!("rematch")), second.act(4, json!("rematch")));

    assert_eq!(first.act(5, json!("rematch")).await, json!({"done": 5}));
    let view = first.reconnect(&code).await;
    assert_eq!((&view["game"], &view["rows"], &view["secrets"]), (&json!(2), &json!([]), &json!([null, null])));
    assert_eq!(view["score"]["wins"][first.seat as usize], 1);
}
