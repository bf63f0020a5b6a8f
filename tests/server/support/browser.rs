use super::{Socket, TestServer};
use codeclash::server::assets::build;
use reqwest::{Client, Method, RequestBuilder, Response, redirect::Policy};
use serde_json::{Value, json};
use std::net::SocketAddr;

/// One player's cookie jar.
#[derive(Clone)]
pub struct Browser {
    pub address: SocketAddr,
    pub cookie: String,
    client: Client,
}

impl Browser {
    pub async fn new(server: &TestServer) -> Self {
        let client = Client::builder().no_proxy().redirect(Policy::none()).pool_max_idle_per_host(0).build().unwrap();
        let mut browser = Self { address: server.address, cookie: String::new(), client };
        browser.cookie = cookie_of(&browser.get("/how-to-play").await);
        browser
    }

    pub fn with_cookie(&self, cookie: &str) -> Self {
        Self { cookie: cookie.to_owned(), ..self.clone() }
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, format!("http://{}{path}", self.address)).header("cookie", &self.cookie)
    }

    pub async fn get(&self, path: &str) -> Response {
        self.request(Method::GET, path).send().await.unwrap()
    }

    pub async fn page(&self, path: &str) -> String {
        self.get(path).await.text().await.unwrap()
    }

    /// Posts a plain form, and gives the address it leads to.
    pub async fn submit(&self, action: &str, fields: &[(&str, &str)]) -> String {
        let request = self.request(Method::POST, &format!("/api/{action}")).header("accept", "text/html");
        let response = request.form(fields).send().await.unwrap();
        assert_eq!(response.status(), 302);
        response.headers()["location"].to_str().unwrap().to_owned()
    }

    /// Calls a server function as the WASM does.
    pub async fn call(&self, function: &str, arguments: Value) -> Value {
        let request = self.request(Method::POST, &format!("/api/{function}")).json(&arguments);
        request.send().await.unwrap().json().await.unwrap()
    }

    pub async fn poll(&self, topic: &Value, seen: Option<Value>) -> Value {
        self.call("poll", json!({"build": build(), "topic": topic, "seen": seen})).await
    }

    pub async fn create_room(&self, name: &str, game: &str) -> String {
        let path = self.submit("create_room", &[("name", name), ("game", game)]).await;
        path.strip_prefix("/r/").unwrap_or_else(|| panic!("refused: {path}")).to_owned()
    }

    pub async fn host_party(&self) -> String {
        self.submit("host_party", &[("name", "Max")]).await.strip_prefix("/r/").unwrap().to_owned()
    }

    pub async fn join(&self, name: &str, code: &str) -> String {
        self.submit("join_room", &[("name", name), ("code", code)]).await
    }

    pub async fn follow(&self, topic: Value) -> Socket {
        Socket::open(self, build(), &topic.to_string(), None).await.unwrap()
    }

    /// A socket on the room, and the view that it opens with.
    pub async fn enter(&self, code: &str) -> (Socket, Value) {
        let mut socket = self.follow(json!({"room": [code, {"prefer": 0}]})).await;
        let view = socket.view().await;
        (socket, view)
    }
}

/// The refusal that a form was sent back with.
pub fn refusal_in(location: &str) -> Value {
    let query: Vec<(String, String)> = serde_urlencoded::from_str(location.split_once('?').unwrap().1).unwrap();
    serde_json::from_str(&query.iter().find(|(name, _)| name == "refused").unwrap().1).unwrap()
}

pub fn cookie_of(response: &Response) -> String {
    response.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap().to_owned()
}
