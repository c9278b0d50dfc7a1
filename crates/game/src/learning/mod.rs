//! Lessons and puzzles: positions to be played on the real board, each with something to do.

mod card;
mod exercise;
mod progress;
mod prompt;
mod syllabus;
mod worksheet;

pub(crate) use exercise::{Attempt, Exercise, ExerciseView};
pub use progress::Progress;
pub(crate) use syllabus::{Place, Syllabus};
pub(crate) use worksheet::worksheet;
