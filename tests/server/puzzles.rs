//! The daily code and challenges.

use crate::support::*;
use serde_json::{Value, json};

const DAY: i64 = 24 * 60 * 60;

fn in_zone(browser: &Browser, minutes: i32) -> Browser {
    let mut moved = browser.clone();
    moved.cookie += &format!("; codeclash-utc-offset={minutes}");
    moved
}

/// Someone who gives up is shown the code.
async fn todays_code(server: &TestServer) -> Value {
    let spy = Browser::new(server).await;
    spy.begin("Spy", "/daily").await;
    spy.attempt("/daily", json!("leave")).await["room"]["change"]["attempt"][1].take()
}

async fn crack_today(server: &TestServer, player: &Browser) -> Value {
    player.begin("Ada", "/daily").await;
    player.attempt("/daily", json!({"guess": todays_code(server).await})).await;
    player.data("/daily").await
}

#[tokio::test]
async fn the_day_is_the_players_own_and_its_rules_alternate() {
    let server = TestServer::start().await;
    server.jump(10 * DAY);
    let ada = Browser::new(&server).await;

    for (minutes, day, rules) in
        [(0, "1970-01-11", "duel"), (-300, "1970-01-10", "4x6"), (99_999, "1970-01-11", "duel")]
    {
        let page = in_zone(&ada, minutes).data("/daily").await;
        assert_eq!((&page["id"], &page["rules"]), (&json!(day), &json!(rules)));
    }
    for day in ["1970-01-12", "1970-01-09"] {
        ada.submit("begin_attempt", &[("puzzle", day)]).await;
        assert_eq!(ada.get(&format!("/daily/{day}")).await.headers()["location"], "/daily");
    }
    assert_eq!(server.number("SELECT count(*) FROM puzzles").await, 0);
}

#[tokio::test]
async fn everybody_gets_one_code_which_the_date_does_not_give() {
    let mut codes = Vec::new();
    for _ in 0..4 {
        let mut server = TestServer::start().await;
        let code = todays_code(&server).await;
        server.restart_after(60).await;
        assert_eq!(todays_code(&server).await, code);
        codes.push(code);
    }
    assert!(codes.iter().any(|code| *code != codes[0]), "{codes:?}");
}

#[tokio::test]
async fn there_is_one_attempt_and_it_can_be_finished_after_midnight() {
    let mut server = TestServer::start().await;
    let (ada, code) = (Browser::new(&server).await, todays_code(&server).await);
    ada.begin("Ada", "/daily").await;
    ada.attempt("/daily", json!({"guess": if code == "0123" { "4567" } else { "0123" }})).await;
    ada.begin("Ada", "/daily").await;

    server.restart_after(DAY + 3_600).await;
    server.inner().sweep().await;
    ada.attempt("/daily", json!({"guess": code})).await;

    ada.submit("begin_attempt", &[("puzzle", "1970-01-01")]).await;
    let result = ada.data("/daily/1970-01-01").await;
    assert_eq!(
        (&result["stage"]["finished"]["tally"], &result["daily"]["streak"]),
        (&json!([[0, 1], [2, 1]]), &json!(1))
    );
    assert!((1..=7).contains(&result["stage"]["finished"]["par"].as_u64().unwrap()));
    assert_eq!(ada.data("/daily").await["id"], "1970-01-02");
}

#[tokio::test]
async fn a_streak_grows_day_by_day_and_ends_at_a_missed_one() {
    let server = TestServer::start().await;
    let (ada, mut streaks) = (Browser::new(&server).await, Vec::new());

    for days in [0, 1, 1, 2] {
        server.jump(days * DAY);
        let before = ada.data("/daily").await["daily"]["streak"].take();
        streaks.push([before, crack_today(&server, &ada).await["daily"]["streak"].take()]);
    }

    assert_eq!(json!(streaks), json!([[0, 1], [1, 2], [2, 3], [0, 1]]));
}

#[tokio::test]
async fn a_failed_day_ends_a_streak_at_once_and_the_next_begins_anew() {
    let server = TestServer::start().await;
    let ada = Browser::new(&server).await;
    crack_today(&server, &ada).await;
    server.jump(DAY);

    ada.begin("Ada", "/daily").await;
    assert_eq!(ada.data("/daily").await["daily"]["streak"], 1);
    ada.attempt("/daily", json!("leave")).await;

    assert_eq!(ada.data("/daily").await["daily"]["streak"], 0);
    server.jump(DAY);
    assert_eq!(crack_today(&server, &ada).await["daily"]["streak"], 1);
}

