//! My games, and replays.

use crate::support::*;
use serde_json::json;

#[tokio::test]
async fn my_games_counts_wins_losses_the_streak_and_each_opponent() {
    let server = TestServer::start().await;
    let [ada, bob, cat] = [Browser::new(&server).await, Browser::new(&server).await, Browser::new(&server).await];
    Duel::won(&server, (&ada, "Ada"), (&bob, "Bob"), 2).await;
    Duel::won(&server, (&bob, "Bob"), (&ada, "Ada"), 1).await;
    Duel::won(&server, (&ada, "Ada"), (&cat, "<b>Cat</b>"), 3).await;
    Duel::won(&server, (&ada, "Ada"), (&bob, "Bobby"), 3).await;

    let page = ada.words("/me").await;

    assert!(page.contains("Clash Wins 0 Losses 0 Streak 0 Avg. guesses –"), "{page}");
    assert!(page.contains("Duel Wins 3 Losses 1 Streak 2 Avg. guesses 2.7"), "{page}");
    assert!(
        page.contains("Games Duel against Bobby 1 January 1970 · 3 guesses Won Duel against &lt;b&gt;Cat"),
        "{page}"
    );
    assert!(
        page.contains("Opponents Bobby 2 wins, 1 loss, 0 draws 2 – 1 &lt;b&gt;Cat&lt;/b&gt; 1 win, 0 losses"),
        "{page}"
    );
    assert!(ada.page("/me").await.contains("Guesses needed. 2: 1 time, 3: 2 times"));
    assert!(bob.words("/me").await.contains("Duel Wins 1 Losses 2 Streak 0"));
    assert!(!Browser::new(&server).await.page("/me").await.contains("Bob"));
}

#[tokio::test]
async fn the_list_of_games_goes_on_over_pages_with_none_lost_or_repeated() {
    let server = TestServer::with(&["--no-rate-limits"]).await;
    let [ada, bob] = [Browser::new(&server).await, Browser::new(&server).await];
    for number in 1..=21 {
        Duel::won(&server, (&ada, "Ada"), (&bob, &format!("Bob{number}")), 1).await;
    }
    let opponents = |page: &str| {
        Vec::from_iter(
            page.split("against Bob").skip(1).map(|rest| rest.split('<').next().unwrap().parse::<u8>().unwrap()),
        )
    };

    let first = ada.page("/me").await;
    let second =
        ada.page(&format!("/me/games?{}", first.split("/me/games?").nth(1).unwrap().split('"').next().unwrap())).await;

    assert_eq!((opponents(&first), opponents(&second)), ((2..=21).rev().collect(), vec![1]));
    assert!(!second.contains("Older games"));
}

#[tokio::test]
async fn a_replay_exists_only_once_its_game_is_over_and_outlives_its_room() {
    let mut server = TestServer::start().await;
    let mut duel = Duel::with_secrets(&server, "clash", ["7391", "7391"]).await;
    let (ada, eve, by_room) =
        (duel.first.browser.clone(), Browser::new(&server).await, format!("/r/{}/games/1", duel.code));
    duel.first.guess(1, "7000").await;
    assert_eq!(ada.get(&by_room).await.status(), 404);
    duel.second.guess(2, "7391").await;
    server.restart_after(25 * 60 * 60).await;
    server.inner().sweep().await;

    let path = ada.get(&by_room).await.headers()["location"].to_str().unwrap().to_owned();

    assert_eq!(path.len(), "/g/".len() + 20);
    assert_eq!(eve.get(&by_room).await.status(), 404);
    assert_eq!(eve.get("/g/bbbbbbbbbbbbbbbbbbbb").await.status(), 404);
    let page = eve.page(&format!("{}.", path.to_uppercase().replace("/G/", "/g/"))).await;
    let head = page.split_once("<body").unwrap().0;
    assert!(
        head.contains(" at Clash")
            && head.contains("cracked the code in 1 guess.")
            && !regex::Regex::new(r"\b7391\b").unwrap().is_match(head),
        "{head}"
    );
    let (start, end) = (eve.words(&format!("{path}?step=1")).await, eve.words(&path).await);
    assert!(
        start.contains("1 of 2") && start.contains("7 0 0 0: 7, hidden") && !start.contains("7 3 9 1: 7"),
        "{start}"
    );
    assert!(end.contains("2 of 2") && end.contains("7 3 9 1: 7, 3, 9, 1"), "{end}");
}

#[tokio::test]
async fn a_party_round_is_in_everyones_games_and_a_classroom_keeps_its_made_up_names() {
    let server = TestServer::start().await;
    let mut party = Party::gather(&server, 2).await;
    party.control(json!({"start": "1234"})).await;
    for (seat, guess) in [(2, "1111"), (1, "1234"), (2, "1234")] {
        server.wait(1).await;
        party.act(seat, json!({"guess": guess})).await;
    }

    assert!(party.browsers[0].words("/me").await.contains("Party 1 January 1970 Hosted"));
    assert!(party.browsers[1].words("/me").await.contains("Party Wins 1 Losses 0 Streak 1 Avg. guesses 1.0"));
    assert!(party.browsers[2].words("/me").await.contains("Party Wins 0 Losses 1 Streak 0 Avg. guesses 2.0"));
    let replay = party.browsers[2].data(&party.browsers[2].latest_replay().await).await;
    assert_eq!(
        (&replay["title"], &replay["summary"]),
        (&json!("Max’s party, round 1"), &json!("Won by Breaker 1. 1\u{a0}January\u{a0}1970."))
    );
    assert_eq!([0, 1].map(|guess| replay["breakers"][0]["guesses"][guess][0].clone()), [json!(1), json!(3)]);

    assert_eq!(party.browsers[0].data(&party.browsers[0].latest_replay().await).await["viewer_played"], false);

    let mut class = Party::gather(&server, 1).await;
    class.control(json!({"configure": classroom()})).await;
    class.control(json!({"start": "1234"})).await;
    class.control(json!("stop")).await;
    let page = class.browsers[0].page(&class.browsers[0].latest_replay().await).await;
    assert!(page.contains("Nobody won a title") && !page.contains("Breaker 1") && !page.contains("Max"));
    assert!(class.browsers[1].words("/me").await.contains("Party Wins 0 Losses 0"));
}

#[tokio::test]
async fn a_new_name_is_remembered_and_one_too_long_comes_back_with_the_reason() {
    let server = TestServer::start().await;
    let ada = Browser::new(&server).await;

    ada.submit("rename", &[("name", "  Ada  L ")]).await;
    let refused = ada.submit("rename", &[("name", &"x".repeat(25))]).await;

    assert!(ada.page(&refused).await.contains(&"x".repeat(25)));
    assert_eq!((refusal_in(&refused), ada.export().await["name"].take()), (json!("name_too_long"), json!("Ada L")));
}
