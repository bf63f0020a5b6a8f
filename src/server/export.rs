//! Everything that is stored about one player, as JSON.

use super::{Caller, Server, archive, puzzles};
use crate::{
    game::{Code, Feedback, Timestamp},
    protocol::{Refusal, Replayed},
};
use serde_json::{Value, json};
use time::{OffsetDateTime, format_description::well_known::Rfc3339};

const ALL: u32 = u32::MAX;

fn time(at: Timestamp) -> Option<String> {
    OffsetDateTime::from_unix_timestamp_nanos(i128::from(at.0) * 1_000_000).ok()?.format(&Rfc3339).ok()
}

impl Server {
    /// It shows no more than the pages do: a game in progress appears as its player sees it.
    pub async fn export(&self, caller: Caller) -> Result<Value, Refusal> {
        self.limits.allow_heavy_work(caller)?;
        let (store, player) = (&self.store, caller.player);
        let mut games = Vec::new();
        for played in store.games_of(player, i64::MAX, ALL).await? {
            let Some(replay) = self.replay(player, &played.id).await? else { continue };
            let players = replay
                .breakers
                .iter()
                .map(|(seat, breaker)| breaker_json(breaker, &replay.times, Some(*seat) == replay.own_seat));
            games.push(json!({
                "path": archive::path(&played.id),
                "kind": archive::kind(&replay.format).key(),
                "puzzle": replay.format.puzzle().map(puzzles::path),
                "rules": replay.rules,
                "finished_at": time(replay.at),
                "players": Vec::from_iter(players),
            }));
        }
        let mut in_progress = Vec::new();
        for code in store.live_rooms(player).await? {
            let live = self.room(code).await?;
            if let Some(seat) = live.roster.any_seat(player).filter(|_| live.room.is_unfinished()) {
                let name = live.roster.holder(seat).map(|holder| &holder.name);
                in_progress.push(json!({ "name": name, "view": live.room.view(Some(seat)) }));
            }
        }
        let mut challenges = Vec::new();
        for set in store.challenges_of(player, i64::MAX, ALL).await? {
            let Some(puzzle) = store.puzzle(&set.id).await? else { continue };
            let attempt = puzzles::blank_attempt(&puzzle)?;
            let entrants = store.entrants(&set.id, i64::MAX, ALL).await?.into_iter().map(
                |entrant| json!({ "name": entrant.name, "path": entrant.finish.map(|(game, _)| archive::path(&game)) }),
            );
            challenges.push(json!({
                "path": puzzles::path(&set.id),
                "rules": attempt.rules(),
                "code": attempt.setters_view(),
                "guesses_to_beat": puzzle.par,
                "set_at": time(puzzle.at),
                "attempts": Vec::from_iter(entrants),
            }));
        }
        let opponents = store.rivals_of(player, i64::MAX, ALL).await?.into_iter().map(|rival| {
            let [wins, losses, draws] = rival.record;
            json!({ "name": rival.name, "wins": wins, "losses": losses, "draws": draws })
        });
        let party = store.party_settings(player).await?;
        Ok(json!({
            "format": 1,
            "name": store.remembered_name(player).await?,
            "since": store.player_since(player).await?.and_then(time),
            "party_size": party.rules(),
            "games": games,
            "in_progress": in_progress,
            "challenges": challenges,
            "opponents": Vec::from_iter(opponents),
        }))
    }
}

fn breaker_json(Replayed { name, verdict, target, guesses }: &Replayed, times: &[Timestamp], is_you: bool) -> Value {
    let guess = |(step, guess, feedback): &(usize, Option<Code>, Feedback)| json!({ "at": time(times[step - 1]), "guess": guess, "exact": feedback.exact(), "misplaced": feedback.misplaced() });
    json!({ "name": name, "you": is_you, "result": verdict, "code": target, "guesses": Vec::from_iter(guesses.iter().map(guess)) })
}
