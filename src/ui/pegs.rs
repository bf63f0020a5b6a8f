//! Colour codes and their marks, drawn and put into words. The style gives each colour a symbol too.

use super::tiles;
use crate::game::{COLOURS, Code, party::Row};
use leptos::prelude::*;

const CLASSES: [&str; 6] = ["peg red", "peg blue", "peg green", "peg yellow", "peg purple", "peg orange"];

pub fn name(colour: u8) -> &'static str {
    COLOURS[usize::from(colour - 1)]
}

fn class(colour: Option<u8>) -> &'static str {
    colour.map_or("peg", |colour| CLASSES[usize::from(colour - 1)])
}

pub fn picture(colours: impl Iterator<Item = Option<u8>>) -> AnyView {
    tiles::tiles(colours.map(|colour| (class(colour), ' ')).collect())
}

fn words(code: Code) -> String {
    code.symbols().iter().map(|colour| name(*colour)).collect::<Vec<_>>().join(" ")
}

pub fn code(code: Code) -> AnyView {
    tiles::described("code", words(code), vec![picture(code.symbols().iter().copied().map(Some))])
}

pub fn row_words(Row { feedback, pegs }: Row) -> String {
    let marks = format!("{} R, {} W", feedback.exact(), feedback.misplaced());
    pegs.map_or(marks.clone(), |pegs| format!("{}: {marks}", words(pegs)))
}

/// A guess's pegs, if they may be seen, beside its marks.
pub fn row(guess @ Row { feedback, pegs }: Row, length: usize) -> AnyView {
    let lines = if pegs.is_some() { 2 } else { 1 };
    let marks = marks(feedback.exact().into(), feedback.misplaced().into(), length, lines);
    let pegs = pegs.map(|pegs| picture(pegs.symbols().iter().copied().map(Some)));
    view! { <div class="peg-row" role="img" aria-label=row_words(guess)>{pegs}{marks}</div> }.into_any()
}

/// Filled for each R, hollow for each W and a speck for the rest. They are one path, since a page can
/// hold hundreds of rows.
fn marks(exact: usize, misplaced: usize, length: usize, lines: usize) -> AnyView {
    const CELL: usize = 24;
    let mut path = String::new();
    for index in 0..length {
        let (x, y) = (index / lines * CELL + CELL / 2, index % lines * CELL + CELL / 2);
        let radii: &[usize] = match index {
            _ if index < exact => &[10],
            _ if index < exact + misplaced => &[10, 7],
            _ => &[2],
        };
        path.extend(radii.iter().map(|r| format!("M{x} {}a{r} {r} 0 1 0 .01 0z", y - r)));
    }
    let bounds = format!("0 0 {} {}", length.div_ceil(lines) * CELL, lines * CELL);
    view! { <svg class="marks" viewBox=bounds aria-hidden="true"><path d=path /></svg> }.into_any()
}

pub fn legend() -> AnyView {
    let entry = |exact: usize, words: &'static str| view! { <span>{marks(exact, 1 - exact, 1, 1)}{words}</span> };
    view! { <p class="mark-legend">{entry(1, "R: right place")}{entry(0, "W: wrong place")}</p> }.into_any()
}

/// What marks mean, for someone who has never seen any.
pub fn explain(Row { feedback, .. }: Row) -> String {
    match (feedback.exact(), feedback.misplaced()) {
        (0, 0) => "No marks: none of those colours is in the code.".to_owned(),
        (exact, misplaced) => {
            format!("Right colour and place (R, filled): {exact}. Right colour, wrong place (W, hollow): {misplaced}.")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    #[test]
    fn a_row_reads_aloud_with_its_pegs_only_if_they_may_be_seen() {
        let pegs = Rules::colours(4, 6).unwrap().parse("1122").ok();
        assert_eq!(row_words((1, 1, pegs).into()), "Red Red Blue Blue: 1 R, 1 W");
        assert_eq!(row_words((0, 4, None).into()), "0 R, 4 W");
    }
}
