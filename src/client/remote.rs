//! Rooms and the lobby as the server runs them.

use super::{Connection, Line, link::Link, page};
use crate::{
    game::Change,
    protocol::{Lobby, Push, RoomCode, Stance, Topic},
};
use gloo_timers::callback::Interval;
use leptos::prelude::*;

const RESEND_MS: u32 = 1_500;

/// Keeps `line` true, hands each change of the view to `apply`, and sends the oldest request until it is answered.
pub fn follow_room(line: Line, code: RoomCode, stance: Stance, seq: u32, apply: Box<dyn Fn(Change)>) {
    page::once_hydrated(move || {
        let deliver = Box::new(move |push| line.receive(push, &apply));
        let link = Link::follow(Topic::Room(code, stance), seq, line.connection, deliver);
        for pending in [line.pending, line.talk.pending] {
            let (link, mut resend) = (link.clone(), None);
            let oldest = Memo::new(move |_| pending.read().first().cloned());
            page::effect(move || {
                line.connection.track();
                resend.take();
                if let Some(request) = oldest.get() {
                    let link = link.clone();
                    let send = move || link.send(code, request.clone());
                    send();
                    resend = Some(Interval::new(RESEND_MS, send));
                }
            });
        }
    });
}

/// What the menu or the lobby shows, kept up to date, and the state of the connection that does so.
pub fn follow_lobby(topic: Topic, rendered: Lobby) -> (RwSignal<Lobby>, RwSignal<Connection>) {
    let (lobby, connection) = (RwSignal::new(rendered), RwSignal::new(Connection::Live));
    page::once_hydrated(move || {
        let deliver = move |push| {
            if let Push::Lobby(latest) = push {
                lobby.set(latest);
            }
        };
        Link::follow(topic, 0, connection, Box::new(deliver));
    });
    (lobby, connection)
}
