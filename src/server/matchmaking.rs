//! Quick match: tickets in the store's queue, paired per game among those who are connected.

use super::{Caller, Outbox, Server, cluster::Message};
use crate::{
    game::{Game, Matchup, Settings},
    protocol::{Refusal, RoomCode, Ticket},
    store::{PlayerId, Queued, Write},
};
use futures::future::join_all;
use tokio::sync::{Mutex, MutexGuard, Notify, RwLock, RwLockReadGuard, RwLockWriteGuard};

/// Enough to share each sync to disk, and few enough that moves do not wait behind them.
const PAIRS_AT_ONCE: usize = 32;

/// Keeps a ticket's changes, and what its holder hears of them, in one order. Different players' go side by side.
pub struct Queue {
    whole: RwLock<()>,
    /// By the first byte of the player's id.
    tickets: [Mutex<()>; 256],
    changed: Notify,
}

impl Default for Queue {
    fn default() -> Self {
        Self { whole: RwLock::default(), tickets: std::array::from_fn(|_| Mutex::default()), changed: Notify::new() }
    }
}

impl Queue {
    pub async fn lock(&self) -> RwLockWriteGuard<'_, ()> {
        self.whole.write().await
    }

    pub async fn lock_ticket(&self, player: PlayerId) -> (MutexGuard<'_, ()>, RwLockReadGuard<'_, ()>) {
        (self.tickets[usize::from(player.0[0])].lock().await, self.whole.read().await)
    }

    /// However often this is asked before the next pairing begins, there is one.
    pub fn pair_soon(&self) {
        self.changed.notify_one();
    }
}

impl Server {
    /// Takes a ticket. It is matched only while the player's lobby page is connected.
    pub async fn join_queue(&self, caller: Caller, name: &str, game: Game) -> Result<(), Refusal> {
        if self.options.no_quick_match {
            return Err(Refusal::NoQuickMatch);
        }
        self.allow_new_room()?;
        let holder = self.admit(caller, name).await?;
        let _ticket = self.queue.lock_ticket(caller.player).await;
        let since = self.clock.now();
        self.store.write(vec![Write::Player(holder.clone(), since), Write::Enqueue { holder, game, since }]).await?;
        self.tell_ticket(caller.player, Some(Ticket { game, since, matched: None }));
        self.queue.pair_soon();
        Ok(())
    }

    /// Gives up the ticket, unless it was matched first: then the room is returned, and the game is on.
    pub async fn leave_queue(&self, caller: Caller) -> Result<Option<RoomCode>, Refusal> {
        self.limits.allow_command(caller)?;
        let _ticket = self.queue.lock_ticket(caller.player).await;
        self.store.write(vec![Write::Withdraw(caller.player)]).await?;
        let ticket = self.store.ticket(caller.player).await?;
        self.tell_ticket(caller.player, ticket);
        Ok(ticket.and_then(|ticket| ticket.matched))
    }

    /// Tells a player's lobby tabs, on whichever instance, what became of their ticket.
    pub(super) fn tell_ticket(&self, player: PlayerId, ticket: Option<Ticket>) {
        self.lobby.lock().tell_ticket(player, ticket, self.clock.now());
        self.tell_peers(|| Message::Ticket(player, ticket));
    }

    /// For when word of a ticket may have gone astray.
    pub(super) async fn read_tickets_again(&self) {
        let _queue = self.queue.lock().await;
        let (_, at_queue) = self.lobby.lock().attendance();
        for player in at_queue {
            match self.store.ticket(player).await {
                Ok(ticket) => self.lobby.lock().tell_ticket(player, ticket, self.clock.now()),
                Err(_) => return self.lobby.lock().disconnect_queue(),
            }
        }
        self.queue.pair_soon();
    }

    pub(super) async fn stand_in_queue(&self, caller: Caller, outbox: &Outbox) -> Result<(), Refusal> {
        let _ticket = self.queue.lock_ticket(caller.player).await;
        let ticket = self.store.ticket(caller.player).await?;
        self.lobby.lock().watch(caller.player, outbox, true, ticket, self.clock.now());
        Ok(())
    }

    pub(super) async fn make_matches(&self) {
        loop {
            self.queue.changed.notified().await;
            let _queue = self.queue.lock().await;
            // A match may have been stored after all, so everyone reconnects, reads their ticket and so tries again.
            if self.pair_up().await.is_err() {
                self.lobby.lock().disconnect_queue();
            }
        }
    }

    async fn pair_up(&self) -> Result<(), Refusal> {
        let waiting = self.store.waiting().await?;
        self.lobby.lock().set_waiting(waiting.iter());
        for game in Game::ALL {
            let mut line = waiting.iter().filter(|queued| queued.ticket.game == game);
            let mut next = || line.find(|queued| self.lobby.lock().is_at_queue(queued.holder.player));
            loop {
                let pairs = Vec::from_iter(std::iter::from_fn(|| next().zip(next())).take(PAIRS_AT_ONCE));
                if pairs.is_empty() {
                    break;
                }
                let seated = join_all(
                    pairs.into_iter().map(<[_; 2]>::from).map(|pair| self.seat_pair(game, pair)).collect::<Vec<_>>(),
                );
                seated.await.into_iter().collect::<Result<(), _>>()?;
            }
        }
        Ok(())
    }

    async fn seat_pair(&self, game: Game, pair: [&Queued; 2]) -> Result<(), Refusal> {
        let holders = pair.map(|queued| queued.holder.clone()).into();
        let take_out = |code| pair.map(|queued| Write::Matched(queued.holder.player, game, code)).into();
        // Whoever overtook this says so, and that sets off the next try.
        let Some(code) = self.open_room(Matchup::open(Settings::among_strangers(game)), holders, take_out).await?
        else {
            return Ok(());
        };
        for Queued { holder, ticket } in pair {
            self.metrics.queue_wait.observe(self.clock.now().since(ticket.since).as_secs_f64());
            self.tell_ticket(holder.player, Some(Ticket { matched: Some(code), ..*ticket }));
        }
        Ok(())
    }

    pub(super) async fn expire_tickets(&self) -> Result<(), Refusal> {
        let _queue = self.queue.lock().await;
        let holders = self.store.ticket_holders().await?;
        let lapsed = self.lobby.lock().lapsed(holders, self.clock.now());
        if !lapsed.is_empty() {
            self.store.write(lapsed.into_iter().map(Write::Dequeue).collect()).await?;
        }
        Ok(())
    }
}
