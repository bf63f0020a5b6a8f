//! Live rooms, matchmaking and everything else that stands between a request and the store.

pub mod archive;
pub mod assets;
mod attendance;
mod audience;
pub mod calendar;
mod clock;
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
mod names;
mod news;
mod options;
mod outbox;
pub mod players;
pub mod puzzles;
mod relay;
mod requests;
pub mod room_codes;
mod rooms;
mod roster;
mod seating;
mod subscription;
mod talk;
pub mod tls;
mod uptime;

pub use clock::Clock;
pub use identity::Caller;
pub use options::Options;
pub use outbox::Outbox;
pub use requests::{Reply, Snapshot};
pub use subscription::{Subscription, drain};

use crate::store::Store;
use std::sync::Arc;

pub struct Server {
    pub options: Options,
    pub clock: Clock,
    pub store: Store,
    limits: limits::Limits,
    /// `None` with voice turned off.
    routes: Option<talk::Routes>,
    uptime: uptime::Uptime,
    rooms: rooms::Rooms,
    lobby: parking_lot::Mutex<lobby::Hall>,
    /// Held across every change to the queue, so that a cancel and a match never overlap.
    queue: tokio::sync::Mutex<()>,
}

impl Server {
    /// Starts the background work too, which runs for as long as the runtime does.
    pub fn start(options: Options, clock: Clock, store: Store) -> Arc<Self> {
        let server = Arc::new(Self {
            limits: limits::Limits::new(&clock, !options.no_rate_limits),
            routes: talk::Routes::open(&options, &clock),
            uptime: uptime::Uptime::new(clock.now()),
            rooms: rooms::Rooms::default(),
            lobby: Default::default(),
            queue: Default::default(),
            options,
            clock,
            store,
        });
        server.keep_house();
        server
    }
}
