//! Writes the strategies in src/solver/books, by a beam search with bounds. It takes about four minutes.
//!
//!     cargo run --release --no-default-features --example books

use codeclash::{
    game::{Feedback, Rules, Scorable},
    solver::Book,
};
use std::{
    collections::{HashMap, HashSet},
    fmt::Write,
    fs, io,
};

/// How many of the likeliest guesses are followed, by the guesses still allowed. Estimates are at
/// their worst for the third guess of Duel.
const WIDTHS: [usize; 8] = [0, 0, 30, 30, 30, 250, 2, 1];
/// A second pass keeps the guesses made with this many still allowed, or more, and tries all later ones.
const KEPT_FROM: u8 = 5;
/// From this many codes on, guesses that split them into the same sizes are taken to be alike.
const ALIKE_FROM: usize = 400;
/// A group of n codes takes about n × (BASE + SLOPE × ln n) guesses in all.
const BASE: f32 = 1.15;
const SLOPE: f32 = 0.5;
const IMPOSSIBLE: u32 = 1_000_000;

/// Indices into [`Search::codes`].
type Group = Vec<u16>;

struct Search {
    rules: Rules,
    codes: Vec<Scorable>,
    /// By guess, then by secret.
    answers: Vec<Vec<u8>>,
    /// By a group's size, a total that no strategy can go under.
    floors: Vec<u32>,
    /// By a group's size, an estimate of its total.
    weights: Vec<f32>,
    /// By group and guesses allowed: the total and its guess, or else a floor.
    known: HashMap<(Group, u8), (u32, Option<usize>)>,
    /// What the first pass knew, during the second.
    first_pass: HashMap<(Group, u8), (u32, Option<usize>)>,
}

impl Search {
    fn new(rules: Rules) -> Self {
        let codes: Vec<Scorable> = rules.codes().map(Scorable::from).collect();
        let answers: Vec<Vec<u8>> =
            codes.iter().map(|guess| codes.iter().map(|secret| rules.answer(secret, guess) as u8).collect()).collect();
        let branches = answers.iter().flatten().collect::<HashSet<_>>().len() - 1;
        // At best one code falls to the first guess, one to each second guess, and so on.
        let depths = (0..).flat_map(|depth| std::iter::repeat_n(depth + 1, branches.pow(depth)));
        let totals = depths.take(codes.len()).scan(0, |total, depth| {
            *total += depth;
            Some(*total)
        });
        let floors: Vec<u32> = [0].into_iter().chain(totals).collect();
        let estimate = |size: f32| if size < 2.0 { size } else { size * (BASE + SLOPE * size.ln()) };
        let weights = (0..floors.len()).map(|size| estimate(size as f32)).collect();
        Self { rules, floors, weights, codes, answers, known: HashMap::new(), first_pass: HashMap::new() }
    }

    /// What a guess leaves, by answer, largest first. The code it cracks is left out.
    fn split(&self, group: &[u16], guess: usize) -> Vec<Group> {
        let mut parts = vec![Group::new(); Rules::ANSWERS];
        for &secret in group.iter().filter(|secret| usize::from(**secret) != guess) {
            parts[usize::from(self.answers[guess][usize::from(secret)])].push(secret);
        }
        parts.retain(|part| !part.is_empty());
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
        parts
    }

    fn sizes(&self, group: &[u16], guess: usize) -> [u16; Rules::ANSWERS] {
        let (mut sizes, answers) = ([0; Rules::ANSWERS], &self.answers[guess]);
        group.iter().for_each(|secret| sizes[usize::from(answers[usize::from(*secret)])] += 1);
        sizes[usize::from(answers[guess])] = 0;
        sizes
    }

    fn is_obvious(&self, group: &[u16]) -> bool {
        group.len() <= 2 || group.iter().any(|guess| self.sizes(group, (*guess).into()).iter().all(|size| *size <= 1))
    }

    /// For each part that a guess leaves, how often its codes give each other each answer. Relabelling
    /// changes none of that, so mirror images of one guess do not fill the beam.
    fn shapes(&self, group: &[u16], guess: usize) -> Vec<[u32; Rules::ANSWERS]> {
        let shape = |part: Group| {
            let mut shape = [0; Rules::ANSWERS];
            for (one, other) in part.iter().flat_map(|one| part.iter().map(move |other| (*one, *other))) {
                shape[usize::from(self.answers[usize::from(one)][usize::from(other)])] += 1;
            }
            shape
        };
        let mut shapes: Vec<_> = self.split(group, guess).into_iter().map(shape).collect();
        shapes.sort_unstable();
        shapes
    }

