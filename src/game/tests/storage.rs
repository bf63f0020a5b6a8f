use super::*;
use crate::game::{Moment, Room};

/// Every event of format 1, as it stands in users' databases.
const FORMAT_1: &str = concat!(
    r#"[{"opened":{"settings":{"game":"duel","clock":0,"last_reply":false,"strangers":false},"#,
    r#""game":1,"full":false,"doubled":false,"score":{"wins":[0,0],"draws":0},"starter":null}},"#,
    r#"{"configured":{"clock":60,"last_reply":false}},{"joined":{"doubled":false}},"#,
    r#"{"locked_in":[0,"0123"]},{"locked_in":[1,"9876"]},{"started":{"starter":0}},"#,
    r#""missed","clock_restarted",{"reclaimed":1},{"guessed":"0123"},{"ended":{"cracked":1}},"#,
    r#"{"rematch_offered":0},"closed"]"#,
);

#[test]
fn format_1_reads_and_writes_unchanged() {
    let events = codec::decode(1, FORMAT_1).unwrap();
    assert_eq!(codec::encode(&events), FORMAT_1);
    let view = Matchup::replay(events.iter().map(|event| (Timestamp(0), event))).unwrap().view(None);
    assert_eq!(view.secrets.map(|secret| secret.unwrap().to_string()), ["0123", "9876"]);
    assert_eq!(view.score.wins, [0, 1]);
}

#[test]
fn an_unknown_format_or_a_damaged_row_is_an_error_that_quotes_nothing() {
    assert_eq!(codec::decode(2, "[]").unwrap_err().to_string(), "cannot read stored events of format 2");
    let damaged = codec::decode(1, r#"[{"locked_in":["7391",0]}]"#).unwrap_err();
    assert_eq!(damaged.to_string(), "cannot read stored events of format 1");
}

#[test]
fn debug_output_holds_no_secret() {
    let (table, first, _) = Table::playing(clash());
    let printed = format!("{:?} {:?} {:?}", table.room, table.log, Command::Play(first, table.play(lock_in("5281"))));
    assert!(printed.contains("LockedIn") && !printed.contains("5281") && !printed.contains("5, 2, 8, 1"), "{printed}");
}

#[test]
fn an_attempt_in_format_1_reads_and_writes_unchanged() {
    let stored = concat!(
        r#"[{"attempt":{"opened":{"puzzle":"2027-01-08","rules":"4x6","secret":"3632"}}},"#,
        r#"{"attempt":{"guessed":"1122"}},{"attempt":"ended"}]"#,
    );
    let events = codec::decode(1, stored).unwrap();
    let room = |events: &[Event]| Room::replay(events.iter().map(|event| (Moment::default(), event))).unwrap();
    let view = |events, viewer| serde_json::to_string(&room(events).view(viewer)).unwrap();

    assert_eq!(codec::encode(&events), stored);
    let row = r#"{"seat":0,"guess":"1122","feedback":{"counts":{"exact":1,"misplaced":0}}}"#;
    assert_eq!(view(&events[..2], Some(Seat::HOST)), format!(r#"{{"attempt":[[{row}],null]}}"#));
    assert_eq!(view(&events, Some(Seat::HOST)), format!(r#"{{"attempt":[[{row}],"3632"]}}"#));
    assert_eq!(view(&events, None), r#"{"attempt":[[],null]}"#);
    assert!(room(&events[..2]).record().is_none() && !format!("{events:?}").contains("3632"));
}
