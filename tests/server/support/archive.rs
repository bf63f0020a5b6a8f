use super::{Browser, cookie_of};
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
        self.cookie = cookie_of(&request.form(fields).send().await.unwrap());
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
