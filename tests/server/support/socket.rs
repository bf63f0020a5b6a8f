use super::Browser;
use codeclash::protocol::BEAT;
use futures::{SinkExt, StreamExt, stream::SplitStream};
use serde_json::{Value, json};
use std::time::Duration;
use tokio::{net::TcpStream, sync::mpsc, time::timeout};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream,
    tungstenite::{self, Message, client::IntoClientRequest},
};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Socket {
    stream: SplitStream<WebSocketStream<MaybeTlsStream<TcpStream>>>,
    outgoing: mpsc::UnboundedSender<Message>,
    /// Every message read so far but the beats, exactly as it was sent.
    pub heard: Vec<String>,
}

impl Socket {
    pub async fn open(browser: &Browser, build: &str, topic: &str, origin: Option<&str>) -> tungstenite::Result<Self> {
        let query = serde_urlencoded::to_string([("build", build), ("topic", topic)]).unwrap();
        let mut request = format!("ws://{}/api/socket?{query}", browser.address).into_client_request()?;
        request.headers_mut().insert("cookie", browser.cookie.parse().unwrap());
        request.headers_mut().extend(origin.map(|origin| (reqwest::header::ORIGIN, origin.parse().unwrap())));
        let (stream, _) = tokio_tungstenite::connect_async_with_config(request, None, true).await?;
        let ((mut sink, stream), (outgoing, mut queued)) = (stream.split(), mpsc::unbounded_channel());
        // Beats keep the socket alive for however long the test leaves it unread.
        tokio::spawn(async move {
            while let Some(message) = timeout(BEAT / 2, queued.recv()).await.unwrap_or(Some(r#""beat""#.into()))
                && sink.send(message).await.is_ok()
            {}
        });
        Ok(Self { stream, outgoing, heard: Vec::new() })
    }

    pub async fn send(&mut self, message: impl Into<Message>) {
        self.outgoing.send(message.into()).unwrap();
        tokio::task::yield_now().await;
    }

    pub fn fall_silent(&mut self) {
        self.outgoing = mpsc::unbounded_channel().0;
    }

    /// The next push, beats included, or `None` once the server has hung up.
    pub async fn read(&mut self) -> Option<Value> {
        let message = timeout(PATIENCE, self.stream.next()).await.expect("the server went silent");
        let Some(Ok(Message::Text(text))) = message else { return None };
        self.heard.extend((text != r#""beat""#).then(|| text.to_string()));
        Some(serde_json::from_str(&text).unwrap())
    }

    /// Skips pushes until `pick` finds something in one.
    pub async fn until(&mut self, pick: impl Fn(&Value) -> Option<&Value>) -> Value {
        let found = async {
            loop {
                let push = self.read().await.expect("the server hung up");
                if let Some(found) = pick(&push) {
                    return found.clone();
                }
            }
        };
        timeout(PATIENCE, found).await.expect("the push never came")
    }

    /// The body of the next push of this kind.
    pub async fn next(&mut self, kind: &str) -> Value {
        self.until(|push| push.get(kind)).await
    }

    /// Waits for a push that has `value` at this JSON pointer.
    pub async fn sees(&mut self, pointer: &str, value: Value) {
        self.until(|push| push.pointer(pointer).filter(|found| **found == value)).await;
    }

    pub async fn sees_away(&mut self, seat: u64) {
        let is_away = |person: &&Value| person["seat"] == seat && !person["away_since"].is_null();
        self.until(|push| push.pointer("/people/seats")?.as_array()?.iter().find(is_away)).await;
    }

    /// The next whole view, of a duel or a party.
    pub async fn view(&mut self) -> Value {
        self.until(|push| push.pointer("/room/change/whole").or(push.pointer("/room/change/party"))).await
    }

    pub async fn closed(&mut self) {
        timeout(PATIENCE, async { while self.read().await.is_some() {} }).await.expect("the server never hung up");
    }

    pub async fn request(&mut self, id: i64, ask: Value) {
        self.send(json!({"request": {"id": id, "ask": ask}}).to_string()).await;
    }

    /// Sends a request, and gives the push that answers it.
    pub async fn ask(&mut self, id: i64, ask: Value) -> Value {
        self.request(id, ask).await;
        let names_it =
            |push: &Value| ["/room/ack", "/done", "/refused/id"].map(|at| push.pointer(at) == Some(&json!(id)));
        self.until(|push| names_it(push).contains(&true).then_some(push)).await
    }

    /// Sends a request, and gives the reason it was refused.
    pub async fn refusal(&mut self, id: i64, ask: Value) -> Value {
        self.ask(id, ask).await["refused"]["refusal"].take()
    }
}
