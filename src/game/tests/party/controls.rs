use super::*;

#[test]
fn what_is_out_of_range_or_out_of_turn_is_refused() {
    let mut evening = Evening::with(plain(), 0);
    for (length, colours) in [(3, 6), (7, 6), (4, 3), (4, 7)] {
        let wanted = Settings { length, colours, ..plain() };
        assert_eq!(evening.control(Control::Configure(wanted)), Err(Illegal::NoSuchSize));
    }
    let wanted = Settings { countdown: 1, ..plain() };
    assert_eq!(evening.control(Control::Configure(wanted)), Err(Illegal::NoSuchCountdown));
    assert_eq!(evening.control(start("3632")), Err(Illegal::NoBreakers));
    evening.join().unwrap();
    assert_eq!(evening.act(ADA, guess("3632")), Err(Illegal::RoundNotStarted));
    assert_eq!(evening.control(Control::Stop), Err(Illegal::RoundNotStarted));
    for code in ["", "363", "36321", "3637"] {
        assert!(matches!(evening.control(start(code)), Err(Illegal::Code(_))), "{code}");
    }

    evening.control(start("3632")).unwrap();
    assert!(matches!(evening.act(ADA, guess("363")), Err(Illegal::Code(_))));
    assert_eq!(evening.act(MASTER, guess("3632")), Err(Illegal::NotRacing));
    for control in [start("1111"), Control::Reset, Control::Configure(Settings { length: 5, ..plain() })] {
        assert_eq!(evening.control(control), Err(Illegal::RoundOn));
    }
}

#[test]
fn a_breaker_can_use_none_of_the_controls() {
    use Control::*;
    let mut evening = Evening::racing(plain(), 2);
    for control in [Configure(plain()), start("1111"), Stop, Reset, Lock(true), Remove(BOB), HandOver(ADA), Close] {
        assert_eq!(evening.act(ADA, Action::Control(control)), Err(Illegal::NotInControl));
    }
}

#[test]
fn the_hundred_and_first_breaker_waits_for_someone_to_leave() {
    let mut evening = Evening::with(plain(), 100);
    assert_eq!(evening.join(), Err(Illegal::PartyFull));
    evening.act(ADA, Action::Leave).unwrap();
    assert_eq!(evening.join(), Ok(()));
    assert_eq!(evening.run(&Command::Rejoin(ADA)), Err(Illegal::PartyFull));
}

#[test]
fn a_lock_keeps_out_newcomers_and_nobody_who_is_in() {
    let mut evening = Evening::racing(plain(), 1);
    evening.control(Control::Lock(true)).unwrap();
    assert_eq!((evening.join(), evening.run(&Command::Rejoin(ADA))), (Err(Illegal::Locked), Ok(())));
    evening.control(Control::Lock(false)).unwrap();
    assert_eq!(evening.join(), Ok(()));
}

#[test]
fn leaving_and_coming_back_keeps_the_guesses_used() {
    let mut evening = Evening::racing(plain(), 2);
    evening.guesses(ADA, &["1122"]);
    evening.act(ADA, Action::Leave).unwrap();
    assert_eq!(evening.act(ADA, guess("3632")), Err(Illegal::Left));
    evening.run(&Command::Rejoin(ADA)).unwrap();
    evening.guesses(ADA, &["3632"]);
    assert_eq!(evening.view(None).rows[ADA.index()].len(), 2);
}

#[test]
fn whoever_is_removed_stays_out_and_loses_their_titles() {
    let mut evening = Evening::racing(plain(), 2);
    evening.guesses(ADA, &["3632"]);
    evening.control(Control::Remove(ADA)).unwrap();
    assert_eq!(evening.run(&Command::Rejoin(ADA)), Err(Illegal::Removed));
    evening.wait(1);
    evening.guesses(BOB, &["1122", "3632"]);
    assert_eq!(evening.holders(|titles| titles.count() == 2), [BOB]);
    assert_eq!(evening.view(None).standings(), [BOB]);
}

#[test]
fn after_two_minutes_a_breaker_holds_the_controls_until_the_master_returns() {
    let mut evening = Evening::racing(plain(), 2);
    evening.wait(119);
    assert_eq!(evening.act(ADA, Action::TakeControls), Err(Illegal::ControlsAttended));
    evening.wait(1);
    evening.act(ADA, Action::TakeControls).unwrap();
    assert_eq!(evening.view(Some(ADA)).head.secret, None);
    assert_eq!(evening.act(ADA, Action::Control(Control::Close)), Err(Illegal::MasterOnly));
    assert_eq!(evening.act(ADA, Action::Control(Control::Remove(MASTER))), Err(Illegal::MasterMustStay));

    for control in [Control::Stop, Control::Reset, start("1234")] {
        evening.act(ADA, Action::Control(control)).unwrap();
    }
    assert_eq!(evening.view(None).standings(), [BOB]);
    evening.run(&Command::Arrive(MASTER)).unwrap();
    assert_eq!(evening.act(ADA, Action::Control(Control::Stop)), Err(Illegal::NotInControl));
    assert_eq!(evening.view(Some(MASTER)).head.secret, None);
}

#[test]
fn nobody_takes_the_controls_of_a_classroom() {
    let mut evening = Evening::racing(Settings { classroom: true, ..plain() }, 1);
    evening.wait(600);
    assert_eq!(evening.act(ADA, Action::TakeControls), Err(Illegal::NoTakeover));
}

#[test]
fn a_master_leaves_only_after_handing_over() {
    let mut evening = Evening::racing(plain(), 2);
    assert_eq!(evening.act(MASTER, Action::Leave), Err(Illegal::MasterMustStay));
    evening.control(Control::HandOver(ADA)).unwrap();
    assert_eq!(evening.control(Control::Stop), Err(Illegal::NotInControl));
    assert_eq!(evening.view(Some(ADA)).head.secret, None);
    evening.act(MASTER, Action::Leave).unwrap();
    assert!(evening.is_racing());
    assert_eq!(evening.act(ADA, Action::Control(Control::Stop)), Ok(()));
}

#[test]
fn the_controls_pass_on_at_any_phase_and_when_their_holder_leaves() {
    let mut evening = Evening::with(plain(), 3);
    evening.wait(120);
    evening.act(ADA, Action::TakeControls).unwrap();
    evening.act(ADA, Action::Leave).unwrap();
    assert_eq!(evening.view(None).head.deputy, None);

    evening.act(BOB, Action::TakeControls).unwrap();
    evening.act(BOB, Action::Control(start("1234"))).unwrap();
    evening.act(BOB, Action::Leave).unwrap();
    evening.guesses(CAT, &["1234"]);
    evening.act(CAT, Action::TakeControls).unwrap();
    evening.act(CAT, Action::Control(Control::Reset)).unwrap();
    assert_eq!(evening.party().round(), 2);
}

#[test]
fn a_master_has_a_part_in_the_record_of_a_round_that_a_deputy_started() {
    let mut evening = Evening::with(plain(), 2);
    evening.wait(120);
    evening.act(ADA, Action::TakeControls).unwrap();
    evening.act(ADA, Action::Control(start("1234"))).unwrap();
    evening.guesses(BOB, &["1234"]);

    let verdicts = Vec::from_iter(evening.room.record().unwrap().lanes.iter().map(|lane| lane.verdict.key()));
    assert_eq!(verdicts, ["hosted", "hosted", "won"]);
}
