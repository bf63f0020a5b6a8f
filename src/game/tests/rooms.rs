use super::*;

const DAY: u64 = 24 * 60 * 60;

#[test]
fn each_game_has_its_default_clock() {
    let clocks = |settings: fn(Game) -> Settings| Game::ALL.map(|game| settings(game).clock.0);
    assert_eq!(clocks(Settings::among_friends), [30, 0]);
    assert_eq!(clocks(Settings::among_strangers), [30, 60]);
}

#[test]
fn a_room_seats_two() {
    let mut table = Table::open(clash(), 1);
    assert_eq!(table.act(Seat::HOST, lock_in("1234")), Err(Illegal::NoOpponent));
    table.run(&Command::Join { doubled: false }).unwrap();
    assert_eq!(table.run(&Command::Join { doubled: false }), Err(Illegal::Full));
    assert_eq!(table.act(Seat::HOST, guess("1234")), Err(Illegal::NotStarted));
}

#[test]
fn a_locked_secret_cannot_be_changed() {
    let mut table = Table::seated(clash());
    table.act(Seat::HOST, lock_in("1234")).unwrap();
    assert_eq!(table.act(Seat::HOST, lock_in("4321")), Err(Illegal::AlreadyLocked));
}

#[test]
fn a_fair_coin_picks_the_starter() {
    let host_starts = (0..400).filter(|seed| {
        let mut table = Table::open(Settings::among_strangers(Game::Clash), *seed);
        table.lock_in_both();
        table.turn().seat == Seat::HOST
    });
    assert!((160..240).contains(&host_starts.count()));
}

#[test]
fn only_the_creator_sets_the_rules_and_only_until_the_guest_locks_in() {
    let slow = |seconds| Action::Configure { clock: TurnClock(seconds), last_reply: true };
    let mut table = Table::seated(clash());
    assert_eq!(table.act(Seat::GUEST, slow(300)), Err(Illegal::SettingsFixed));
    assert_eq!(table.act(Seat::HOST, slow(1)), Err(Illegal::NoSuchClock));
    table.act(Seat::HOST, slow(300)).unwrap();
    table.act(Seat::GUEST, lock_in("1234")).unwrap();
    assert_eq!(table.act(Seat::HOST, slow(30)), Err(Illegal::SettingsFixed));
    table.act(Seat::HOST, lock_in("1234")).unwrap();
    assert_eq!(table.turn().deadline, Some(Timestamp(300_000)));

    let mut strangers = Table::seated(Settings::among_strangers(Game::Clash));
    assert_eq!(strangers.act(Seat::HOST, slow(300)), Err(Illegal::SettingsFixed));
}

#[test]
fn a_stranger_who_never_locks_in_aborts_the_game_and_learns_nothing() {
    let mut table = Table::seated(Settings::among_strangers(Game::Duel));
    table.wait(59);
    table.act(Seat::HOST, lock_in("1234")).unwrap();
    table.wait(1);
    assert_eq!(table.outcome(), Some(Outcome::Aborted { left: None }));
    assert_eq!(table.room.view(None).score, Score::default());
    assert_eq!(table.secrets_seen_by(Some(Seat::GUEST)), [None, None]);
}

#[test]
fn leaving_at_any_phase_strands_nobody() {
    let mut waiting = Table::open(clash(), 1);
    waiting.act(Seat::HOST, Action::Resign).unwrap();
    assert_eq!(waiting.run(&Command::Join { doubled: false }), Err(Illegal::Closed));

    let mut choosing = Table::seated(clash());
    choosing.act(Seat::GUEST, Action::Resign).unwrap();
    assert_eq!(choosing.outcome(), Some(Outcome::Aborted { left: Some(Seat::GUEST) }));

    let (mut playing, first, second) = Table::playing(clash());
    playing.act(second, Action::Resign).unwrap();
    assert_eq!(playing.outcome(), Some(Outcome::OpponentResigned(first)));
}

#[test]
fn a_game_with_no_clock_waits_until_its_room_closes() {
    let (mut table, ..) = Table::playing(duel());
    table.wait(DAY - 1);
    assert_eq!(table.turn().number, 1);
    table.wait(1);
    let ending: Vec<_> = table.log.iter().rev().take(2).map(|(_, event)| event.clone()).collect();
    assert_eq!(ending, [Event::Closed, Event::Ended(Outcome::Abandoned)]);
    assert_eq!(table.room.next_deadline(), None);
}

#[test]
fn secrets_are_shown_to_their_owner_and_to_all_once_the_game_ends() {
    let secret = || Some("5281".to_owned());
    let (mut table, first, _) = Table::playing(clash());
    assert_eq!(table.secrets_seen_by(Some(Seat::HOST)), [secret(), None]);
    assert_eq!(table.secrets_seen_by(None), [None, None]);
    table.act(first, Action::Resign).unwrap();
    assert_eq!(table.secrets_seen_by(None), [secret(), secret()]);
}

#[test]
fn whoever_reclaims_a_seat_is_not_shown_its_secret() {
    let (mut table, ..) = Table::playing(clash());
    assert!(table.room.counts());
    table.run(&Command::Reclaim(Seat::GUEST)).unwrap();
    assert_eq!(table.secrets_seen_by(Some(Seat::GUEST)), [None, None]);
    assert!(!table.room.counts());

    let (mut strangers, ..) = Table::playing(Settings::among_strangers(Game::Clash));
    assert_eq!(strangers.run(&Command::Reclaim(Seat::GUEST)), Err(Illegal::NotPrivate));
}

#[test]
fn a_rematch_keeps_only_the_score_and_swaps_the_starter() {
    let (mut table, first, second) = Table::playing(clash());
    assert_eq!(table.act(first, Action::Rematch), Err(Illegal::NotOver));
    let stale = table.play(Action::Resign);
    table.act(first, guess("5281")).unwrap();
    let rematch = table.play(Action::Rematch);
    for seat in [first, first, second, second, first] {
        table.run(&Command::Play(seat, rematch.clone())).unwrap();
    }

    let view = table.room.view(Some(first));
    assert_eq!((view.game, view.rows, view.secrets), (2, vec![], [None, None]));
    assert_eq!(view.phase, Phase::Choosing { ready: [false, false], deadline: None });
    assert_eq!([view.score.wins[first.index()], view.score.wins[second.index()]], [1, 0]);
    assert_eq!(table.run(&Command::Play(first, stale)), Err(Illegal::GameOver));
    table.lock_in_both();
    assert_eq!(table.turn().seat, second);
}

#[test]
fn a_rematch_starts_with_a_full_clock_and_no_missed_turns() {
    let (mut table, first, second) = Table::playing(clash());
    table.wait(30);
    table.wait(20);
    table.act(second, guess("5281")).unwrap();
    for seat in [first, second] {
        table.act(seat, Action::Rematch).unwrap();
    }
    table.lock_in_both();

    let Turn { number, missed, deadline, .. } = table.turn();
    assert_eq!((number, missed, deadline), (1, [0, 0], Some(table.now + Duration::from_secs(30))));
}
