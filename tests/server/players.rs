//! Moving a player to another device, and deleting one.

use crate::support::*;
use serde_json::{Value, json};

async fn move_code(browser: &Browser) -> String {
    browser.submit("begin_move", &[]).await.strip_prefix("/me/move/").unwrap().to_owned()
}

async fn refusal(browser: &Browser, code: &str) -> Value {
    refusal_in(&browser.submit("finish_move", &[("code", code)]).await)
}

/// SQLite's own files, or else a backup.
fn stored_bytes(server: &TestServer) -> String {
    if server.url.starts_with("postgres") {
        let _ = std::fs::remove_file(server.path());
        assert!(run(&["backup", server.path().to_str().unwrap(), "--database-url", &server.url]).0);
    }
    let files = std::fs::read_dir(server.path().parent().unwrap()).unwrap();
    let files = files.map(|file| file.unwrap().path()).filter(|path| !path.to_string_lossy().ends_with("-shm"));
    files.map(|path| String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned()).collect()
}

#[tokio::test]
async fn a_move_keeps_the_games_of_both_devices_and_those_in_progress() {
    let server = TestServer::with(&["--no-rate-limits"]).await;
    let [laptop, mut phone, bob] =
        [Browser::new(&server).await, Browser::new(&server).await, Browser::new(&server).await];
    Duel::won(&server, (&laptop, "Ada"), (&bob, "Bob"), 2).await;
    Duel::won(&server, (&bob, "Bob"), (&phone, "Ada"), 1).await;
    Duel::won(&server, (&phone, "Ada"), (&bob, "Bob"), 4).await;
    Duel::won(&server, (&laptop, "Ada"), (&bob, "Bob"), 3).await;
    Duel::won(&server, (&phone, "Ada"), (&laptop, "Ada"), 1).await;
    let puzzle = bob.challenge("duel 5281 0").await;
    for device in [&laptop, &phone] {
        device.begin("Ada", &puzzle).await;
    }
    phone.attempt(&puzzle, json!({"guess": "5281"})).await;
    let mut running = Duel::between((&phone, "Ada"), (&bob, "Bob"), "duel", ["0123", "4567"]).await;
    let (code, before) = (move_code(&laptop).await, phone.clone());

    phone
        .submit_for_cookie("finish_move", &[("code", &format!(" {}-{} ", &code[..4], code[4..].to_lowercase()))])
        .await;

    assert_eq!(phone.cookie, laptop.cookie);
    let page = phone.words("/me").await;
    assert!(page.contains("Duel Wins 3 Losses 1 Streak 2 Avg. guesses 3.0"), "{page}");
    assert!(page.contains("Opponents Bob 3 wins, 1 loss, 0 draws 3 – 1 Challenges"), "{page}");
    assert!(bob.words("/me").await.contains("Opponents Ada 1 win, 3 losses, 0 draws 1 – 3 Challenges"));
    assert_eq!(phone.export().await["games"].as_array().unwrap().len(), 6);
    assert!(phone.words(&puzzle).await.contains("Cracked in 1 guess"));
    running.first.socket.closed().await;
    assert_eq!(phone.enter(&running.code).await.1["secrets"], json!(["0123", null]));
    assert_eq!(before.enter(&running.code).await.1["you"], json!(null));
}

#[tokio::test]
async fn a_used_wrong_or_expired_code_says_so_and_none_is_stored() {
    let server = TestServer::start().await;
    let [ada, mut phone, eve] = [Browser::new(&server).await, Browser::new(&server).await, Browser::new(&server).await];
    let (used, late) = (move_code(&ada).await, move_code(&ada).await);
    eve.page(&format!("/me/move?code={used}")).await;
    assert_eq!(refusal(&ada, &used).await, "move_code_is_own");
    server.jump(299);
    phone.submit_for_cookie("finish_move", &[("code", &format!("https://clash.example/me/move?code={used}"))]).await;
    server.jump(1);

    assert_eq!(phone.cookie, ada.cookie);
    assert_eq!(refusal(&eve, &used).await, "move_code_used");
    assert_eq!(refusal(&eve, &late).await, "move_code_expired");
    assert_eq!(refusal(&eve, "BBBB-BBBB-BBBB").await, "no_such_move_code");
    assert_eq!(refusal(&eve, "BBBB").await, "move_code_length");
    assert_eq!(refusal(&eve, "BBBB-BBBB-BBBO").await, json!({"room_code_character": "O"}));
    let stored = stored_bytes(&server);
    assert!(!stored.contains(&late) && !stored.contains(ada.cookie.split_once('=').unwrap().1));
    server.jump(24 * 60 * 60 + 1);
    server.inner().sweep().await;
    assert_eq!(server.number("SELECT count(*) FROM moves").await, 0);
}

