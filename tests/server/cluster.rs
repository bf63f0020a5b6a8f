//! Two instances on one PostgreSQL database, with each player on a different one.

use crate::support::*;
use serde_json::{Value, json};

async fn pair() -> [TestServer; 2] {
    let one = TestServer::start().await;
    let other = one.another().await;
    for server in [&one, &other] {
        server.until(async || server.inner().report().contains("codeclash_instances 2")).await;
    }
    [one, other]
}

async fn duel([one, other]: &[TestServer; 2], game: &str) -> Duel {
    Duel::between((&Browser::new(one).await, "Ada"), (&Browser::new(other).await, "Bob"), game, ["5281"; 2]).await
}

async fn say(speaker: &mut Seated, id: i64, say: Value) {
    let seat = speaker.seat;
    speaker.socket.request(id, json!({"say": [seat, say]})).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_guess_crosses_and_its_repeat_on_the_other_instance_changes_nothing() {
    let servers = pair().await;
    let Duel { code, mut first, mut second } = duel(&servers, "duel").await;

    first.guess(1, "0123").await;

    assert_eq!(second.socket.next("room").await["change"]["step"]["row"]["guess"], "0123");
    first.browser.address = second.browser.address;
    first.reconnect(&code).await;
    assert_eq!(first.guess(1, "0123").await, json!({"done": 101}));
    assert_eq!(servers[0].number("SELECT count(*) FROM log WHERE events LIKE '%guessed%'").await, 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn an_instance_that_heard_nothing_catches_up_before_it_refuses_or_writes() {
    let servers = pair().await;
    let Duel { mut first, mut second, .. } = duel(&servers, "duel").await;
    servers[0].execute("ALTER TABLE log DISABLE TRIGGER announce").await;

    first.guess(1, "0123").await;
    let reply = second.guess(2, "4567").await;
    let resigned = first.act(9, json!("resign")).await;

    assert_eq!(reply["room"]["change"]["step"]["row"]["guess"], "4567");
    assert_eq!(resigned["room"]["change"]["whole"]["rows"].as_array().unwrap().len(), 2);
    assert_eq!(servers[0].number("SELECT count(*) FROM games").await, 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn what_was_missed_while_not_listening_arrives_afterwards() {
    let servers = pair().await;
    let Duel { mut first, mut second, .. } = duel(&servers, "duel").await;
    servers[0].execute("ALTER TABLE log DISABLE TRIGGER announce").await;
    first.guess(1, "0123").await;

    servers[0].execute("SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'").await;

    assert_eq!(second.socket.next("room").await["change"]["step"]["row"]["guess"], "0123");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_turn_that_runs_out_on_both_instances_is_missed_once() {
    let servers = pair().await;
    let Duel { mut first, mut second, .. } = duel(&servers, "clash").await;

    for _ in 0..31 {
        servers[0].wait(1).await;
        servers[1].inner().beat().await;
    }

    for player in [&mut first, &mut second] {
        assert_eq!(player.socket.next("room").await["change"]["step"]["phase"]["playing"]["number"], 2);
    }
    assert_eq!(servers[0].number("SELECT count(*) FROM log WHERE events = '[\"missed\"]'").await, 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn presence_crosses_and_ends_with_its_instance() {
    let servers = pair().await;
    let Duel { code, first, second } = duel(&servers, "duel").await;
    let [one, other] = servers;
    let (mut ada, _bob) = if first.seat == 0 { (first, second) } else { (second, first) };
    one.wait(20).await;
    let people = ada.browser.poll(&json!({"room": [code, {"prefer": 0}]}), None).await[0]["people"].take();
    assert_eq!(people["seats"][1], json!({"seat": 1, "name": "Bob", "away_since": null, "yours": false}));
    let eve = Browser::new(&one).await;
    one.until(async || eve.page("/").await.contains("3 players online")).await;

    drop(other);

    one.while_time_passes(ada.socket.sees_away(1)).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn strangers_on_both_instances_are_each_matched_once() {
    let servers = pair().await;
    let queue = async |number: usize| {
        let player = Browser::new(&servers[number % 2]).await;
        player.submit("quick_match", &[("game", "duel")]).await;
        player
            .follow(json!("queue"))
            .await
            .until(|push| push.pointer("/lobby/ticket/matched").filter(|room| room.is_string()))
            .await
    };

    let across = futures::future::join_all((0..2).map(queue)).await;
    let rush = futures::future::join_all((0..30).map(queue)).await;

    assert_eq!(across[0], across[1]);
    assert!(rush.iter().all(|room| rush.iter().filter(|other| *other == room).count() == 2));
    assert_eq!(servers[0].number("SELECT count(*) FROM rooms").await, 16);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn reactions_and_large_signals_cross_and_both_callers_get_one_relay() {
    let servers = pair().await;
    let Duel { mut first, mut second, .. } = duel(&servers, "duel").await;
    let mut routes = Vec::new();
    for player in [&mut first, &mut second] {
        say(player, 10, json!({"voice": {"tab": 1, "muted": false, "ousts": true}})).await;
        routes.push(player.socket.until(|push| push.pointer("/talk/ice").filter(|ice| !ice.is_null())).await);
    }
    first.socket.until(|push| push.pointer("/talk/voices/1")).await;
    let (sdp, to) = ("é".repeat(7_500), second.seat);

    say(&mut first, 11, json!({"signal": {"peer": to, "attempt": 1, "sdp": sdp}})).await;
    say(&mut first, 12, json!({"react": "🔥"})).await;

    second.socket.sees("/talk/signals/0/sdp", json!(sdp)).await;
    second.socket.sees("/talk/reactions/0", json!([first.seat, 7])).await;
    let room = |ice: &Value| ice["username"].as_str().unwrap().split(':').nth(1).unwrap().to_owned();
    assert_eq!((&routes[0]["urls"], room(&routes[0])), (&routes[1]["urls"], room(&routes[1])));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_seat_is_asked_for_on_one_instance_and_granted_on_the_other_without_its_secret() {
    let servers = pair().await;
    let Duel { code, first, second } = duel(&servers, "duel").await;
    let (mut ada, bob) = if first.seat == 0 { (first, second) } else { (second, first) };
    let (mut asking, _) = Browser::new(&servers[1]).await.enter(&code).await;
    drop(bob);
    servers[1].while_time_passes(asking.sees_away(1)).await;
    servers[0].while_time_passes(ada.socket.sees_away(1)).await;

    asking.ask(30, json!({"claim": 1})).await;
    let claim = ada.socket.until(|push| push.pointer("/people/claim/id")).await;
    ada.socket.ask(20, json!({"answer": {"claim": claim, "admit": true}})).await;

    let view = asking.view().await;
    assert_eq!((&view["you"], &view["secrets"]), (&json!(1), &json!([null, null])));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_party_guesses_on_both_instances_at_once() {
    let servers = pair().await;
    let mut party = Party::gather(&servers[0], 12).await;
    party.browsers.iter_mut().step_by(2).for_each(|browser| browser.address = servers[1].address);
    party.reconnect().await;
    party.control(json!({"start": "1234"})).await;

    let race = async |(seat, socket): (usize, &mut Socket)| {
        for (id, guess) in (100 * seat as i64..).zip(["1111", "2222", "1234"]) {
            let reply = socket.ask(id, json!({"party": [seat, {"round": 1, "action": {"guess": guess}}]})).await;
            assert!(reply.get("room").is_some(), "{reply}");
        }
    };
    futures::future::join_all(party.sockets.iter_mut().enumerate().skip(1).map(race)).await;

    let views = party.reconnect().await;
    assert_eq!((&views[0]["rows"], &views[0]["head"]["phase"]), (&views[1]["rows"], &json!({"over": "all_done"})));
    assert_eq!(servers[0].number("SELECT count(*) FROM results WHERE cracked_in = 3").await, 12);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_daily_code_is_one_for_both_instances_and_a_deletion_reaches_both() {
    let servers = pair().await;
    let give_up = async |server: &TestServer| {
        let player = Browser::new(server).await;
        player.begin("Ada", "/daily").await;
        player.attempt("/daily", json!("leave")).await["room"]["change"]["attempt"][1].take()
    };
    let (one, other) = tokio::join!(give_up(&servers[0]), give_up(&servers[1]));
    assert!(one.is_string() && one == other);

    let Duel { code, mut first, mut second } = duel(&servers, "duel").await;
    first.browser.submit_for_cookie("delete_me", &[]).await;
    second.socket.closed().await;
    assert!(second.browser.page(&format!("/r/{code}")).await.contains("Deleted player"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_page_from_another_build_finds_its_files_here() {
    let server = TestServer::start().await;
    server.execute("UPDATE assets SET build = 'other'").await;
    let browser = Browser::new(&server).await;

    let fetch = async |path: &str| {
        let answer =
            browser.request(reqwest::Method::GET, path).header("accept-encoding", "gzip").send().await.unwrap();
        assert_eq!(answer.headers()["content-type"], "image/svg+xml");
        (answer.headers().get("content-encoding").cloned(), answer.bytes().await.unwrap())
    };

    assert_eq!(fetch("/pkg/other/icon.svg").await, fetch(&codeclash::server::assets::path("icon.svg")).await);
    assert_eq!(browser.get("/pkg/unknown/icon.svg").await.status(), 404);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_turn_is_not_lost_with_another_instance() {
    let servers = pair().await;
    let _duel = duel(&servers, "clash").await;
    let [one, other] = servers;
    one.wait(2).await;

    drop(other);
    one.until(async || one.inner().report().contains("codeclash_instances 1")).await;
    one.wait(29).await;

    one.until(async || one.number("SELECT count(*) FROM log WHERE events LIKE '%clock_restarted%'").await == 1).await;
    assert_eq!(one.number("SELECT count(*) FROM log WHERE events LIKE '%missed%'").await, 0);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_sweep_leaves_a_running_game_to_the_instance_that_has_it() {
    let [one, other] = pair().await;
    let [ada, bob] = [Browser::new(&one).await, Browser::new(&one).await];
    let mut duel = Duel::between((&ada, "Ada"), (&bob, "Bob"), "clash", ["5281"; 2]).await;
    duel.first.guess(1, "0123").await;
    one.execute("UPDATE rooms SET due_at = 0").await;

    other.inner().sweep().await;

    assert!(other.inner().report().contains("codeclash_rooms 0"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_seat_that_changed_hands_unheard_is_noticed() {
    let servers = pair().await;
    let Duel { code, first: _first, mut second } = duel(&servers, "duel").await;
    servers[0].execute("UPDATE seats SET player = md5('nobody'), name = 'Nobody' WHERE seat = 0").await;

    servers[0].execute("SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'").await;

    second.socket.closed().await;
    assert!(second.browser.page(&format!("/r/{code}")).await.contains("Nobody"));
}
