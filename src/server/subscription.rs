//! A connection's hold on a room or the lobby. A socket keeps one for its life, a poll for one wait.

use super::{Caller, Outbox, Server, assets, audience::Viewer, outbox::Inbox, rooms::Freshness};
use crate::{
    game::Command,
    protocol::{BEAT, Lobby, Push, Refusal, Seen, Ticket, Topic},
};
use futures::{FutureExt, StreamExt};
use std::sync::Arc;

pub struct Subscription {
    pub server: Arc<Server>,
    pub caller: Caller,
    pub topic: Topic,
    pub outbox: Outbox,
    pub inbox: Inbox,
    unseated: bool,
}

impl Server {
    /// The inbox starts with how things stand, less what has been `seen`, and goes on with each change.
    pub async fn subscribe(
        self: &Arc<Self>,
        caller: Caller,
        topic: Topic,
        seen: Option<Seen>,
    ) -> Result<Subscription, Refusal> {
        if self.is_closing() {
            return Err(Refusal::Unavailable);
        }
        let (outbox, inbox) = Outbox::channel();
        self.lobby.lock().arrive(caller.player);
        // Made first, so that dropping it undoes whatever has been done by then.
        let mut subscription = Subscription { server: self.clone(), caller, topic, outbox, inbox, unseated: false };
        match topic {
            Topic::Menu => {
                subscription.count_as_unseated()?;
                self.lobby.lock().watch(caller.player, &subscription.outbox, false, None, self.clock.now());
            }
            Topic::Queue => {
                subscription.count_as_unseated()?;
                self.stand_in_queue(caller, &subscription.outbox).await?;
                self.say_alive();
                self.queue.pair_soon();
            }
            Topic::Room(code, stance) => {
                let mut live = self.find_room(caller, code, Freshness::Latest).await?;
                let now = live.now;
                let viewer = Viewer::new(&live.roster, caller.player, stance, &subscription.outbox, seen);
                match viewer.seat {
                    Some(seat) => live.run(self, &Command::Arrive(seat), now).await?,
                    None => subscription.count_as_unseated()?,
                }
                let live = &mut *live;
                live.audience.arrive(viewer, &mut live.roster, now)?;
                live.greet(&subscription.outbox, now);
            }
        }
        Ok(subscription)
    }

    /// Waits for news, a beat's time at most. Without `seen`, whose value means nothing to the lobby,
    /// the client has just connected and is answered at once.
    ///
    /// Nothing is kept between polls, so any of them could go to any instance.
    pub async fn poll(
        self: &Arc<Self>,
        caller: Caller,
        build: &str,
        topic: Topic,
        seen: Option<Seen>,
    ) -> Result<Vec<Push>, Refusal> {
        if build != assets::build() {
            return Ok(vec![Push::Outdated]);
        }
        let mut subscription = self.subscribe(caller, topic, seen).await?;
        let mut pushes = drain(&mut subscription.inbox);
        let is_urgent =
            |push: &Push| !matches!(push, Push::Lobby(Lobby { ticket: None | Some(Ticket { matched: None, .. }), .. }));
        if seen.is_some() && !pushes.iter().any(is_urgent) {
            pushes.extend(tokio::time::timeout(BEAT, subscription.inbox.next()).await.ok().flatten());
            pushes.extend(drain(&mut subscription.inbox));
        }
        Ok(pushes)
    }
}

/// The pushes that are ready now.
pub fn drain(inbox: &mut Inbox) -> Vec<Push> {
    std::iter::from_fn(|| inbox.next().now_or_never().flatten()).collect()
}

impl Subscription {
    fn count_as_unseated(&mut self) -> Result<(), Refusal> {
        self.server.allow_newcomer()?;
        self.server.limits.admit_unseated(self.caller)?;
        self.unseated = true;
        Ok(())
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let now = self.server.clock.now();
        if self.unseated {
            self.server.limits.release_unseated(self.caller);
        }
        self.server.lobby.lock().leave(self.caller.player, now);
        let Topic::Room(code, _) = self.topic else {
            self.server.lobby.lock().unwatch(&self.outbox, now);
            if self.topic == Topic::Queue {
                self.server.say_alive();
            }
            return;
        };
        let (server, outbox) = (self.server.clone(), self.outbox.clone());
        tokio::spawn(async move {
            if let Some(mut live) = server.loaded_room(code).await {
                let live = &mut *live;
                live.audience.leave(&outbox, &mut live.roster, now);
                live.used_at = now;
            }
        });
    }
}
