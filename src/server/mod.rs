//! Live rooms, matchmaking and everything else that stands between a request and the store.

pub mod archive;
pub mod assets;
mod attendance;
mod audience;
pub mod calendar;
mod capacity;
mod clock;
mod cluster;
mod export;
pub mod guard;
mod housekeeping;
pub mod identity;
pub mod ids;
pub mod lan;
mod limits;
mod links;
mod live_room;
mod lobby;
mod matchmaking;
mod metrics;
pub mod names;
mod news;
mod options;
mod outbox;
pub mod players;
pub mod puzzles;
pub mod relay;
mod requests;
pub mod room_codes;
mod rooms;
mod roster;
mod seating;
mod shutdown;
mod subscription;
mod talk;
pub mod tls;
mod uptime;

pub use capacity::Slot;
pub use clock::Clock;
pub use identity::Caller;
pub use options::{Options, Task};
pub use outbox::Outbox;
pub use requests::{Reply, Snapshot};
pub use subscription::{Subscription, drain};
pub use talk::sdp::without_addresses;

use crate::store::{Store, Unavailable};
use rand::rngs::StdRng;
use std::sync::Arc;

pub struct Server {
    pub options: Options,
    pub clock: Clock,
    /// What the rules leave to chance. It is passed in, like the time, so that a run can be repeated.
    chance: parking_lot::Mutex<StdRng>,
    pub store: Store,
    pub capacity: Arc<capacity::Capacity>,
    pub metrics: metrics::Metrics,
    /// `None` on SQLite, where a server is alone.
    cluster: Option<cluster::Cluster>,
    closing: tokio::sync::watch::Sender<bool>,
    limits: limits::Limits,
    /// `None` with voice turned off.
    routes: Option<talk::Routes>,
    uptime: uptime::Uptime,
    rooms: rooms::Rooms,
    lobby: parking_lot::Mutex<lobby::Hall>,
    queue: matchmaking::Queue,
}

impl Server {
    /// Starts the background work too, which runs for as long as the runtime does.
    pub async fn start(options: Options, clock: Clock, chance: StdRng, store: Store) -> Result<Arc<Self>, Unavailable> {
        let (cluster, unsent) = store.bus().map(|_| cluster::Cluster::new()).unzip();
        let server = Arc::new(Self {
            capacity: capacity::Capacity::new(&options),
            metrics: Default::default(),
            cluster,
            closing: Default::default(),
            limits: limits::Limits::new(&clock, !options.no_rate_limits),
            routes: talk::Routes::open(&options, &clock),
            uptime: uptime::Uptime::new(clock.now()),
            rooms: rooms::Rooms::default(),
            lobby: Default::default(),
            queue: Default::default(),
            options,
            clock,
            chance: chance.into(),
            store,
        });
        if let Some(unsent) = unsent {
            server.share_assets().await?;
            server.join_cluster(unsent);
        }
        server.keep_house();
        Ok(server)
    }
}