    /// The guesses worth following, likeliest first, among those that could total less than `limit`.
    fn beam(&self, group: &[u16], allowed: u8, limit: u32) -> Vec<usize> {
        let is_second_pass = !self.first_pass.is_empty();
        if is_second_pass && allowed >= KEPT_FROM {
            return Vec::from_iter(self.first_pass.get(&(group.to_vec(), allowed)).and_then(|(_, guess)| *guess));
        }
        // An answer is the same whichever code is the guess, and this way round the table is read in order.
        let (mut ranked, rows) =
            (Vec::new(), Vec::from_iter(group.iter().map(|code| &self.answers[usize::from(*code)])));
        let cracked = self.answers[0][0];
        for guess in 0..self.codes.len() {
            let (mut floor, mut weight, mut sizes) = (group.len() as u32, 0.0, [0_u16; Rules::ANSWERS]);
            for answer in rows.iter().map(|row| row[guess]).filter(|answer| *answer != cracked) {
                let size = usize::from(sizes[usize::from(answer)]);
                floor += self.floors[size + 1] - self.floors[size];
                weight += self.weights[size + 1] - self.weights[size];
                sizes[usize::from(answer)] += 1;
            }
            if floor < limit && weight < self.weights[group.len()] {
                ranked.push((weight, guess));
            }
        }
        ranked.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        let guesses = ranked.into_iter().map(|(_, guess)| guess);
        if is_second_pass {
            let mut seen = HashSet::new();
            return guesses.filter(|guess| seen.insert(self.split(group, *guess))).collect();
        }
        let mut seen = HashSet::new();
        let likeness = |guess| match group.len() {
            ALIKE_FROM.. => vec![self.sizes(group, guess).map(u32::from)],
            _ => self.shapes(group, guess),
        };
        guesses.filter(|guess| seen.insert(likeness(*guess))).take(WIDTHS[usize::from(allowed)]).collect()
    }

    /// The least total found for cracking each code within `allowed` guesses, if that is under `limit`.
    /// Otherwise a floor of at least `limit`.
    fn total(&mut self, group: &[u16], allowed: u8, limit: u32) -> u32 {
        if allowed < 2 {
            return if group.len() <= allowed.into() { 1 } else { IMPOSSIBLE };
        }
        if self.floors[group.len()] >= limit {
            return self.floors[group.len()];
        }
        if self.is_obvious(group) {
            return 2 * group.len() as u32 - 1;
        }
        let key = (group.to_vec(), allowed);
        if let Some(&(total, _)) = self.known.get(&key).filter(|(total, guess)| guess.is_some() || *total >= limit) {
            return total;
        }
        let mut best = (limit, None);
        for guess in self.beam(group, allowed, limit) {
            let parts = self.split(group, guess);
            let mut total = group.len() as u32 + parts.iter().map(|part| self.floors[part.len()]).sum::<u32>();
            // Small parts first: they are quick, and tighten the limit for the large ones.
            for part in parts.iter().rev() {
                if total >= best.0 {
                    break;
                }
                let others = total - self.floors[part.len()];
                total = others + self.total(part, allowed - 1, best.0 - others);
            }
            if total < best.0 {
                best = (total, Some(guess));
            }
        }
        self.known.insert(key, best);
        best.0
    }

    fn write(&self, group: Group, allowed: u8, answers: &[Feedback], book: &mut String) {
        let Some(&(_, Some(guess))) = self.known.get(&(group.clone(), allowed)) else { return };
        let code = self.codes[guess].code;
        writeln!(book, "{}{code}", Book::key(answers.iter().copied())).expect("a string takes any text");
        let mut parts = self.split(&group, guess);
        parts.sort_by_key(|part| self.answers[guess][usize::from(part[0])]);
        for part in parts {
            let feedback = self.rules.score(self.codes[usize::from(part[0])].code, code);
            self.write(part, allowed - 1, &[answers, &[feedback]].concat(), book);
        }
    }
}

fn main() -> io::Result<()> {
    for (name, rules, allowed) in [("colours", Rules::colours(4, 6).expect("a size"), 6), ("duel", Rules::DUEL, 7)] {
        let (mut search, mut book) = (Search::new(rules), String::new());
        let all: Group = (0..search.codes.len() as u16).collect();
        println!("{name}: {} guesses after the first pass", search.total(&all, allowed, IMPOSSIBLE));
        search.first_pass = std::mem::take(&mut search.known);
        println!("{name}: {} guesses in all", search.total(&all, allowed, IMPOSSIBLE));
        search.write(all, allowed, &[], &mut book);
        fs::write(format!("{}/src/solver/books/{name}.txt", env!("CARGO_MANIFEST_DIR")), book)?;
    }
    Ok(())
}
