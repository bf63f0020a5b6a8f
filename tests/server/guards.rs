use crate::support::*;
use codeclash::server::assets::build;
use reqwest::Method;
use serde_json::json;
use tokio_tungstenite::tungstenite;

#[tokio::test]
async fn another_site_can_neither_post_nor_open_a_socket() {
    let server = TestServer::start().await;
    let ada = Browser::new(&server).await;
    let post =
        |origin: &str| ada.request(Method::POST, "/api/create_room").header("origin", origin).form(&[("a", "b")]);

    for origin in ["https://other.example", "null", "http://127.0.0.1:1"] {
        assert_eq!(post(origin).send().await.unwrap().status(), 403);
        let refused = Socket::open(&ada, build(), r#""menu""#, Some(origin)).await.err().unwrap();
        assert!(matches!(refused, tungstenite::Error::Http(response) if response.status() == 403));
    }
    assert_eq!(server.number("SELECT count(*) FROM rooms").await, 0);
    assert_eq!(post(&format!("http://{}", server.address)).send().await.unwrap().status(), 200);
}

#[tokio::test]
async fn a_page_runs_only_its_own_scripts_and_is_never_cached() {
    let server = TestServer::start().await;
    let page = Browser::new(&server).await.get("/").await;
    let (headers, html) = (page.headers().clone(), page.text().await.unwrap());

    let policy = headers["content-security-policy"].to_str().unwrap();
    let nonce = policy.split("'nonce-").nth(1).unwrap().split('\'').next().unwrap();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe-inline"));
    assert_eq!(
        html.matches("<script").count(),
        html.split("<script").skip(1).filter(|tag| tag.contains(nonce)).count()
    );
    assert_eq!(headers["cache-control"], "no-store");
}

#[tokio::test]
async fn the_cookie_is_hidden_from_scripts_secure_over_https_and_stored_only_as_a_hash() {
    for (options, secure) in [(&[][..], false), (&["--public-url", "https://clash.example"][..], true)] {
        let server = TestServer::with(options).await;
        let ada = Browser::new(&server).await;
        let code = ada.create_room("Ada", "duel").await;

        let page = ada.get(&format!("/r/{code}")).await;

        let cookie = page.headers()["set-cookie"].to_str().unwrap().to_owned();
        assert!(cookie.starts_with(&ada.cookie) && cookie.contains("HttpOnly; SameSite=Lax"));
        assert!(cookie.contains("Max-Age=34560000"), "a seat must outlive a closed browser");
        assert_eq!(cookie.contains("Secure"), secure);
        assert_eq!(page.text().await.unwrap().contains(&format!("https://clash.example/r/{code}")), secure);
        let id: String =
            sqlx::query_scalar("SELECT id FROM players").fetch_one(&mut server.database().await).await.unwrap();
        assert!(!ada.cookie.contains(&id));
    }
}

#[tokio::test]
async fn a_malformed_message_is_refused_and_the_socket_goes_on() {
    let server = TestServer::start().await;
    let Duel { mut first, .. } = Duel::start(&server, "duel").await;

    for message in ["".into(), "{".into(), r#"{"request":{"id":1}}"#.into(), tungstenite::Message::binary(vec![0xff])] {
        first.socket.send(message).await;
        assert_eq!(first.socket.next("refused").await, json!({"id": null, "refusal": "malformed"}));
    }
    assert_eq!(first.browser.call("play", json!({"room": "1234"})).await, "malformed");

    assert_eq!(first.guess(1, "0123").await["room"]["seq"], 5);
}

#[tokio::test]
async fn a_message_over_16_kib_is_refused_by_its_size() {
    let server = TestServer::start().await;
    let Duel { code, mut first, .. } = Duel::start(&server, "duel").await;
    let padded = |spaces: usize| json!({"guess": format!("0123{}", " ".repeat(spaces))});

    first.socket.request(7, first.play(1, padded(16 * 1024))).await;
    assert_eq!(first.socket.next("refused").await["refusal"], "too_large");
    let post = first.browser.request(Method::POST, "/api/play").json(&padded(16 * 1024)).send().await.unwrap();
    assert_eq!(post.status(), 413);
    assert_eq!(post.text().await.unwrap(), "That message is too large. The limit is 16 KiB.");

    first.reconnect(&code).await;
    let just_fits = first.play(1, padded(16_000));
    assert_eq!(first.socket.ask(8, just_fits).await["room"]["seq"], 5);
}

#[tokio::test]
async fn a_page_from_another_build_is_told_so_and_gets_none_of_this_builds_files() {
    let server = TestServer::start().await;
    let ada = Browser::new(&server).await;

    let mut socket = Socket::open(&ada, "old", "a topic of long ago", None).await.unwrap();

    assert_eq!(socket.read().await, Some(json!("outdated")));
    assert_eq!(ada.call("poll", json!({"build": "old", "topic": "menu"})).await, json!(["outdated"]));
    assert_eq!(ada.get("/pkg/old/codeclash.js").await.status(), 404);
    assert_eq!(ada.get(&format!("/pkg/{}/codeclash.js", build())).await.status(), 200);
}

#[tokio::test]
async fn a_flood_of_commands_slows_only_its_sender() {
    let server = TestServer::start().await;
    let Duel { mut first, mut second, .. } = Duel::start(&server, "duel").await;

    let mut answers = Vec::new();
    for _ in 0..40 {
        answers.push(second.guess(1, "0123").await["refused"]["refusal"].take());
    }

    assert_eq!((&answers[20], &answers[39]), (&json!({"illegal": "not_your_turn"}), &json!("too_fast")));
    assert_eq!(first.guess(1, "0123").await["room"]["seq"], 5);
    server.wait(1).await;
    assert_eq!(second.guess(2, "0123").await["room"]["seq"], 6);
}

#[tokio::test]
async fn guessing_room_codes_is_stopped_but_a_seated_player_still_gets_in() {
    let server = TestServer::start().await;
    let (ada, eve) = (Browser::new(&server).await, Browser::new(&server).await);
    let room = format!("/r/{}", ada.create_room("Ada", "duel").await);

    for _ in 0..=300 {
        assert_eq!(eve.get("/r/BBBBBB").await.status(), 404);
    }

    assert_eq!(eve.get(&room).await.status(), 429);
    assert_eq!(ada.get(&room).await.status(), 200);
    server.wait(10).await;
    assert_eq!(eve.get(&room).await.status(), 200);
}

#[tokio::test]
async fn a_refused_form_comes_back_with_the_limit_and_what_was_typed() {
    let server = TestServer::start().await;
    let ada = Browser::new(&server).await;
    let long_name = "Ada".repeat(9);

    let menu = ada.page(&ada.submit("create_room", &[("name", &long_name), ("game", "duel")]).await).await;
    assert!(menu.contains("The limit is 24 characters") && menu.contains(&format!(r#"value="{long_name}""#)));

    for _ in 0..20 {
        ada.create_room("Ada", "duel").await;
    }
    assert_eq!(refusal_in(&ada.submit("create_room", &[]).await), "too_many_games");
}

#[tokio::test]
async fn the_201st_spectator_is_turned_away_but_never_a_player() {
    let server = TestServer::start().await;
    let Duel { code, mut first, .. } = Duel::start(&server, "duel").await;
    let eve = Browser::new(&server).await;
    let _crowd = futures::future::join_all((0..200).map(|_| eve.enter(&code))).await;

    let mut late = eve.follow(json!({"room": [code, "watch"]})).await;

    assert_eq!(late.next("refused").await["refusal"], "too_many_spectators");
    assert_eq!(first.reconnect(&code).await["you"], first.seat);
}

#[tokio::test]
async fn a_browser_that_keeps_no_cookie_is_told_why_it_cannot_play() {
    let server = TestServer::start().await;
    let mut ada = Browser::new(&server).await;
    ada.cookie = "codeclash=nonsense".to_owned();

    assert_eq!(refusal_in(&ada.submit("create_room", &[]).await), "no_cookie");
}

#[tokio::test]
async fn no_post_without_the_cookie_is_answered_with_a_new_one() {
    let server = TestServer::start().await;
    let mut from_another_site = Browser::new(&server).await;
    from_another_site.cookie.clear();

    for path in ["/", "/nowhere", "/r/B7K2XQ", "/me/move", "/api/nowhere", "/api/delete_me", "/api/finish_move"] {
        let answer = from_another_site.request(Method::POST, path).form(&[("code", "x")]).send().await.unwrap();
        assert_eq!(answer.headers().get("set-cookie"), None, "{path}");
    }
}
