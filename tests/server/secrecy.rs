//! Two games that differ only in a secret, and give the same feedback, send the same bytes.

use crate::support::*;
use codeclash::game::{Code, Game};
use rand::{SeedableRng, rngs::StdRng};
use regex::Regex;
use serde_json::json;

/// All that reaches Bob, a spectator and Ada's own big screen, while Ada's secret is `secret`.
async fn everything_sent(server: &TestServer, game: Game, secret: Code, guesses: &[Code]) -> Vec<String> {
    let Duel { code, first: mut ada, second: mut bob } = loop {
        let duel = Duel::with_secrets(server, game.key(), [&secret.to_string(), "5281"]).await;
        if duel.first.seat == 0 {
            break duel;
        }
    };
    let eve = Browser::new(server).await;
    let (playing, watching) = (json!({"room": [code, {"prefer": 0}]}), json!({"room": [code, "watch"]}));
    let mut onlookers = [eve.follow(playing.clone()).await, ada.browser.follow(watching.clone()).await];
    for socket in &mut onlookers {
        socket.view().await;
    }

    let mut sent = Vec::new();
    for (turn, guess) in (1..).step_by(2).zip(guesses) {
        ada.guess(turn, "0123").await;
        bob.guess(turn + 1, "12").await;
        let seq = bob.guess(turn + 1, &guess.to_string()).await["room"]["seq"].take();
        for socket in &mut onlookers {
            socket.sees("/room/seq", seq.clone()).await;
        }
        for (browser, topic, page) in
            [(&bob.browser, &playing, ""), (&eve, &playing, ""), (&ada.browser, &watching, "/watch")]
        {
            sent.push(browser.page(&format!("/r/{code}{page}")).await);
            sent.push(browser.poll(topic, None).await.to_string());
        }
    }
    sent.extend(onlookers.into_iter().chain([bob.socket]).flat_map(|socket| socket.heard));
    without_chance(sent, &code)
}

/// Takes out the pages' nonces, and the room's code however it is drawn.
fn without_chance(sent: Vec<String>, code: &str) -> Vec<String> {
    // Leptos repeats the nonce as the value of `crossorigin`.
    let chance = Regex::new(r#"(nonce|crossorigin)="[\w-]{22}"|<p data-code=.*?</p>"#).unwrap();
    sent.iter().map(|text| chance.replace_all(text, "").replace(code, "ROOM")).collect()
}

#[tokio::test]
async fn no_message_poll_or_page_depends_on_a_secret_that_its_reader_may_not_know() {
    let server = TestServer::with(&["--no-rate-limits"]).await;
    for (seed, game) in (0..8).zip(Game::ALL.into_iter().cycle()) {
        let (mut rng, rules) = (StdRng::seed_from_u64(seed), game.rules());
        let secrets = [rules.random(&mut rng), rules.random(&mut rng)];
        let scores_alike = |guess: &Code| rules.score(secrets[0], *guess) == rules.score(secrets[1], *guess);
        let guesses: Vec<_> = std::iter::repeat_with(|| rules.random(&mut rng)).filter(scores_alike).take(3).collect();

        let one = everything_sent(&server, game, secrets[0], &guesses).await;
        let other = everything_sent(&server, game, secrets[1], &guesses).await;

        assert!(one.iter().any(|page| page.contains("Their guesses") && page.contains(&guesses[2].to_string())));
        assert_eq!(one.len(), other.len(), "seed {seed}");
        one.iter().zip(&other).for_each(|(one, other)| assert_eq!(one, other, "seed {seed}"));
    }
}

/// All that reaches a breaker, a spectator and the master's own big screen, while another breaker solves.
async fn everything_sent_in_a_party(server: &TestServer, secret: &str) -> Vec<String> {
    let mut party = Party::gather(server, 2).await;
    let (code, eve) = (party.code.clone(), Browser::new(server).await);
    let (playing, watching) = (json!({"room": [code, {"prefer": 0}]}), json!({"room": [code, "watch"]}));
    let mut onlookers = [eve.follow(playing.clone()).await, party.browsers[0].follow(watching.clone()).await];
    for socket in &mut onlookers {
        socket.view().await;
    }
    party.control(json!({"start": secret})).await;

    let mut sent = Vec::new();
    for (seat, guess) in [(1, "6611"), (2, "6611"), (2, secret), (1, "1616")] {
        let seq = party.act(seat, json!({"guess": guess})).await["room"]["seq"].take();
        for socket in &mut onlookers {
            socket.sees("/room/seq", seq.clone()).await;
        }
        for (browser, topic, page) in
            [(&party.browsers[1], &playing, ""), (&eve, &playing, ""), (&party.browsers[0], &watching, "/watch")]
        {
            sent.push(browser.page(&format!("/r/{code}{page}")).await);
            sent.push(browser.poll(topic, None).await.to_string());
        }
    }
    sent.extend(onlookers.into_iter().chain([party.sockets.remove(1)]).flat_map(|socket| socket.heard));
    without_chance(sent, &code)
}

#[tokio::test]
async fn nothing_sent_to_a_partys_breakers_or_spectators_depends_on_its_secret() {
    let server = TestServer::with(&["--no-rate-limits"]).await;

    let one = everything_sent_in_a_party(&server, "2346").await;
    let other = everything_sent_in_a_party(&server, "5426").await;

    assert!(one.iter().any(|page| page.contains("1 of 2 cracked it")));
    assert_eq!(one.len(), other.len());
    one.iter().zip(&other).for_each(|(one, other)| assert_eq!(one, other));
}

/// All that reaches a challenge's breaker before they finish, and a stranger afterwards.
async fn everything_sent_in_an_attempt(server: &TestServer, secret: &str) -> Vec<String> {
    let [max, ada, eve] = [Browser::new(server).await, Browser::new(server).await, Browser::new(server).await];
    let path = max.challenge(&format!("4x6 {secret} 0")).await;
    ada.begin("Ada", &path).await;
    let room = ada.data(&path).await["stage"]["playing"]["room"].take();

    let mut sent = Vec::new();
    for guess in ["6611", "1616"] {
        sent.push(ada.attempt(&path, json!({"guess": guess})).await.to_string());
        sent.push(ada.poll(&json!({"room": [room, {"prefer": 0}]}), None).await.to_string());
        sent.extend([ada.page(&path).await, eve.page(&path).await]);
    }
    ada.attempt(&path, json!("leave")).await;
    let replay = ada.latest_replay().await;
    sent.push(eve.page(&replay).await);
    let [puzzle, game] = [&path, &replay].map(|path| path.rsplit('/').next().unwrap());
    let sent = sent.iter().map(|text| text.replace(puzzle, "PUZZLE").replace(game, "GAME")).collect();
    without_chance(sent, room.as_str().unwrap())
}

#[tokio::test]
async fn nothing_sent_about_a_challenge_depends_on_its_code() {
    let server = TestServer::with(&["--no-rate-limits"]).await;

    let one = everything_sent_in_an_attempt(&server, "2346").await;
    let other = everything_sent_in_an_attempt(&server, "5426").await;

    assert!(one.iter().any(|text| text.contains("1616")));
    one.iter().zip(&other).for_each(|(one, other)| assert_eq!(one, other));
}
