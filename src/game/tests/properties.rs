//! Seeded random games, with commands from anyone at any time.

use super::*;
use rand::{RngExt, seq::IndexedRandom};

const VIEWERS: [Option<Seat>; 3] = [None, Some(Seat::HOST), Some(Seat::GUEST)];

fn random_table(seed: u64) -> (Table, StdRng) {
    let mut rng = StdRng::seed_from_u64(seed);
    let game = *Game::ALL.choose(&mut rng).unwrap();
    let settings = if rng.random() { Settings::among_friends(game) } else { Settings::among_strangers(game) };
    (Table::open(settings, seed), rng)
}

/// Moves the clock on and picks a command, legal or not.
fn random_command(table: &mut Table, rng: &mut StdRng, codes: &[Code]) -> Command {
    table.now = table.now + Duration::from_secs(rng.random_range(0..6));
    let seat = Seat(rng.random_range(0..2));
    let code = codes.choose(rng).unwrap().to_string();
    let action = match rng.random_range(0..100) {
        0..10 => return Command::Join { doubled: rng.random() },
        10..12 => return Command::Reclaim(seat),
        12..14 => return Command::Tick { up_since: table.now },
        14..28 => return Command::Tick { up_since: Timestamp(0) },
        28..32 => Action::Configure { clock: *TurnClock::CHOICES.choose(rng).unwrap(), last_reply: rng.random() },
        32 if table.room.phase() != Phase::Waiting => Action::Resign,
        33..40 => Action::Rematch,
        40..55 => lock_in(&code),
        55..58 => guess("12"),
        _ => guess(&code),
    };
    Command::Play(seat, table.play(action))
}

#[test]
fn games_that_differ_only_in_a_secret_look_the_same_to_all_who_may_not_know_it() {
    let mut guesses_compared = 0;
    for seed in 0..300 {
        let ((mut one, mut rng), (mut other, _)) = (random_table(seed), random_table(seed));
        let rules = one.room.settings().game.rules();
        let owner = Seat(rng.random_range(0..2));
        let secrets = [rules.random(&mut rng), rules.random(&mut rng)];
        let mut alike: Vec<_> = (0..200).map(|_| rules.random(&mut rng)).collect();
        alike.retain(|guess| rules.score(secrets[0], *guess) == rules.score(secrets[1], *guess));

        for _ in 0..80 {
            let command = random_command(&mut one, &mut rng, &alike);
            other.now = one.now;
            let results = [(&mut one, secrets[0]), (&mut other, secrets[1])].map(|(table, secret)| match &command {
                Command::Play(seat, Play { action: Action::LockIn(_), .. }) if *seat == owner => {
                    table.act(owner, lock_in(&secret.to_string()))
                }
                _ => table.run(&command),
            });
            if one.outcome().is_some_and(|outcome| !matches!(outcome, Outcome::Aborted { .. })) {
                break;
            }
            let reclaimed = results[0] == Ok(vec![Event::Reclaimed(owner)]);
            for viewer in VIEWERS.into_iter().filter(|viewer| *viewer != Some(owner) || reclaimed) {
                let sent = |table: &Table, result: &Result<Vec<Event>, Illegal>| {
                    let push = result.as_ref().map(|events| table.room.change(viewer, events));
                    serde_json::to_string(&(push, table.room.view(viewer))).unwrap()
                };
                assert_eq!(sent(&one, &results[0]), sent(&other, &results[1]), "seed {seed}");
            }
        }
        guesses_compared += one.room.view(None).rows.len();
    }
    assert!(guesses_compared > 1_000, "only {guesses_compared} guesses were compared");
}

#[test]
fn pushes_keep_every_view_true_and_the_stored_log_rebuilds_the_room() {
    let mut rematches = 0;
    for seed in 0..100 {
        let (mut table, mut rng) = random_table(seed);
        let codes: Vec<_> = (0..8).map(|_| table.room.settings().game.rules().random(&mut rng)).collect();
        let mut views = VIEWERS.map(|viewer| table.room.view(viewer));
        for _ in 0..200 {
            let command = random_command(&mut table, &mut rng, &codes);
            let Ok(events) = table.run(&command) else { continue };
            for (viewer, view) in VIEWERS.into_iter().zip(&mut views) {
                view.apply(table.room.change(viewer, &events));
                assert_eq!(*view, table.room.view(viewer), "seed {seed}");
            }
        }
        let opened = table.log.iter().rposition(|(_, event)| event.opens_game()).unwrap();
        let (times, events): (Vec<_>, Vec<_>) = table.log[opened..].iter().cloned().unzip();
        let stored = codec::decode(codec::FORMAT, &codec::encode(&events)).unwrap();
        assert_eq!(Matchup::replay(times.into_iter().zip(&stored)).as_ref(), Some(&table.room), "seed {seed}");
        rematches += table.room.game() - 1;
    }
    assert!(rematches > 50, "only {rematches} rematches were played");
}
