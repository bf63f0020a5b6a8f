use super::*;
use crate::game::codec;

#[test]
fn the_two_titles_can_go_to_different_breakers_and_ties_share() {
    let mut evening = Evening::racing(plain(), 3);
    evening.wait(10);
    evening.guesses(CAT, &["1122", "1344", "3632"]);
    evening.wait(5);
    evening.guesses(BOB, &["1122", "3632"]);
    assert_eq!(evening.holders(|titles| titles.count() > 0), []);
    evening.wait(5);
    evening.guesses(ADA, &["3526", "3632"]);

    assert_eq!(evening.party().phase(), Phase::Over(Ending::AllDone));
    assert_eq!(evening.holders(|titles| titles.fewest), [ADA, BOB]);
    assert_eq!(evening.holders(|titles| titles.fastest), [CAT]);
    assert_eq!(evening.view(None).standings(), [BOB, ADA, CAT]);
    assert_eq!(evening.view(None).members[CAT.index()].solved_in.unwrap().to_string(), "0:10.0");
}

#[test]
fn times_that_read_the_same_tie() {
    let mut evening = Evening::racing(plain(), 3);
    for (seat, millis) in [(ADA, 1_200), (BOB, 1_299), (CAT, 1_300)] {
        evening.now = Timestamp(millis);
        evening.guesses(seat, &["3632"]);
    }
    assert_eq!(evening.holders(|titles| titles.fastest), [ADA, BOB]);
}

#[test]
fn a_late_arrival_joins_in_and_wins_a_title_only_if_nobody_had_solved() {
    let mut evening = Evening::racing(plain(), 1);
    evening.wait(20);
    evening.join().unwrap();
    evening.guesses(BOB, &["1122", "3632"]);
    evening.join().unwrap();
    evening.guesses(CAT, &["3632"]);
    evening.control(Control::Stop).unwrap();

    assert_eq!(evening.holders(|titles| titles.count() > 0), [BOB]);
    assert_eq!(evening.view(None).standings(), [BOB, CAT, ADA]);
    assert_eq!(evening.view(None).members[BOB.index()].solved_in, Some(Tenths(200)));
}

#[test]
fn breakers_are_ordered_by_their_best_marks() {
    let mut evening = Evening::racing(plain(), 3);
    evening.guesses(ADA, &["2363"]);
    evening.guesses(CAT, &["3111", "1111"]);
    assert_eq!(evening.view(None).standings(), [CAT, ADA, BOB]);
}

#[test]
fn a_round_ends_when_everyone_has_solved_left_or_used_fifty_guesses() {
    let mut evening = Evening::racing(plain(), 3);
    evening.guesses(ADA, &["1111"; 50]);
    assert_eq!(evening.act(ADA, guess("3632")), Err(Illegal::OutOfGuesses));
    evening.guesses(BOB, &["3632"]);
    assert_eq!(evening.act(BOB, guess("3632")), Err(Illegal::AlreadySolved));
    assert!(evening.is_racing());
    evening.act(CAT, Action::Leave).unwrap();
    assert_eq!(evening.party().phase(), Phase::Over(Ending::AllDone));
}

#[test]
fn the_countdown_runs_from_the_first_solve_and_a_guess_at_its_end_does_not_count() {
    let mut evening = Evening::racing(Settings { countdown: 30, ..plain() }, 3);
    evening.wait(100);
    evening.guesses(ADA, &["3632"]);
    evening.wait(29);
    evening.guesses(BOB, &["3632"]);
    evening.now = Timestamp(130_000);
    assert_eq!(evening.act(CAT, guess("3632")), Err(Illegal::RoundOver));
    evening.wait(0);
    assert_eq!(evening.party().phase(), Phase::Over(Ending::TimeUp));
}

#[test]
fn a_countdown_that_spans_an_outage_starts_again() {
    let mut evening = Evening::racing(Settings { countdown: 30, ..plain() }, 2);
    evening.guesses(ADA, &["3632"]);
    evening.now = Timestamp(500_000);
    evening.run(&Command::Tick { up_since: Timestamp(499_000) }).unwrap();
    assert_eq!(evening.party().phase().deadline(), Some(Timestamp(530_000)));
}

#[test]
fn reset_keeps_the_people_and_the_tally_and_nothing_else() {
    let mut evening = Evening::racing(plain(), 2);
    evening.guesses(ADA, &["3632"]);
    let stale = [guess("3632"), Action::Control(Control::Reset)].map(|action| evening.command(MASTER, action));
    evening.control(Control::Stop).unwrap();
    evening.control(Control::Reset).unwrap();

    let view = evening.view(Some(ADA));
    assert_eq!((view.head.round, view.head.secret, view.rows.concat()), (2, None, vec![]));
    assert_eq!(stale.map(|command| evening.run(&command)), [Err(Illegal::RoundOver), Ok(())]);
    evening.control(Control::Configure(Settings { length: 6, ..plain() })).unwrap();
    evening.control(start("123456")).unwrap();
    evening.guesses(BOB, &["123456"]);
    evening.wait(1);
    evening.guesses(ADA, &["123456"]);

    let tallies: Vec<_> = evening.view(None).members.iter().map(|member| member.tally).collect();
    assert_eq!(tallies, [(0, 0), (3, 2), (2, 1)].map(|(titles, solved)| Tally { titles, solved }));
}

#[test]
fn a_party_that_nobody_uses_for_a_day_closes() {
    let mut evening = Evening::racing(plain(), 1);
    evening.wait(24 * 60 * 60 - 1);
    assert!(evening.is_racing());
    evening.wait(1);
    assert_eq!((evening.party().phase(), evening.join()), (Phase::Closed, Err(Illegal::Closed)));
}

/// Every party event of format 1, as it stands in users' databases.
const FORMAT_1: &str = concat!(
    r#"[{"party":{"opened":{"round":2,"settings":{"length":4,"colours":6,"countdown":0,"open_guesses":false,"#,
    r#""race_along":false,"classroom":false},"master":0,"deputy":null,"locked":false,"doubled":false,"#,
    r#""seats":[["in",{"titles":0,"solved":0}],["left",{"titles":2,"solved":1}],["removed",{"titles":0,"solved":0}]]}}},"#,
    r#"{"party":{"joined":{"doubled":false}}},{"party":{"stood":[1,"in"]}},{"party":{"reclaimed":3}},"#,
    r#"{"party":{"configured":{"length":5,"colours":4,"countdown":30,"open_guesses":true,"race_along":false,"#,
    r#""classroom":false}}},{"party":{"locked":true}},{"party":{"started":{"secret":"12344","setter":0}}},"#,
    r#"{"party":{"entered":[1,"12344"]}},{"party":{"deputised":1}},{"party":{"handed_over":3}},"#,
    r#"{"party":{"guessed":[1,"12344"]}},{"party":"countdown_began"},{"party":{"ended":"time_up"}},{"party":"closed"}]"#,
);

#[test]
fn format_1_reads_and_writes_unchanged() {
    let events = codec::decode(1, FORMAT_1).unwrap();
    assert_eq!(codec::encode(&events), FORMAT_1);
    let room = Room::replay(events.iter().map(|event| (Moment::default(), event))).unwrap();
    let View { head, members, .. } = room.party().unwrap().view(None);
    assert_eq!((head.secret.unwrap().to_string(), head.master), ("12344".to_owned(), CAT));
    assert_eq!(members[1].tally, Tally { titles: 4, solved: 2 });
}
