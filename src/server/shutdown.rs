//! Stopping without losing anything: what has been accepted is finished, and everyone is sent to reconnect.

use super::Server;
use std::time::Duration;
use tokio::time::{sleep, timeout};

/// Well inside the 5 s that the least patient host allows.
const GRACE: Duration = Duration::from_secs(2);

impl Server {
    pub fn is_closing(&self) -> bool {
        *self.closing.borrow()
    }

    pub async fn closed(&self) {
        // It fails only once the server is gone.
        let _ = self.closing.subscribe().wait_for(|closing| *closing).await;
    }

    pub async fn shut_down(&self) {
        self.closing.send_replace(true);
        let drained = async {
            while self.capacity.open() > 0 {
                self.lobby.lock().disconnect_all();
                for code in self.rooms.codes() {
                    // Taking the room waits for its commit, and so for that one's acknowledgement.
                    if let Some(mut live) = self.loaded_room(code).await {
                        live.audience.viewers().for_each(|viewer| viewer.outbox.close());
                    }
                }
                sleep(Duration::from_millis(20)).await;
            }
            // In line behind whatever is still to be written.
            self.store.write(Vec::new()).await
        };
        if timeout(GRACE, drained).await.is_err() {
            tracing::warn!(connections = self.capacity.open(), "stopping with connections still open");
        }
    }
}
