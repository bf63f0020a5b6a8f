//! The sentences that say where the game stands and what to do next.

use super::{composer, name, result};
use crate::{
    client::Session,
    game::{Code, MAX_MISSES, Phase, Row, Seat},
    ui::{parts::count, tiles},
};

pub fn status(session: Session) -> String {
    match (session.phase(), session.you()) {
        (Phase::Waiting, _) => "Waiting for a second player".to_owned(),
        (Phase::Choosing { ready, .. }, Some(you)) if !ready[you.index()] => "Choose your secret code".to_owned(),
        (Phase::Choosing { .. }, Some(_)) => "Locked in".to_owned(),
        (Phase::Choosing { .. }, None) => "Choosing codes".to_owned(),
        (Phase::Playing(_), _) if composer::guess_on_its_way(session).is_some() => "Sending…".to_owned(),
        (Phase::Playing(turn), you) if you == Some(turn.seat) => "Your turn".to_owned(),
        (Phase::Playing(turn), _) => format!("{}’s turn", name(session, turn.seat)),
        (Phase::Over { outcome, .. }, _) => result::verdict(session, outcome),
        (Phase::Closed, _) => "Room closed".to_owned(),
    }
}

/// For someone with nothing to press.
pub fn idle(session: Session) -> String {
    match session.you() {
        Some(you) => format!("The game starts when {} has locked in too.", name(session, you.opponent())),
        None => "You are watching. Both codes stay hidden until the game ends.".to_owned(),
    }
}

/// The most pressing thing to tell a player who has typed `draft`.
pub fn for_guess(session: Session, draft: Option<Code>) -> String {
    let Some((turn, you)) = session.phase().turn().zip(session.you()) else { return String::new() };
    let (rows, them) = (session.rows_of(you), name(session, you.opponent()));
    let spare = |seat: Seat| count((MAX_MISSES - turn.missed[seat.index()]).into(), "more miss", "more misses");
    match rows.as_slice() {
        _ if let Some(row) = rows.iter().find(|row| Some(row.guess) == draft) => {
            format!("You have already tried {}.", row.guess)
        }
        _ if turn.last_reply && turn.seat == you => {
            format!("{them} cracked your code. Last reply: crack theirs now to draw!")
        }
        _ if turn.last_reply => format!("You cracked it! {them} gets one last reply to draw."),
        _ if turn.missed[you.index()] > 0 => format!("Your time ran out. {} in a row and you forfeit.", spare(you)),
        [Row { guess, feedback, .. }] => tiles::explain(*guess, *feedback),
        _ if turn.missed[you.opponent().index()] > 0 => format!("{them} ran out of time."),
        _ if !session.line.person(you.opponent()).is_online() => format!("{them} is away. Their seat is kept."),
        [] if turn.seat == you => "Type four digits to take a shot at their code.".to_owned(),
        _ if turn.seat == you => "Tap an old guess to start from it.".to_owned(),
        _ => "You can line up a guess while you wait.".to_owned(),
    }
}