#[tokio::test]
async fn deleting_leaves_no_name_and_no_id_and_opponents_keep_their_side() {
    let server = TestServer::with(&["--no-rate-limits"]).await;
    let [mut ada, bob] = [Browser::new(&server).await, Browser::new(&server).await];
    ada.submit("rename", &[("name", "Lovelace")]).await;
    let id: String =
        sqlx::query_scalar("SELECT id FROM players").fetch_one(&mut server.database().await).await.unwrap();
    Duel::won(&server, (&ada, "Lovelace"), (&bob, "Bob"), 2).await;
    let (set, attempted) =
        (ada.submit("create_challenge", &[("dare", "duel 5281 0")]).await, bob.challenge("duel 5281 0").await);
    ada.begin("Lovelace", &attempted).await;
    let running = Duel::between((&ada, "Lovelace"), (&bob, "Bob"), "duel", ["0123", "4567"]).await;
    move_code(&ada).await;
    let before = ada.clone();
    assert!(stored_bytes(&server).contains("Lovelace") && stored_bytes(&server).contains(&id));

    ada.submit_for_cookie("delete_me", &[]).await;

    assert_ne!(ada.cookie, before.cookie);
    let export = before.export().await;
    assert_eq!(
        json!([export["name"], export["games"], export["in_progress"], export["challenges"]]),
        json!([null, [], [], []])
    );
    let page = bob.words("/me").await;
    assert!(page.contains("Duel Wins 1 Losses 1") && page.contains("Opponents Deleted player 1 win, 1 loss"), "{page}");
    for path in [&bob.latest_replay().await, &set, &attempted, &format!("/r/{}", running.code)] {
        let page = bob.page(path).await;
        assert!(page.contains("Deleted player") && !page.contains("Lovelace"), "{path}");
    }
    let stored = stored_bytes(&server);
    assert!(!stored.contains("Lovelace") && !stored.contains(&id));
}

#[tokio::test]
async fn the_download_has_each_game_whole_and_no_opponents_live_code() {
    let server = TestServer::start().await;
    let [ada, bob] = [Browser::new(&server).await, Browser::new(&server).await];
    Duel::won(&server, (&ada, "Ada"), (&bob, "Bob"), 2).await;
    Duel::between((&ada, "Ada"), (&bob, "Bob"), "duel", ["0246", "7391"]).await;

    let export = ada.export().await;

    let guesses = json!([
        {"at": "1970-01-01T00:16:40Z", "guess": "0123", "exact": 0, "misplaced": 2},
        {"at": "1970-01-01T00:16:40Z", "guess": "5281", "exact": 4, "misplaced": 0},
    ]);
    assert_eq!(
        export["games"][0]["players"][0],
        json!({"name": "Ada", "you": true, "result": "won", "code": "5281", "guesses": guesses})
    );
    assert_eq!(export["games"][0]["finished_at"], "1970-01-01T00:16:40Z");
    assert_eq!(export["opponents"], json!([{"name": "Bob", "wins": 1, "losses": 0, "draws": 0}]));
    assert_eq!(export["in_progress"][0]["view"]["matchup"]["secrets"], json!(["0246", null]));
}

#[tokio::test]
async fn a_device_left_with_an_older_cookie_follows_its_player_through_later_moves() {
    let server = TestServer::start().await;
    let [mut app, laptop, tablet] =
        [Browser::new(&server).await, Browser::new(&server).await, Browser::new(&server).await];
    let safari = app.clone();
    let cookie = async || cookie_of(&safari.get("/me").await);

    for device in [&laptop, &tablet] {
        app.submit_for_cookie("finish_move", &[("code", &move_code(device).await)]).await;
        assert_eq!(cookie().await, device.cookie);
    }

    app.submit_for_cookie("delete_me", &[]).await;
    assert_eq!((cookie().await, server.number("SELECT count(*) FROM forwards").await), (safari.cookie.clone(), 0));
}

#[tokio::test]
async fn a_code_begun_on_two_devices_counts_once() {
    let server = TestServer::start().await;
    let [laptop, mut phone, max] =
        [Browser::new(&server).await, Browser::new(&server).await, Browser::new(&server).await];
    let path = max.challenge("duel 5281 0").await;
    for device in [&laptop, &phone] {
        device.begin("Ada", &path).await;
    }
    phone.submit_for_cookie("finish_move", &[("code", &move_code(&laptop).await)]).await;

    phone.submit_for_cookie("delete_me", &[]).await;

    assert_eq!(max.data(&path).await["stage"]["set"]["tally"], json!([[0, 1]]));
}

#[tokio::test]
async fn deleting_closes_a_classroom_and_unnames_a_seat_that_was_handed_on() {
    let server = TestServer::start().await;
    let mut class = Party::gather(&server, 1).await;
    class.control(json!({"configure": classroom()})).await;
    let (mut max, bob) = (class.browsers[0].clone(), Browser::new(&server).await);
    Duel::won(&server, (&max, "Lovelace"), (&bob, "Bob"), 1).await;
    server.execute("UPDATE seats SET player = '00000000000000000000000000000000' WHERE name = 'Lovelace'").await;

    max.submit_for_cookie("delete_me", &[]).await;

    assert_eq!(bob.get(&format!("/r/{}", class.code)).await.status(), 410);
    assert!(bob.words("/me").await.contains("Duel against Deleted player"));
}
