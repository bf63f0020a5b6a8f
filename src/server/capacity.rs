//! How much this server takes on. The last tenth of its connections is kept for those already playing.

use super::Options;
use parking_lot::Mutex;
use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

/// Open files that are not players: the database, listeners and the like.
const SPARE_FILES: u64 = 64;
/// A browser opens up to six, and 150 people may share a router.
const MAX_HTTP_PER_NETWORK: u32 = 1_500;

pub struct Capacity {
    max_connections: usize,
    open: AtomicUsize,
    /// `None` where addresses say nothing, or are not to be limited.
    by_network: Option<Mutex<HashMap<IpAddr, u32>>>,
}

/// One connection's share, until it is dropped.
pub struct Slot(Arc<Capacity>, Option<IpAddr>);

/// An eighth of the open files is the voice relay's.
pub fn relay_share() -> usize {
    open_files() as usize / 8
}

fn open_files() -> u64 {
    cfg_select! {
        unix => rlimit::Resource::NOFILE.get_soft().unwrap_or(1_024).min(1 << 20),
        _ => 1 << 16,
    }
}

impl Capacity {
    pub fn new(options: &Options) -> Arc<Self> {
        let allowed = open_files().saturating_sub(SPARE_FILES) as usize - relay_share();
        let is_limited = !options.no_rate_limits && options.client_ip_header.is_none();
        Arc::new(Self {
            max_connections: options.max_connections.min(allowed),
            open: AtomicUsize::new(0),
            by_network: is_limited.then(Mutex::default),
        })
    }

    pub fn open(&self) -> usize {
        self.open.load(Ordering::Relaxed)
    }

    /// Whether newcomers are turned away.
    pub fn is_crowded(&self) -> bool {
        self.open() * 10 >= self.max_connections * 9
    }

    pub fn accept(self: &Arc<Self>, network: IpAddr) -> Option<Slot> {
        if self.open() >= self.max_connections {
            return None;
        }
        if let Some(by_network) = &self.by_network {
            let mut by_network = by_network.lock();
            *Some(by_network.entry(network).or_default()).filter(|open| **open < MAX_HTTP_PER_NETWORK)? += 1;
        }
        self.open.fetch_add(1, Ordering::Relaxed);
        Some(Slot(self.clone(), Some(network)))
    }

    /// For a connection that was accepted as HTTP and goes on as a socket.
    pub fn keep(self: &Arc<Self>) -> Slot {
        self.open.fetch_add(1, Ordering::Relaxed);
        Slot(self.clone(), None)
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.0.open.fetch_sub(1, Ordering::Relaxed);
        if let Some((by_network, network)) = self.0.by_network.as_ref().zip(self.1) {
            let mut by_network = by_network.lock();
            if *by_network.entry(network).and_modify(|open| *open -= 1).or_default() == 0 {
                by_network.remove(&network);
            }
        }
    }
}
