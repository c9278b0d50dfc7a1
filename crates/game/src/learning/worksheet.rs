//! A set of puzzles on paper, with a page of answers.

use sprouts_drawing::Sheet;

use super::{Exercise, Place};
use crate::oracle::{Oracle, Solvers};
use crate::print::grid::{self, Cell};
use crate::{Game, Look, words};

/// Far more than any puzzle takes.
const WORK: u64 = 50_000_000;
const MEMORY: usize = 32 << 20;

/// The pages for the set that this puzzle is in.
pub(crate) fn worksheet(puzzle: usize) -> Result<Vec<String>, String> {
    let task = Place::Puzzle(puzzle).card().ok_or("there is no such puzzle")?.says;
    let (title, [number, count]) = Place::Puzzle(puzzle).heading();
    let draw = |puzzle| Ok(Exercise::begin(Place::Puzzle(puzzle), 0, Sheet::shaped(1.2))?.1);
    let games = (puzzle + 1 - number..).take(count).map(draw).collect::<Result<Vec<Game>, String>>()?;

    let mut solvers = Solvers::new(Vec::new(), MEMORY);
    let answer = |(game, number): (&Game, usize)| {
        let position = game.position();
        let made = Oracle::new(&mut solvers, game.rules().misere, &|| false).winning_move(&position, WORK)?;
        let notation = position.notation(&made).ok()?;
        Some(format!("{number}. {notation}: {}", words::option(&made, &notation)))
    };
    let answers: Vec<_> =
        games.iter().zip(1..).map(answer).collect::<Option<_>>().ok_or("a puzzle was not solved")?;

    let cell = |(index, game): (usize, _)| Cell {
        game,
        node: games[index].history.here,
        caption: format!("{}.", index + 1),
    };
    let look = Look { coloured: false, columns: Some(2), paged: true, ..Look::default() };
    let mut pages = grid::pages(&title, &task, &games.iter().enumerate().map(cell).collect::<Vec<_>>(), look);
    pages.push(grid::list(
        &title,
        "One winning move for each. Where no side is named, take the one with no other live dot.",
        &answers,
    ));
    Ok(pages)
}
