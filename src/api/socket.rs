//! The WebSocket: pushes go down it, and requests come up it to the same code as a POST's.

use crate::{
    protocol::{BEAT, MAX_MESSAGE_BYTES, Push, Refusal, ToServer, Topic},
    server::{Caller, Reply, Server, Slot, Subscription, assets},
};
use axum::{
    extract::{
        Query, State, WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    http::request::Parts,
    response::Response,
};
use futures::StreamExt;
use serde::Deserialize;
use std::{error::Error, sync::Arc, time::Duration};
use tokio::time::{Instant, sleep, sleep_until, timeout};

/// The defaults are 128 KiB each way, for every player.
const READ_BUFFER_BYTES: usize = 256;
const MAX_UNSENT_BYTES: usize = 1024 * 1024;
/// Hanging up on unread data resets the connection, which could take our last words with it.
const LAST_WORDS: Duration = Duration::from_millis(250);

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Follow {
    build: String,
    /// A [`Topic`] as JSON, read only once the build is known to be ours.
    topic: String,
}

pub async fn upgrade(
    State(server): State<Arc<Server>>,
    Query(follow): Query<Follow>,
    request: Parts,
    upgrade: WebSocketUpgrade,
) -> Response {
    let (caller, slot) = (Caller::of(&request), server.capacity.keep());
    upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(MAX_UNSENT_BYTES)
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .on_upgrade(move |socket| async move {
            // A task of its own holds only the socket, and lets go of everything the upgrade needed.
            match subscribe(&server, caller, &follow).await {
                Ok(subscription) => drop(tokio::spawn(Connection { socket, subscription, _slot: slot }.run())),
                Err(push) => hang_up(&mut { socket }, push).await,
            }
        })
}

async fn subscribe(
    server: &Arc<Server>,
    caller: Result<Caller, Refusal>,
    follow: &Follow,
) -> Result<Subscription, Push> {
    if follow.build != assets::build() {
        return Err(Push::Outdated);
    }
    let topic = serde_json::from_str(&follow.topic).map_err(|_| refused(Refusal::Malformed))?;
    let subscribed = server.subscribe(caller.map_err(refused)?, topic, None).await;
    subscribed.inspect_err(|refusal| server.metrics.refuse(*refusal)).map_err(refused)
}

struct Connection {
    socket: WebSocket,
    subscription: Subscription,
    _slot: Slot,
}

impl Connection {
    // An `async fn` would keep `self` twice in its future, and there is one per player.
    #[expect(clippy::manual_async_fn)]
    fn run(mut self) -> impl Future<Output = ()> {
        async move {
            let (mut last_sent, mut last_heard) = (Instant::now(), Instant::now());
            let mut beat_unanswered = false;
            let mut silence = std::pin::pin!(sleep_until(last_sent + BEAT));
            loop {
                // Putting a timer off is one store. Letting it ring would wake every player's task every few seconds.
                if !beat_unanswered {
                    silence.as_mut().reset(last_sent.min(last_heard) + BEAT);
                }
                let push = tokio::select! {
                    biased;
                    push = self.subscription.inbox.next() => match push {
                        Some(push) => push,
                        None => return,
                    },
                    message = self.socket.recv() => {
                        (last_heard, beat_unanswered) = (Instant::now(), false);
                        if Box::pin(self.receive(message)).await { continue } else { return }
                    }
                    () = &mut silence => {
                        if std::mem::replace(&mut beat_unanswered, true) {
                            return;
                        }
                        silence.as_mut().reset(Instant::now() + BEAT);
                        Push::Beat
                    }
                };
                if !Box::pin(send(&mut self.socket, push)).await {
                    return;
                }
                last_sent = Instant::now();
            }
        }
    }

    /// Says whether the connection goes on.
    async fn receive(&mut self, message: Option<Result<Message, axum::Error>>) -> bool {
        let Subscription { server, caller, topic, outbox, .. } = &self.subscription;
        match message {
            Some(Ok(Message::Text(text))) => match (serde_json::from_str(&text), *topic) {
                (Ok(ToServer::Beat), _) => {}
                (Ok(ToServer::Request(request)), Topic::Room(code, _)) => {
                    drop(text);
                    server.answer(*caller, code, request, Reply { outbox, seen: None }).await;
                }
                _ => outbox.send(refused(Refusal::Malformed)),
            },
            Some(Ok(Message::Binary(_))) => outbox.send(refused(Refusal::Malformed)),
            // After a close, the next read sends the reply and ends the stream.
            Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Close(_))) => {}
            Some(Err(error)) => {
                match error.source().and_then(|source| source.downcast_ref()) {
                    Some(tungstenite::Error::Capacity(_)) => {
                        hang_up(&mut self.socket, refused(Refusal::TooLarge)).await
                    }
                    Some(tungstenite::Error::Utf8(_)) => hang_up(&mut self.socket, refused(Refusal::Malformed)).await,
                    _ => {}
                }
                return false;
            }
            None => return false,
        }
        true
    }
}

fn refused(refusal: Refusal) -> Push {
    Push::Refused { id: None, refusal }
}

async fn send(socket: &mut WebSocket, push: Push) -> bool {
    let text = serde_json::to_string(&push).expect("pushes are plain data");
    matches!(timeout(2 * BEAT, socket.send(Message::text(text))).await, Ok(Ok(())))
}

async fn hang_up(socket: &mut WebSocket, last: Push) {
    if send(socket, last).await && matches!(timeout(BEAT, socket.send(Message::Close(None))).await, Ok(Ok(()))) {
        sleep(LAST_WORDS).await;
    }
}
