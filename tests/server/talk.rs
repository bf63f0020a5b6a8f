use crate::support::*;
use serde_json::{Value, json};

fn signal(peer: usize, sdp: &str) -> Value {
    json!({"signal": {"peer": peer, "attempt": 1, "sdp": sdp}})
}

async fn seats_in_voice(party: &Party) -> Vec<Value> {
    let pushes = party.browsers[0].poll(&json!({"room": [party.code, "watch"]}), None).await;
    pushes[2]["talk"]["voices"].as_array().unwrap().iter().map(|voice| voice["seat"].clone()).collect()
}

#[tokio::test]
async fn a_reaction_reaches_sockets_and_polls_once_and_is_not_stored() {
    let server = TestServer::start().await;
    let mut party = Party::gather(&server, 1).await;
    let topic = json!({"room": [party.code, "watch"]});
    let first = party.browsers[0].poll(&topic, None).await;
    let rows = server.number("SELECT count(*) FROM log").await;

    for _ in 0..2 {
        party.sockets[1].ask(77, json!({"say": [1, {"react": "🔥"}]})).await;
    }

    party.sockets[0].sees("/talk/reactions", json!([[1, 7]])).await;
    let seen = json!({"seq": first[1]["room"]["seq"], "people": first[0]["people"]["version"], "talk": 0});
    assert_eq!(party.browsers[0].poll(&topic, Some(seen)).await[0]["talk"]["reactions"], json!([[1, 7]]));
    assert_eq!(party.browsers[0].poll(&topic, None).await[2]["talk"]["reactions"], json!([]));
    assert_eq!(server.number("SELECT count(*) FROM log").await, rows);
}

#[tokio::test]
async fn only_a_seated_player_reacts_with_the_set_and_once_a_second_after_a_burst() {
    let server = TestServer::start().await;
    let mut party = Party::gather(&server, 1).await;
    let (mut spectator, _) = Browser::new(&server).await.enter(&party.code).await;
    assert_eq!(spectator.refusal(1, json!({"say": [1, {"react": "🔥"}]})).await, "not_your_seat");
    for text in ["💩", "<b>hi</b>", ""] {
        assert_eq!(party.say(1, json!({"react": text})).await, "no_such_reaction");
    }

    for allowed in [5, 1] {
        for _ in 0..allowed {
            assert_eq!(party.say(1, json!({"react": "👍"})).await, Value::Null);
        }
        assert_eq!(party.say(1, json!({"react": "👍"})).await, "too_many_reactions");
        server.wait(1).await;
    }
}

#[tokio::test]
async fn signals_and_credentials_go_only_to_a_player_in_the_rooms_voice() {
    let server = TestServer::start().await;
    let mut party = Party::gather(&server, 3).await;
    let mut wall = party.browsers[1].follow(json!({"room": [party.code, "watch"]})).await;
    party.join_voice(0).await;
    assert_eq!(party.say(0, signal(1, "too early")).await, "not_in_voice");
    assert_eq!(party.say(3, signal(0, "not joined")).await, "not_in_voice");
    party.join_voice(1).await;
    party.join_voice(2).await;

    party.say(0, signal(1, "for one")).await;

    party.sockets[1].sees("/talk/signals", json!([{"peer": 0, "attempt": 1, "sdp": "for one"}])).await;
    party.say(0, json!({"react": "👍"})).await;
    let [.., third, fourth] = &mut party.sockets[..] else { unreachable!() };
    for (socket, is_in_voice) in [(third, true), (fourth, false), (&mut wall, false)] {
        socket.sees("/talk/reactions", json!([[0, 0]])).await;
        let heard = socket.heard.concat();
        assert!(!heard.contains("for one") && heard.contains("credential") == is_in_voice, "{heard}");
    }
}

#[tokio::test]
async fn voice_takes_six_and_frees_the_place_of_whoever_hangs_up_goes_or_falls_silent() {
    let server = TestServer::start().await;
    let mut party = Party::gather(&server, 6).await;
    for seat in 0..6 {
        party.join_voice(seat).await;
    }
    assert_eq!(party.say(6, json!({"voice": {"tab": 1, "muted": false, "ousts": true}})).await, "voice_full");

    party.say(1, json!({"hang_up": {"tab": 1}})).await;
    party.say(2, json!({"hang_up": {"tab": 99}})).await;
    party.control(json!({"remove": 3})).await;
    party.join_voice(6).await;
    assert_eq!(seats_in_voice(&party).await, [0, 2, 4, 5, 6]);
    assert_eq!(party.say(3, json!({"react": "👍"})).await["illegal"], "removed");

    server.wait(15).await;
    party.say(4, json!({"voice": {"tab": 1, "muted": false, "ousts": true}})).await;
    server.wait(5).await;
    party.sockets[0].until(|push| push.pointer("/talk/voices").filter(|voices| voices[0]["seat"] == 4)).await;
    assert_eq!(seats_in_voice(&party).await, [4]);
}

#[tokio::test]
async fn a_classroom_ends_voice_and_allows_no_more_talk() {
    let server = TestServer::start().await;
    let mut party = Party::gather(&server, 1).await;
    party.join_voice(1).await;

    party.control(json!({"configure": classroom()})).await;

    assert!(seats_in_voice(&party).await.is_empty());
    for say in [json!({"react": "👍"}), json!({"voice": {"tab": 1, "muted": false, "ousts": true}})] {
        assert_eq!(party.say(1, say).await, "quiet_room");
    }
}

#[tokio::test]
async fn no_voice_refuses_calls_and_keeps_reactions() {
    let server = TestServer::with(&["--no-voice"]).await;
    let mut party = Party::gather(&server, 0).await;

    assert_eq!(party.say(0, json!({"voice": {"tab": 1, "muted": false, "ousts": true}})).await, "voice_off");
    assert_eq!(party.say(0, json!({"react": "👍"})).await, Value::Null);
    assert!(!party.browsers[0].page(&format!("/r/{}", party.code)).await.contains("Join voice"));
}

#[tokio::test]
async fn external_servers_take_the_relays_place() {
    let options =
        "--stun-url stun:a.example --turn-url turn:b.example,turns:b.example:443 --turn-username u --turn-password p";
    let server = TestServer::with(&options.split(' ').collect::<Vec<_>>()).await;

    let ice = Party::gather(&server, 0).await.join_voice(0).await;

    let urls = ["stun:a.example", "turn:b.example", "turns:b.example:443"];
    assert_eq!(ice, json!({"relay_only": false, "urls": urls, "username": "u", "credential": "p"}));
}
