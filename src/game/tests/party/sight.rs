use super::*;
use std::collections::BTreeSet;

/// Which of Ada's rows show their pegs.
fn shown(evening: &Evening, viewer: Option<Seat>) -> Vec<bool> {
    evening.view(viewer).rows[ADA.index()].iter().map(|row| row.pegs.is_some()).collect()
}

#[test]
fn pegs_are_for_the_setter_and_solvers_until_the_round_is_over() {
    let mut evening = Evening::racing(plain(), 3);
    evening.guesses(ADA, &["1122", "3632"]);
    evening.guesses(BOB, &["3632"]);
    for (viewer, sees) in
        [(Some(MASTER), true), (Some(ADA), true), (Some(BOB), true), (Some(CAT), false), (None, false)]
    {
        assert_eq!(shown(&evening, viewer), [sees; 2], "{viewer:?}");
    }
    assert_eq!(evening.view(None).rows[ADA.index()][0], Row::from((1, 0, None)));

    evening.control(Control::Stop).unwrap();
    assert_eq!(shown(&evening, None), [true; 2]);
    assert_eq!(evening.view(None).head.secret.unwrap().to_string(), "3632");
}

#[test]
fn open_guesses_show_all_pegs_but_a_winning_row() {
    let mut evening = Evening::racing(plain(), 2);
    evening.guesses(ADA, &["1122", "3632"]);
    evening.control(Control::Configure(Settings { open_guesses: true, ..plain() })).unwrap();
    assert_eq!([Some(BOB), None].map(|viewer| shown(&evening, viewer)), [[true, false]; 2]);
}

#[test]
fn a_master_who_races_cannot_choose_the_code_and_sees_what_a_breaker_sees() {
    let mut evening = Evening::racing(Settings { race_along: true, ..plain() }, 1);
    evening.guesses(ADA, &["3632"]);
    evening.guesses(MASTER, &["3632"]);
    assert!(evening.is_racing());
    assert_eq!((evening.view(Some(MASTER)).head.secret, shown(&evening, Some(MASTER))), (None, vec![false]));
}

#[test]
fn another_browser_in_the_setters_seat_is_not_shown_the_code() {
    let mut evening = Evening::racing(plain(), 2);
    evening.guesses(ADA, &["1122"]);
    evening.control(Control::HandOver(BOB)).unwrap();
    evening.run(&Command::Reclaim(MASTER)).unwrap();
    assert_eq!((evening.view(Some(MASTER)).head.secret, shown(&evening, Some(MASTER))), (None, vec![false]));
}

#[test]
fn no_other_browser_gets_a_solvers_seat_during_the_round_or_the_masters_ever() {
    let mut evening = Evening::racing(plain(), 2);
    evening.guesses(ADA, &["3632"]);
    evening.wait(120);
    evening.act(BOB, Action::TakeControls).unwrap();
    assert_eq!(evening.run(&Command::Reclaim(ADA)), Err(Illegal::SeatKnowsCode));
    assert_eq!(evening.run(&Command::Reclaim(MASTER)), Err(Illegal::NobodyToAsk));
    evening.control(Control::Stop).unwrap();
    assert_eq!(evening.run(&Command::Reclaim(ADA)), Ok(()));
}

#[test]
fn a_classroom_deals_everyone_a_different_code_of_the_same_pattern() {
    let mut evening = Evening::racing(Settings { classroom: true, ..plain() }, 29);
    evening.join().unwrap();
    evening.control(Control::Stop).unwrap();

    let own = |seat| evening.view(Some(Seat(seat))).head.secret.unwrap().symbols().to_vec();
    let codes: BTreeSet<_> = (1..=30).map(own).collect();
    assert_eq!(codes.len(), 30);
    assert!(codes.iter().all(|code| BTreeSet::from_iter(code).len() == 3));
    assert!(codes.iter().any(|code| code[0] != code[2]), "the places are shuffled too");
}

#[test]
fn debug_output_holds_no_secret() {
    let evening = Evening::racing(plain(), 1);
    let command = evening.command(MASTER, Action::Control(start("3632")));
    let printed = format!("{:?} {:?} {command:?}", evening.room, evening.log);
    assert!(printed.contains("Entered") && !printed.contains("3632") && !printed.contains("3, 6, 3, 2"), "{printed}");
}
