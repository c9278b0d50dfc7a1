//! A set of puzzles on paper, with a page of answers.

use sprouts_drawing::Sheet;

use super::exercise::Exercise;
use super::prompt::Prompt;
use super::syllabus::Place;
use crate::engine::oracle::{Oracle, Solvers};
use crate::model::{Game, Message, remarks};
use crate::print::grid::{self, Cell};
use crate::print::{Captions, Look, Text};

/// Far more than any puzzle takes.
const WORK: u64 = 50_000_000;
const MEMORY: usize = 32 << 20;

/// The pages for the set that this puzzle is in, if there is one.
pub(crate) fn worksheet(puzzle: usize) -> Option<Vec<String>> {
    let place = Some(Place::Puzzle(puzzle)).filter(|place| place.card().is_some())?;
    let ((title, [number, count]), [task, _]) = (place.heading(), place.words());
    let draw = |puzzle| Some(Exercise::begin(Place::Puzzle(puzzle), 0, Sheet::shaped(1.2))?.1);
    let games = (puzzle + 1 - number..).take(count).map(draw).collect::<Option<Vec<Game>>>()?;

    let mut solvers = Solvers::new(Vec::new(), MEMORY);
    let answer = |(game, number): (&Game, usize)| {
        let position = game.position_at(game.history.main);
        let made = Oracle::new(&mut solvers, game.rules().misere, &|| false).winning_move(&position, WORK)?;
        let notation = &position.notation(&made).ok()?;
        let gloss = remarks::gloss(&made, notation);
        Some(Text::Coded(Message::of(Prompt::WorksheetAnswer { number, notation, gloss })))
    };
    let answers: Vec<_> = games.iter().zip(1..).map(answer).collect::<Option<_>>()?;

    let cell = |(index, game): (usize, _)| Cell {
        game,
        node: games[index].history.main,
        caption: Text::Plain(format!("{}.", index + 1)),
    };
    let cells: Vec<Cell> = games.iter().enumerate().map(cell).collect();
    let look = Look { coloured: false, columns: Some(2), paged: true, ..Look::default() };
    let mut pages = grid::pages(&Captions::coded(title.clone(), task), &cells, look);
    pages.push(grid::list(&Captions::coded(title, Message::of(Prompt::WorksheetAnswers)), &answers));
    Some(pages)
}
