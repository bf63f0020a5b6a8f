use crate::support::*;
use codeclash::{server::Caller, store::PlayerId};
use serde_json::{Value, json};

#[tokio::test]
async fn a_guess_reaches_the_master_with_its_pegs_and_other_breakers_as_marks() {
    let server = TestServer::start().await;
    let mut party = Party::gather(&server, 2).await;
    party.control(json!({"start": "3632"})).await;

    let reply = party.act(1, json!({"guess": "g p-B o"})).await;

    assert_eq!(reply["room"]["change"]["patch"]["rows"], json!([[1, 0, [1, 2, "3526"]]]));
    party.sockets[0].sees("/room/change/patch/rows", json!([[1, 0, [1, 2, "3526"]]])).await;
    party.sockets[2].sees("/room/change/patch/rows", json!([[1, 0, [1, 2, null]]])).await;
}

#[tokio::test]
async fn bad_input_is_refused_by_name_and_stores_nothing() {
    let server = TestServer::start().await;
    let mut party = Party::gather(&server, 2).await;
    let rows = async || server.number("SELECT count(*) FROM log").await;
    let before = rows().await;

    assert_eq!(party.refusal(0, json!({"control": {"configure": sized(7, 6)}})).await, "no_such_size");
    assert_eq!(party.refusal(1, json!({"guess": "1234"})).await, "round_not_started");
    assert_eq!(party.refusal(1, json!({"control": {"start": "1234"}})).await, "not_in_control");
    let as_master = json!({"party": [0, {"round": 1, "action": {"control": "close"}}]});
    assert_eq!(party.sockets[1].refusal(90, as_master).await, "not_your_seat");
    let from_a_duel = json!({"play": [1, {"game": 1, "turn": 0, "action": "resign"}]});
    assert_eq!(party.sockets[1].refusal(91, from_a_duel).await["illegal"], "wrong_format");
    assert_eq!(rows().await, before);

    party.control(json!({"start": "1234"})).await;
    party.act(1, json!({"guess": "1234"})).await;
    assert_eq!(party.refusal(1, json!({"guess": "1234"})).await, "already_solved");
    assert!(party.refusal(2, json!({"guess": "123"})).await["code"].is_object());
    assert_eq!(rows().await, before + 2);
}

#[tokio::test]
async fn a_locked_room_and_a_removal_each_say_so_at_the_door() {
    let server = TestServer::start().await;
    let mut party = Party::gather(&server, 1).await;
    let code = party.code.clone();
    party.control(json!({"remove": 1})).await;
    party.control(json!({"lock": true})).await;

    assert_eq!(refusal_in(&Browser::new(&server).await.join("Eve", &code).await)["illegal"], "locked");
    party.control(json!({"lock": false})).await;
    assert_eq!(refusal_in(&party.browsers[1].join("Again", &code).await)["illegal"], "removed");
    assert_eq!(
        refusal_in(&party.browsers[1].submit("join_as_another", &[("code", &code)]).await)["illegal"],
        "removed"
    );
    assert!(!party.browsers[0].page(&format!("/r/{code}")).await.contains("Breaker 1"));
}

#[tokio::test]
async fn a_hundred_breakers_from_one_address_fill_the_room_and_all_see_every_guess() {
    let server = TestServer::start().await;
    let mut party = Party::gather(&server, 100).await;
    assert_eq!(refusal_in(&Browser::new(&server).await.join("Eve", &party.code).await)["illegal"], "party_full");
    party.control(json!({"start": "3632"})).await;
    for socket in &mut party.sockets[1..] {
        socket.view().await;
    }

    for (seat, socket) in party.sockets.iter_mut().enumerate().skip(1) {
        socket.request(1_000 + seat as i64, json!({"party": [seat, {"round": 1, "action": {"guess": "1122"}}]})).await;
    }

    for socket in &mut party.sockets {
        let mut seats = Vec::new();
        while seats.len() < 100 {
            let rows = socket.until(|push| push.pointer("/room/change/patch/rows")).await;
            seats.extend(rows.as_array().unwrap().iter().map(|row| row[0].as_u64().unwrap()));
        }
        seats.sort_unstable();
        assert_eq!(seats, Vec::from_iter(1..=100));
    }
}

#[tokio::test]
async fn a_masters_next_party_starts_at_the_size_they_last_chose() {
    let server = TestServer::start().await;
    let mut party = Party::gather(&server, 0).await;
    party.control(json!({"configure": sized(6, 5)})).await;

    let settings =
        async |browser: &Browser| browser.enter(&browser.host_party().await).await.1["head"]["settings"].take();

    assert_eq!(settings(&party.browsers[0]).await, sized(6, 5));
    assert_eq!(settings(&Browser::new(&server).await).await, sized(4, 6));
}

