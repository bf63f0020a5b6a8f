//! The work that time sets off. Each chore has its own task, so a stuck database delays no other.

use super::Server;
use crate::{protocol::RoomCode, store::Write};
use std::{sync::Arc, time::Duration};
use tokio::time::MissedTickBehavior;

/// Longer than any clock, so a room that has moved within this time is in some instance's care.
const UNATTENDED: Duration = Duration::from_secs(330);

impl Server {
    pub(super) fn keep_house(self: &Arc<Self>) {
        let matchmaker = self.clone();
        tokio::spawn(async move { matchmaker.make_matches().await });
        self.every(Duration::from_millis(40), |server| async move { server.ring_alarms() });
        self.every(
            Duration::from_millis(500),
            |server| async move { server.lobby.lock().announce(server.clock.now()) },
        );
        self.every(Duration::from_secs(1), |server| async move { server.beat().await });
        self.every(Duration::from_secs(15), |server| async move { server.sweep().await });
        self.every(Duration::from_secs(1), |server| async move { server.say_alive() });
        self.every(Duration::from_secs(1), |server| async move { server.drop_silent_peers().await });
        self.every(Duration::from_secs(60 * 60), |server| async move { server.delete_old_history().await });
    }

    fn every<F: Future<Output = ()> + Send>(
        self: &Arc<Self>,
        period: Duration,
        chore: impl Fn(Arc<Self>) -> F + Send + 'static,
    ) {
        let server = self.clone();
        tokio::spawn(async move {
            let mut ticks = tokio::time::interval(period);
            ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
            loop {
                ticks.tick().await;
                chore(server.clone()).await;
            }
        });
    }

    fn ring_alarms(self: &Arc<Self>) {
        // After an outage every room is woken, so that running clocks restart at once.
        let recovered = if self.uptime.take_recovery() { self.rooms.codes() } else { Vec::new() };
        self.rooms.take_due(self.clock.now()).into_iter().chain(recovered).for_each(|code| self.wake_apart(code));
    }

    fn wake_apart(self: &Arc<Self>, code: RoomCode) {
        let server = self.clone();
        tokio::spawn(async move { server.wake(code).await });
    }

    /// Proves that the server and its database are up, while any room depends on that or it is in doubt.
    pub async fn beat(&self) {
        let is_needless = self.rooms.is_empty() && !self.uptime.has_failed();
        let up = is_needless || self.store.write(vec![Write::Heartbeat(self.clock.now())]).await.is_ok();
        self.uptime.record(up, self.clock.now());
    }

    pub async fn is_healthy(&self) -> bool {
        !self.uptime.has_failed()
            && matches!(tokio::time::timeout(Duration::from_secs(2), self.store.ping()).await, Ok(Ok(())))
    }

    pub async fn delete_old_history(&self) {
        if let Some(days) = self.options.keep_days {
            // A failure has been logged, and the next hour tries again.
            let _ =
                self.store.delete_history_before(self.clock.now() - Duration::from_hours(24 * u64::from(days))).await;
        }
    }

    /// Times out and closes the rooms that nobody has loaded, and forgets what has expired.
    pub async fn sweep(&self) {
        let now = self.clock.now();
        self.rooms.forget_unloaded();
        self.limits.forget_idle(now);
        // The store has logged any failure, and the next sweep tries again.
        let _ = (self.expire_tickets().await, self.expire_moves().await);
        let due = if self.cluster.as_ref().is_some_and(|cluster| cluster.size() > 1) {
            self.store.quiet_due_rooms(now, now - UNATTENDED).await
        } else {
            self.store.due_rooms(now).await
        };
        for code in due.unwrap_or_default() {
            if !self.rooms.contains(code) {
                self.wake(code).await;
            }
        }
    }
}
