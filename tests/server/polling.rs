use crate::support::*;
use serde_json::json;

#[tokio::test]
async fn posts_and_polls_carry_a_guess_without_any_socket() {
    let server = TestServer::start().await;
    let Duel { code, first, second } = Duel::start(&server, "duel").await;
    let topic = json!({"room": [code, {"prefer": 0}]});
    let request = json!({"id": 7, "ask": first.play(1, json!({"guess": "5218"}))});
    let people = second.browser.poll(&topic, None).await[0]["people"]["version"].take();
    drop((first.socket, second.socket));

    let (polled, reply) = tokio::join!(
        second.browser.poll(&topic, Some(json!({"seq": 4, "people": people, "talk": 0}))),
        first.browser.call("play", json!({"room": code, "request": request, "seen": 4}))
    );

    let row = json!({"seat": first.seat, "guess": "5218", "feedback": {"counts": {"exact": 2, "misplaced": 2}}});
    assert_eq!((&reply[0]["room"]["ack"], &reply[0]["room"]["change"]["step"]["row"]), (&json!(7), &row));
    // A step if the poll got there first, and else the whole view.
    let change = &polled.as_array().unwrap().last().unwrap()["room"]["change"];
    assert!(change["step"]["row"] == row || change["whole"]["rows"] == json!([row]), "{polled}");
}

#[tokio::test]
async fn a_poll_that_is_behind_gets_the_whole_view_at_once() {
    let server = TestServer::start().await;
    let Duel { code, mut first, mut second } = Duel::start(&server, "duel").await;
    first.guess(1, "0123").await;
    second.guess(2, "4567").await;

    let polled = second
        .browser
        .poll(&json!({"room": [code, {"prefer": 0}]}), Some(json!({"seq": 4, "people": 0, "talk": 0})))
        .await;

    assert_eq!(polled[1]["room"]["seq"], 6);
    assert_eq!(polled[1]["room"]["change"]["whole"]["rows"][1]["guess"], "4567");
}
