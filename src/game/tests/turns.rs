use super::*;

fn with_last_reply() -> (Table, Seat, Seat) {
    Table::playing(Settings { last_reply: true, ..clash() })
}

#[test]
fn players_alternate_until_one_cracks_the_code() {
    let (mut table, first, second) = Table::playing(clash());
    assert_eq!(table.act(second, guess("1111")), Err(Illegal::NotYourTurn));
    table.act(first, guess("1111")).unwrap();
    assert_eq!(table.act(first, guess("1111")), Err(Illegal::NotYourTurn));
    table.act(second, guess("5281")).unwrap();
    assert_eq!(table.outcome(), Some(Outcome::Cracked(second)));
    assert_eq!(table.act(first, guess("5281")), Err(Illegal::GameOver));
}

#[test]
fn an_illegal_guess_costs_no_turn() {
    let (mut table, first, _) = Table::playing(duel());
    assert_eq!(table.act(first, guess("1123")), Err(CodeError::Repeated(1).into()));
    assert_eq!((table.turn().seat, table.turn().number), (first, 1));
}

#[test]
fn a_guess_that_races_the_deadline_counts_or_times_out_never_both() {
    let (mut table, first, _) = Table::playing(clash());
    let racing = Command::Play(first, table.play(guess("1111")));
    table.now = Timestamp(29_999);
    assert!(table.room.decide(&racing, table.now, &mut table.rng).is_ok());
    assert_eq!(table.run(&Command::Tick { up_since: Timestamp(0) }), Ok(vec![]));
    table.now = Timestamp(30_000);
    assert_eq!(table.run(&racing), Err(Illegal::TurnOver));
    assert_eq!(table.run(&Command::Tick { up_since: Timestamp(0) }), Ok(vec![Event::Missed]));
}

#[test]
fn a_late_guess_never_lands_in_a_later_turn() {
    let (mut table, first, second) = Table::playing(clash());
    let delayed = Command::Play(first, table.play(guess("1111")));
    table.wait(30);
    table.act(second, guess("2222")).unwrap();
    assert_eq!(table.turn().seat, first);
    assert_eq!(table.run(&delayed), Err(Illegal::TurnOver));
}

#[test]
fn three_missed_turns_in_a_row_forfeit_and_a_guess_resets_the_count() {
    let (mut table, first, second) = Table::playing(clash());
    for plays in [false, false, true, false, false] {
        if plays {
            table.act(first, guess("1111")).unwrap();
        } else {
            table.wait(30);
        }
        table.act(second, guess("2222")).unwrap();
    }
    assert_eq!(table.outcome(), None);
    table.wait(30);
    assert_eq!(table.outcome(), Some(Outcome::OpponentTimedOut(second)));
}

#[test]
fn a_game_that_both_players_left_is_abandoned() {
    let (mut table, ..) = Table::playing(clash());
    (0..4).for_each(|_| table.wait(30));
    assert_eq!(table.outcome(), None);
    table.wait(30);
    assert_eq!(table.outcome(), Some(Outcome::Abandoned));
    assert_eq!(table.room.view(None).score, Score::default());
}

#[test]
fn a_turn_that_spans_an_outage_starts_afresh() {
    let (mut table, first, _) = Table::playing(clash());
    table.now = Timestamp(500_000);
    let tick = Command::Tick { up_since: Timestamp(499_000) };
    assert_eq!(table.run(&tick), Ok(vec![Event::ClockRestarted]));
    assert_eq!(table.run(&tick), Ok(vec![]));
    let deadline = Some(Timestamp(530_000));
    assert_eq!(table.turn(), Turn { number: 1, seat: first, deadline, missed: [0, 0], last_reply: false });
}

#[test]
fn fifty_guesses_each_draw_even_when_one_player_falls_behind() {
    let (mut table, first, second) = Table::playing(clash());
    table.wait(30);
    table.act(second, guess("2222")).unwrap();
    table.wait(30);
    for _ in 0..99 {
        table.act(table.turn().seat, guess("1111")).unwrap();
    }
    let view = table.room.view(None);
    assert_eq!([view.rows_of(first).count(), view.rows_of(second).count()], [50, 50]);
    assert_eq!(table.outcome(), Some(Outcome::OutOfGuesses));
    assert_eq!(view.score.draws, 1);
}

#[test]
fn a_last_reply_draws_if_it_cracks_the_code_and_loses_otherwise() {
    for reply in [Some("5281"), Some("1111"), None] {
        let (mut table, first, second) = with_last_reply();
        table.act(first, guess("5281")).unwrap();
        assert!(table.turn().last_reply);
        assert_eq!(table.secrets_seen_by(Some(second))[first.index()], None);
        match reply {
            Some(code) => drop(table.act(second, guess(code)).unwrap()),
            None => table.wait(30),
        }
        let expected = if reply == Some("5281") { Outcome::BothCracked } else { Outcome::Cracked(first) };
        assert_eq!(table.outcome(), Some(expected));
    }
}

#[test]
fn the_starter_gets_no_last_reply() {
    let (mut table, first, second) = with_last_reply();
    table.act(first, guess("1111")).unwrap();
    table.act(second, guess("5281")).unwrap();
    assert_eq!(table.outcome(), Some(Outcome::Cracked(second)));
}
