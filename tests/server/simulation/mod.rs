//! Seeded runs of the real server and its database, with rooms of every kind, under players who send anything
//! at any time over a network that delays, reorders and repeats. `SIMULATION_SEEDS=100..200` runs others.

mod asks;
mod checks;
mod run;
mod tab;

use run::{Kind, Run};
use std::collections::BTreeSet;

const STEPS: usize = 250;

/// `expected` are things that must have happened at least once, or the runs proved little.
async fn simulate(kind: Kind, expected: &[&str]) {
    let seeds = std::env::var("SIMULATION_SEEDS").unwrap_or("0..4".to_owned());
    let (first, end) = seeds.split_once("..").expect("SIMULATION_SEEDS is a range, such as 0..100");
    let mut happened = BTreeSet::new();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        println!("{kind:?}, seed {seed}");
        let mut run = Run::begin(kind, seed).await;
        for _ in 0..STEPS {
            run.step().await;
            run.check().await;
        }
        happened.extend(run.finish().await);
    }
    let missing = Vec::from_iter(expected.iter().filter(|thing| !happened.contains(**thing)));
    assert!(missing.is_empty(), "{missing:?} is not among {happened:?}");
}

#[tokio::test]
async fn friends() {
    simulate(Kind::Friends, &["guessed", "missed", "clock_restarted", "ended", "rematch_offered", "repeat"]).await;
}

#[tokio::test]
async fn strangers() {
    simulate(Kind::Strangers, &["guessed", "missed", "clock_restarted", "ended", "rematch_offered", "repeat"]).await;
}

#[tokio::test]
async fn a_party() {
    simulate(Kind::Party, &["guessed", "stood", "configured", "ended", "repeat"]).await;
}

#[tokio::test]
async fn an_attempt() {
    simulate(Kind::Attempt, &["guessed", "ended", "repeat"]).await;
}
