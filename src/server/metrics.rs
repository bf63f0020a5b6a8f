//! What an operator can watch, in Prometheus's text format. No label names a player or a room.

use super::Server;
use crate::protocol::Refusal;
use prometheus_client::{
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};
use serde::Serialize;
use serde_json::Value;

type Counters = Family<Vec<(&'static str, String)>, Counter>;

pub struct Metrics {
    registry: Registry,
    gauges: [Gauge; 4],
    pub queue_wait: Histogram,
    pub command: Histogram,
    pub commit: Histogram,
    started: Counters,
    finished: Counters,
    refusals: Counters,
}

/// An enum's variant as it is called on the wire, with nothing of its contents.
pub fn variant(value: impl Serialize) -> String {
    match serde_json::to_value(value) {
        Ok(Value::String(name)) => name,
        Ok(Value::Object(fields)) => fields.into_iter().next().map(|(name, _)| name).unwrap_or_default(),
        _ => String::new(),
    }
}

impl Default for Metrics {
    fn default() -> Self {
        let mut registry = Registry::with_prefix("codeclash");
        let gauges = [
            ("players", "Players with a page open on this instance"),
            ("rooms", "Rooms in memory"),
            ("connections", "Open connections"),
            ("instances", "Instances that this one hears, itself included"),
        ];
        let gauges = gauges.map(|(name, help)| {
            let gauge = Gauge::default();
            registry.register(name, help, gauge.clone());
            gauge
        });
        let [queue_wait, command, commit] = [
            ("queue_wait_seconds", "From taking a ticket to being matched", 0.05),
            ("command_seconds", "From a player's request to its answer", 0.000_25),
            ("commit_seconds", "From a room's decision to its being on disk", 0.000_25),
        ]
        .map(|(name, help, least)| {
            let histogram = Histogram::new(exponential_buckets(least, 2.0, 15));
            registry.register(name, help, histogram.clone());
            histogram
        });
        let [started, finished, refusals] = [
            ("games_started", "Games that reached their first turn, by kind"),
            ("games_finished", "Games finished, by kind and outcome"),
            ("refusals", "Requests refused, by reason"),
        ]
        .map(|(name, help)| {
            let counters = Counters::default();
            registry.register(name, help, counters.clone());
            counters
        });
        Self { registry, gauges, queue_wait, command, commit, started, finished, refusals }
    }
}

impl Metrics {
    pub fn start_game(&self, kind: &str) {
        self.started.get_or_create(&vec![("kind", kind.to_owned())]).inc();
    }

    pub fn finish_game(&self, kind: &str, outcome: String) {
        self.finished.get_or_create(&vec![("kind", kind.to_owned()), ("outcome", outcome)]).inc();
    }

    pub fn refuse(&self, refusal: Refusal) {
        let reason = if let Refusal::Illegal(illegal) = refusal { variant(illegal) } else { variant(refusal) };
        self.refusals.get_or_create(&vec![("reason", reason)]).inc();
    }
}

impl Server {
    pub fn report(&self) -> String {
        let instances = self.cluster.as_ref().map_or(1, |cluster| cluster.size());
        let levels = [self.lobby.lock().attendance().0 as usize, self.rooms.len(), self.capacity.open(), instances];
        self.metrics.gauges.iter().zip(levels).for_each(|(gauge, level)| _ = gauge.set(level as i64));
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.metrics.registry).expect("a string takes any text");
        text
    }
}
