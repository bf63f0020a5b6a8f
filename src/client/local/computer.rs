//! The computer in its seat. It gets the view that a player there would, and answers with what they would send.

use crate::{
    client::think,
    game::{Action, Phase, Play, RoomView, Seat, Typed, party},
    protocol::Ask,
    solver::{Clue, Computer, Level},
};
use rand::{SeedableRng, rngs::SmallRng};

pub const SEAT: Seat = Seat::GUEST;

pub fn has_move(view: &RoomView) -> bool {
    match view {
        RoomView::Matchup(view) => match view.phase {
            // Second, so that the player can change the level and the rules until they lock in.
            Phase::Choosing { ready, .. } => ready == [true, false],
            Phase::Playing(turn) => turn.seat == SEAT,
            _ => false,
        },
        RoomView::Party(view) => {
            matches!(view.head.phase, party::Phase::Racing { .. }) && view.members[SEAT.index()].solved_in.is_none()
        }
        RoomView::Attempt(_) => false,
    }
}

pub async fn choose(view: RoomView, level: Level, seed: u64) -> Option<Ask> {
    let guess = async |rules, clues: Vec<Clue>| {
        Typed(think::in_slices(Computer::next(rules, level, seed, &clues)).await.into())
    };
    Some(match view {
        RoomView::Matchup(view) => {
            let (rules, turn) = (view.settings.game.rules(), view.phase.turn());
            let action = match turn {
                // Not the seed of its guesses, which would otherwise hint at its code.
                None => Action::LockIn(Typed(rules.random(&mut SmallRng::seed_from_u64(!seed)).into())),
                Some(_) => Action::Guess(guess(rules, Clue::of_turns(&view, SEAT)).await),
            };
            Ask::Play(SEAT, Play { game: view.game, turn: turn.map_or(0, |turn| turn.number), action })
        }
        RoomView::Party(view) => {
            let guess = guess(view.head.settings.rules(), Clue::of_race(&view.rows[SEAT.index()])).await;
            Ask::Party(SEAT, party::Play { round: view.head.round, action: party::Action::Guess(guess) })
        }
        RoomView::Attempt(_) => return None,
    })
}