#[tokio::test]
async fn a_round_outlives_the_server_and_a_repeated_guess_counts_once() {
    let mut server = TestServer::start().await;
    let mut party = Party::gather(&server, 2).await;
    let mut settings = sized(4, 6);
    settings["countdown"] = json!(30);
    party.control(json!({"configure": settings})).await;
    party.control(json!({"start": "3632"})).await;
    party.act(2, json!({"guess": "3632"})).await;
    let guess = json!({"party": [1, {"round": 1, "action": {"guess": "1122"}}]});
    party.sockets[1].ask(50, guess.clone()).await;

    server.restart_after(100).await;

    let views = party.reconnect().await;
    assert_eq!(views[1]["rows"], json!([[], [[1, 0, "1122"]], [[4, 0, null]]]));
    assert_eq!(views[1]["head"]["phase"]["racing"], json!({"started": START, "deadline": START + 130_000}));
    assert_eq!(party.sockets[1].ask(50, guess).await, json!({"done": 50}));
    let ending = party.sockets[1].sees("/room/change/party/head/phase", json!({"over": "time_up"}));
    server.while_time_passes(ending).await;
}

#[tokio::test]
async fn the_controls_can_be_taken_two_minutes_after_the_master_went_and_return_with_them() {
    let server = TestServer::start().await;
    let mut party = Party::gather(&server, 2).await;
    party.control(json!({"start": "3632"})).await;
    server.wait(200).await;
    party.reconnect().await;
    assert_eq!(party.refusal(1, json!("take_controls")).await, "controls_attended");

    party.sockets[0] = party.browsers[0].follow(json!({"room": [party.code, "watch"]})).await;
    server.while_time_passes(party.sockets[1].sees_away(0)).await;
    assert_eq!(party.refusal(1, json!("take_controls")).await, "controls_attended");
    server.jump(120);
    party.sockets[1] = party.browsers[1].enter(&party.code).await.0;
    let head = party.act(1, json!("take_controls")).await["room"]["change"]["patch"]["head"].take();
    assert_eq!((&head["deputy"], &head["secret"]), (&json!(1), &Value::Null));

    let (_socket, view) = party.browsers[0].enter(&party.code).await;
    assert_eq!((&view["head"]["deputy"], &view["head"]["secret"]), (&Value::Null, &json!("3632")));
}

#[tokio::test]
async fn a_poll_that_is_behind_gets_only_what_it_missed() {
    let server = TestServer::start().await;
    let mut party = Party::gather(&server, 2).await;
    party.control(json!({"start": "3632"})).await;
    party.act(1, json!({"guess": "1111"})).await;
    let topic = json!({"room": [party.code, {"prefer": 0}]});
    let first = party.browsers[2].poll(&topic, None).await;
    party.act(1, json!({"guess": "1122"})).await;
    party.act(1, json!({"guess": "3526"})).await;

    let seen = json!({"seq": first[1]["room"]["seq"], "people": first[0]["people"]["version"], "talk": 0});
    let polled = party.browsers[2].poll(&topic, Some(seen)).await;

    assert_eq!(polled[0]["room"]["change"]["patch"]["rows"], json!([[1, 1, [1, 0, null]], [1, 2, [1, 2, null]]]));
}

#[tokio::test]
async fn a_classroom_sends_nobody_a_typed_name() {
    let server = TestServer::start().await;
    let mut party = Party::gather(&server, 2).await;
    party.control(json!({"configure": classroom()})).await;

    let renamed = party.sockets[1].next("people").await["seats"].take();
    let page = party.browsers[0].page(&format!("/r/{}/watch", party.code)).await;

    assert_eq!(renamed.as_array().unwrap().len(), 3);
    assert!(page.contains(renamed[2]["name"].as_str().unwrap()));
    assert!(!format!("{renamed} {page}").contains("Breaker 2"));
}

#[tokio::test]
async fn the_controls_are_not_handed_to_someone_who_is_away() {
    let server = TestServer::start().await;
    let mut party = Party::gather(&server, 1).await;
    party.sockets.pop();
    server.while_time_passes(party.sockets[0].sees_away(1)).await;

    assert_eq!(party.control(json!({"hand_over": 1})).await["refused"]["refusal"], "seat_away");
}

#[tokio::test]
async fn of_two_racing_for_a_partys_last_seat_one_plays_and_one_is_offered_to_watch() {
    let server = TestServer::start().await;
    let code = Browser::new(&server).await.host_party().await;
    for number in 1..100 {
        let caller = Caller { player: PlayerId([number; 16]), network: [192, 0, 2, 1].into() };
        server.inner().join_room(caller, code.clone().try_into().unwrap(), "").await.unwrap();
    }
    let (bob, eve) = (Browser::new(&server).await, Browser::new(&server).await);

    let (for_bob, for_eve) = tokio::join!(bob.join("Bob", &code), eve.join("Eve", &code));

    let pages = [bob.page(&for_bob).await, eve.page(&for_eve).await];
    let showing = |words: &str| pages.iter().filter(|page| page.contains(words)).count();
    assert_eq!((showing("Waiting for the start"), showing("This party is full"), showing("/watch")), (1, 1, 1));
}
