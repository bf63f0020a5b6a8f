use super::page;
use crate::{
    api,
    protocol::{Push, ToServer, Topic, json},
};
use futures::{
    StreamExt,
    channel::mpsc::{UnboundedReceiver, unbounded},
};
use gloo_events::EventListener;
use leptos::prelude::window;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, WebSocket};

/// A WebSocket to the server, closed when dropped.
pub struct Socket {
    sender: Sender,
    pushes: UnboundedReceiver<Push>,
    _listeners: [EventListener; 2],
}

#[derive(Clone)]
pub struct Sender(WebSocket);

impl Socket {
    pub fn open(topic: Topic) -> Option<Self> {
        let origin = window().location().origin().ok()?;
        let topic = String::from(js_sys::encode_uri_component(&serde_json::to_string(&topic).ok()?));
        let (after_http, build) = (origin.strip_prefix("http")?, page::data("build"));
        let socket = WebSocket::new(&format!("ws{after_http}{}?build={build}&topic={topic}", api::SOCKET)).ok()?;

        let (received, pushes) = unbounded();
        let closed = received.clone();
        let on_message = EventListener::new(&socket, "message", move |event| {
            let text = event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default();
            if !json::read(&text).is_some_and(|push| received.unbounded_send(push).is_ok()) {
                received.close_channel();
            }
        });
        let on_close = EventListener::new(&socket, "close", move |_| closed.close_channel());
        Some(Self { sender: Sender(socket), pushes, _listeners: [on_message, on_close] })
    }

    /// `None` once the socket has closed.
    pub async fn next(&mut self) -> Option<Push> {
        self.pushes.next().await
    }

    pub fn sender(&self) -> Sender {
        self.sender.clone()
    }
}

impl Sender {
    /// Says whether the message left, which is no promise that it arrives.
    pub fn send(&self, message: &ToServer) -> bool {
        self.0.ready_state() == WebSocket::OPEN
            && serde_json::to_string(message).is_ok_and(|text| self.0.send_with_str(&text).is_ok())
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        let _ = self.sender.0.close();
    }
}