#[tokio::test]
async fn nothing_shows_a_code_to_someone_who_has_not_finished_it() {
    let server = TestServer::start().await;
    let [max, ada, eve] = [Browser::new(&server).await, Browser::new(&server).await, Browser::new(&server).await];
    let path = max.challenge("6x6 615243 0").await;
    for (player, name) in [(&ada, "Ada"), (&eve, "Eve")] {
        player.begin(name, &path).await;
    }
    let room = ada.data(&path).await["stage"]["playing"]["room"].take();
    ada.attempt(&path, json!({"guess": "615234"})).await;
    ada.attempt(&path, json!({"guess": "615243"})).await;
    let replay = ada.latest_replay().await;
    let tells = |text: String| ["615243", "615234", "Orange Red Purple"].iter().any(|code| text.contains(code));

    for viewer in [&eve, &Browser::new(&server).await] {
        for address in [&path, &replay, "/me", "/me/export.json", &format!("/r/{}/watch", room.as_str().unwrap())] {
            assert!(!tells(viewer.page(address).await), "{address}");
        }
        assert_eq!(viewer.poll(&json!({"room": [room, "watch"]}), None).await, "no_such_room");
        assert!(viewer.words(&replay).await.contains("Ada’s attempt Cracked in 2 guesses."));
    }
    eve.attempt(&path, json!("leave")).await;
    for viewer in [&max, &ada, &eve] {
        assert!(tells(viewer.page(&replay).await));
        assert!(!tells(viewer.page(&replay).await.split_once("<body").unwrap().0.to_owned()));
    }
}

#[tokio::test]
async fn a_sealed_clash_attempt_gives_counts_and_not_places() {
    let server = TestServer::start().await;
    let [max, ada] = [Browser::new(&server).await, Browser::new(&server).await];
    let path = max.challenge("clash 5281 0").await;
    ada.begin("Ada", &path).await;
    ada.attempt(&path, json!({"guess": "0001"})).await;
    ada.attempt(&path, json!("leave")).await;

    let replay = Browser::new(&server).await.data(&ada.latest_replay().await).await;

    assert_eq!(replay["breakers"][0]["guesses"], json!([[1, null, {"counts": {"exact": 1, "misplaced": 0}}]]));
}

#[tokio::test]
async fn a_challenge_has_no_seat_limit_and_never_closes_and_its_setter_sees_how_each_did() {
    let mut server = TestServer::start().await;
    let max = Browser::new(&server).await;
    let path = max.challenge("duel 5281 4").await;
    let ada = Browser::new(&server).await;
    for _ in 0..101 {
        Browser::new(&server).await.begin("Guest", &path).await;
    }
    ada.begin("Ada", &path).await;
    max.begin("Max", &path).await;

    server.restart_after(400 * DAY).await;
    server.inner().sweep().await;
    let refused = ada.attempt(&path, json!({"guess": "1123"})).await;
    ada.attempt(&path, json!({"guess": "5281"})).await;

    assert!(refused["refused"]["refusal"]["illegal"]["code"].is_object(), "{refused}");
    assert!(ada.words(&path).await.contains("You beat their 4 guesses!"));
    assert!(max.words(&path).await.contains("Ada 1 guess Guest Still at it"));
    assert_eq!(max.export().await["challenges"][0]["attempts"].as_array().unwrap().len(), 102);
}

#[tokio::test]
async fn a_challenge_with_an_illegal_code_is_refused_and_an_unknown_one_is_a_404() {
    let server = TestServer::start().await;
    let max = Browser::new(&server).await;

    for dare in ["duel 1123 0", "7x6 1111111 0", "clash 123 0", "clash 1234 51", "", "4x4 1256 0"] {
        assert!(max.challenge(dare).await.starts_with("/challenge?refused="), "{dare}");
    }

    assert_eq!(server.number("SELECT count(*) FROM puzzles").await, 0);
    assert_eq!(max.get("/c/bbbbbbbbbbbbbbbbbbbb").await.status(), 404);
}

#[tokio::test]
async fn a_past_days_replay_opens_once_nobody_can_play_its_code() {
    let server = TestServer::start().await;
    let [ada, bob, eve] = [Browser::new(&server).await, Browser::new(&server).await, Browser::new(&server).await];
    crack_today(&server, &ada).await;
    bob.begin("Bob", "/daily").await;
    let replay = ada.latest_replay().await;
    let sight = async || {
        let page = eve.data(&replay).await;
        (page["breakers"][0]["target"].is_string(), page["sealed_by"].is_string())
    };
    assert_eq!(sight().await, (false, true));

    server.jump(2 * DAY);
    assert_eq!(sight().await, (false, false));
    bob.attempt("/daily/1970-01-01", json!("leave")).await;

    assert_eq!(sight().await, (true, false));
}
