use crate::game::Timestamp;
use std::{
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
    time::{Duration, Instant, SystemTime},
};

/// The server's only source of the time of day.
#[derive(Clone)]
pub enum Clock {
    System {
        started: Instant,
    },
    /// Stands still until it is advanced.
    Manual(Arc<AtomicI64>),
}

impl Clock {
    pub fn system() -> Self {
        Self::System { started: Instant::now() }
    }

    pub fn now(&self) -> Timestamp {
        match self {
            Self::System { .. } => Timestamp(0) + SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
            Self::Manual(millis) => Timestamp(millis.load(Ordering::SeqCst)),
        }
    }
}

/// Rate limits run on time that never goes back, or setting the date would lock players out.
impl governor::clock::Clock for Clock {
    type Instant = Duration;

    fn now(&self) -> Duration {
        match self {
            Self::System { started } => started.elapsed(),
            Self::Manual(_) => self.now().since(Timestamp(0)),
        }
    }
}
