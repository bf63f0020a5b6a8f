//! Seeded random evenings, with commands from anyone at any time.

use super::*;
use crate::game::{Code, codec};
use rand::{RngExt, seq::IndexedRandom};

const SEATS: u16 = 6;

fn viewers(evening: &Evening) -> Vec<Option<Seat>> {
    evening.view(None).members.iter().map(|member| Some(member.seat)).chain([None]).collect()
}

fn random_settings(rng: &mut StdRng) -> Settings {
    let countdown = *Settings::COUNTDOWNS.choose(rng).unwrap();
    let [open_guesses, race_along, classroom] = [(); 3].map(|()| rng.random_bool(0.3));
    Settings { length: 4, colours: 4, countdown, open_guesses, race_along, classroom }
}

/// Moves the clock on and picks a command, legal or not.
fn random_command(evening: &mut Evening, rng: &mut StdRng, codes: &[Code]) -> Command {
    evening.now = evening.now + Duration::from_millis(rng.random_range(0..8_000));
    let [seat, other] = [(); 2].map(|()| Seat(rng.random_range(0..SEATS)));
    let code = codes.choose(rng).unwrap().to_string();
    let control = match rng.random_range(0..100) {
        0..6 if viewers(evening).len() <= SEATS.into() => return Command::Join { doubled: false },
        6..12 => return Command::Rejoin(seat),
        12 => return Command::Reclaim(seat),
        13 => return Command::Arrive(seat),
        14 => return Command::Tick { up_since: evening.now },
        15..20 => return Command::Tick { up_since: Timestamp(0) },
        20..22 => return evening.command(seat, Action::Leave),
        22 => return evening.command(seat, Action::TakeControls),
        23 => Control::Remove(other),
        24 => Control::HandOver(other),
        25 => Control::Lock(rng.random_bool(0.3)),
        26..28 => Control::Stop,
        28..33 => Control::Reset,
        33..36 => Control::Configure(random_settings(rng)),
        36..38 => Control::Configure(Settings { open_guesses: rng.random(), ..evening.party().settings() }),
        38..48 => start(&code),
        _ => return evening.command(seat, guess(&code)),
    };
    evening.command(if rng.random_bool(0.8) { evening.party().controller() } else { seat }, Action::Control(control))
}

/// The code that `seat` has to break, as the log has it.
fn code_of(evening: &Evening, seat: Seat) -> Option<Code> {
    evening.log.iter().rev().find_map(|(_, event)| match event {
        Event::Party(crate::game::party::Event::Entered(entered, secret)) if *entered == seat => Some(secret.reveal()),
        _ => None,
    })
}

#[test]
fn rounds_that_differ_only_in_the_secret_look_the_same_to_breakers_spectators_and_a_master_who_races() {
    let (mut solves_compared, mut racing_masters) = (0, 0);
    for seed in 0..300 {
        let mut rng = StdRng::seed_from_u64(seed);
        let settings = random_settings(&mut rng);
        let rules = settings.rules();
        let mut twins = [(); 2].map(|()| Evening::with(settings, 3));
        for evening in &mut twins {
            evening.rng = StdRng::seed_from_u64(rng.random());
            evening.control(start(&rules.random(&mut rng).to_string())).unwrap();
        }
        let codes: Vec<_> = (0..50).map(|_| rules.random(&mut rng)).collect();
        let mut knowers = Vec::from_iter((!settings.race_along).then_some(Some(MASTER)));

        for _ in 0..80 {
            let command = random_command(&mut twins[0], &mut rng, &codes);
            twins[1].now = twins[0].now;
            let mut commands = [command.clone(), command.clone()];
            if let Command::Party { seat, play: Play { action: Action::Guess(typed), .. }, .. } = command
                && let [Some(one), Some(other)] = twins.each_ref().map(|evening| code_of(evening, seat))
            {
                let tried = rules.parse(&typed.0).unwrap();
                if rng.random_bool(0.05) || tried == one {
                    commands = [one, other].map(|code| twins[0].command(seat, guess(&code.to_string())));
                    knowers.push(Some(seat));
                } else if rules.score(one, tried) != rules.score(other, tried) {
                    continue;
                }
            }
            let seen = twins[0].seq;
            assert_eq!(twins[0].run(&commands[0]), twins[1].run(&commands[1]), "seed {seed}");
            if !twins[0].is_racing() {
                break;
            }
            for viewer in viewers(&twins[0]).into_iter().filter(|viewer| !knowers.contains(viewer)) {
                let sent = |evening: &Evening| {
                    serde_json::to_string(&(evening.room.change(viewer, Some(seen), &[]), evening.view(viewer)))
                        .unwrap()
                };
                assert_eq!(sent(&twins[0]), sent(&twins[1]), "seed {seed}");
                let has_solver = twins[0].view(None).members.iter().any(|member| member.solved_in.is_some());
                solves_compared += usize::from(has_solver);
                racing_masters += usize::from(has_solver && viewer == Some(MASTER));
            }
        }
    }
    assert!(solves_compared > 2_000 && racing_masters > 100, "too little: {solves_compared}, {racing_masters}");
}

#[test]
fn patches_across_any_gap_keep_every_view_true_and_the_stored_log_rebuilds_the_room() {
    let mut rounds = 0;
    for seed in 0..60 {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut evening = Evening::with(random_settings(&mut rng), 1);
        let codes: Vec<_> = (0..5).map(|_| evening.party().settings().rules().random(&mut rng)).collect();
        let mut held: Vec<(Option<Seat>, u32, View)> = Vec::new();
        for _ in 0..250 {
            let command = random_command(&mut evening, &mut rng, &codes);
            let _ = evening.run(&command);
            for viewer in viewers(&evening).into_iter().filter(|_| rng.random_bool(0.4)) {
                let truth = evening.view(viewer);
                match held.iter_mut().find(|(holder, ..)| *holder == viewer) {
                    None => held.push((viewer, evening.seq, truth)),
                    Some((_, seen, view)) => {
                        // A reply to a POST can start from earlier than the page has got to by then.
                        let since = seen.saturating_sub(seed as u32 % 3);
                        view.apply(evening.room.change(viewer, Some(since), &[]));
                        *seen = evening.seq;
                        assert_eq!(*view, truth, "seed {seed}");
                    }
                }
            }
        }
        let opened = evening.log.iter().rposition(|(_, event)| event.opens_game()).unwrap();
        let (moments, events): (Vec<_>, Vec<_>) = evening.log[opened..].iter().cloned().unzip();
        let stored = codec::decode(codec::FORMAT, &codec::encode(&events)).unwrap();
        assert_eq!(Room::replay(moments.into_iter().zip(&stored)).as_ref(), Some(&evening.room), "seed {seed}");
        rounds += evening.party().round() - 1;
    }
    assert!(rounds > 60, "only {rounds} rounds were finished");
}
