use super::{Browser, Duel, TestServer};
use serde_json::{Value, json};

impl Browser {
    /// What a page of a replay or a puzzle was rendered from.
    pub async fn data(&self, path: &str) -> Value {
        let html = self.page(path).await;
        let attribute = html
            .split("data-page=\"")
            .nth(1)
            .unwrap_or_else(|| panic!("{path} is not live"))
            .split('"')
            .next()
            .unwrap();
        let page: Value = serde_json::from_str(
            &attribute.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"),
        )
        .unwrap();
        serde_json::from_str(page.as_object().unwrap().values().next().unwrap().as_str().unwrap()).unwrap()
    }

    /// The words of a page, with one space for any markup between them.
    pub async fn words(&self, path: &str) -> String {
        let html = self.page(path).await.replace("<!--<() />-->", "");
        let texts = html
            .split_once("<main>")
            .unwrap()
            .1
            .split('<')
            .map(|part| part.split_once('>').map_or("", |(_, text)| text));
        texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    }

    pub async fn export(&self) -> Value {
        self.get("/me/export.json").await.json().await.unwrap()
    }

    pub async fn latest_replay(&self) -> String {
        self.export().await["games"][0]["path"].as_str().unwrap().to_owned()
    }

    /// Posts a form that answers with a new cookie, and takes it.
    pub async fn submit_for_cookie(&mut self, action: &str, fields: &[(&str, &str)]) {
        let request = self.request(reqwest::Method::POST, &format!("/api/{action}")).header("accept", "text/html");
        let response = request.form(fields).send().await.unwrap();
        self.cookie = response.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap().to_owned();
    }

    /// Gives the path of the new challenge.
    pub async fn challenge(&self, dare: &str) -> String {
        self.submit("create_challenge", &[("name", "Max"), ("dare", dare)]).await
    }

    /// Presses Start on the puzzle at `path`.
    pub async fn begin(&self, name: &str, path: &str) {
        let id = self.data(path).await["id"].take();
        self.submit("begin_attempt", &[("name", name), ("puzzle", id.as_str().unwrap())]).await;
    }

    /// Acts in the attempt at `path`, and gives the push that answers.
    pub async fn attempt(&self, path: &str, action: Value) -> Value {
        let playing = self.data(path).await["stage"]["playing"].take();
        let request = json!({"id": playing["seq"], "ask": {"party": [0, {"round": 1, "action": action}]}});
        self.call("play", json!({"room": playing["room"], "request": request, "seen": null})).await[0].take()
    }
}

impl Duel {
    /// A whole game of Duel that `winner` takes in this many guesses. Both codes are 5281. Gives the room.
    pub async fn won(server: &TestServer, winner: (&Browser, &str), loser: (&Browser, &str), guesses: usize) -> String {
        let mut duel = Self::between(winner, loser, "duel", ["5281"; 2]).await;
        let mut made = 0;
        for turn in 1.. {
            let mover = if turn % 2 == 1 { &mut duel.first } else { &mut duel.second };
            made += usize::from(mover.seat == 0);
            mover.guess(turn, if made == guesses { "5281" } else { "0123" }).await;
            if made == guesses {
                break;
            }
        }
        server.wait(2).await;
        duel.code
    }
}
