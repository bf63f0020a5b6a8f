use super::{Browser, Socket, TestServer};
use serde_json::{Value, json};

/// A master and breakers before the first round, each at the index of their seat.
pub struct Party {
    pub code: String,
    pub browsers: Vec<Browser>,
    pub sockets: Vec<Socket>,
    requests: i64,
}

impl Party {
    pub async fn gather(server: &TestServer, breakers: usize) -> Self {
        let mut browsers = vec![Browser::new(server).await];
        let code = browsers[0].host_party().await;
        for seat in 1..=breakers {
            browsers.push(Browser::new(server).await);
            assert_eq!(browsers[seat].join(&format!("Breaker {seat}"), &code).await, format!("/r/{code}"));
        }
        let mut party = Self { code, browsers, sockets: Vec::new(), requests: 0 };
        party.reconnect().await;
        party
    }

    /// Gives the views that the new connections open with.
    pub async fn reconnect(&mut self) -> Vec<Value> {
        let mut views = Vec::new();
        self.sockets.clear();
        for browser in &self.browsers {
            let (socket, view) = browser.enter(&self.code).await;
            self.sockets.push(socket);
            views.push(view);
        }
        views
    }

    /// Acts in the first round, and gives the push that answers.
    pub async fn act(&mut self, seat: usize, action: Value) -> Value {
        self.requests += 1;
        self.sockets[seat].ask(self.requests, json!({"party": [seat, {"round": 1, "action": action}]})).await
    }

    pub async fn control(&mut self, control: Value) -> Value {
        self.act(0, json!({"control": control})).await
    }

    /// Gives the refusal, if there is one.
    pub async fn say(&mut self, seat: usize, say: Value) -> Value {
        self.requests += 1;
        self.sockets[seat].refusal(self.requests, json!({"say": [seat, say]})).await
    }

    /// Gives the routes for calls.
    pub async fn join_voice(&mut self, seat: usize) -> Value {
        self.sockets[seat]
            .request(0, json!({"say": [seat, {"voice": {"tab": 1, "muted": false, "ousts": true}}]}))
            .await;
        self.sockets[seat].until(|push| push.pointer("/talk/ice").filter(|ice| !ice.is_null())).await
    }

    pub async fn refusal(&mut self, seat: usize, action: Value) -> Value {
        self.act(seat, action).await["refused"]["refusal"]["illegal"].take()
    }
}

/// Settings with every option off.
pub fn sized(length: u8, colours: u8) -> Value {
    json!({
        "length": length, "colours": colours, "countdown": 0,
        "open_guesses": false, "race_along": false, "classroom": false,
    })
}

pub fn classroom() -> Value {
    let mut settings = sized(4, 6);
    settings["classroom"] = json!(true);
    settings
}
