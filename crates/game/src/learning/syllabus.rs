//! What there is to learn, and what has been.

use serde::Serialize;

use super::garden::{Stop, stops};
use super::progress::{Day, Progress};
use super::puzzles::{Grade, Idea};
use super::worksheet;
use crate::model::Message;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Syllabus {
    garden: Vec<Stop>,
    today: Day,
    /// The puzzle that suits the player best, in normal play and in misère, and then that of each idea.
    next: [Option<usize>; 2],
    ideas: Vec<(Idea, Option<usize>)>,
    sets: Vec<PuzzleSet>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
struct PuzzleSet {
    grade: Message,
    misere: bool,
    /// Each puzzle's row and whether it is solved, in the batches that are printed together.
    sheets: Vec<Vec<(usize, bool)>>,
}

impl Syllabus {
    pub(crate) fn of(progress: &Progress, day: u32) -> Self {
        let set = |grade: Grade, misere| {
            let puzzles: Vec<_> = grade.rows(misere).map(|row| (row, progress.has_solved(row))).collect();
            let sheets = puzzles.chunks(worksheet::PUZZLES_EACH).map(<[_]>::to_vec).collect();
            PuzzleSet { grade: grade.name(), misere, sheets }
        };
        Self {
            garden: stops(progress),
            today: progress.days.get(&day).copied().unwrap_or_default(),
            next: [false, true].map(|misere| progress.next_puzzle(misere, None, None)),
            ideas: Idea::ALL.map(|idea| (idea, progress.next_puzzle(false, Some(idea), None))).into(),
            sets: [false, true]
                .into_iter()
                .flat_map(|misere| Grade::ALL.map(|grade| set(grade, misere)))
                .collect(),
        }
    }
}
