//! Lessons, puzzles and opponents to work through, and how far a player has come.

mod card;
mod exercise;
mod form;
mod garden;
mod lessons;
mod place;
mod progress;
mod prompt;
mod puzzles;
mod syllabus;
mod worksheet;

pub(crate) use exercise::{Attempt, Exercise, ExerciseView};
pub(crate) use form::Suggestion;
pub(crate) use place::Place;
pub use progress::Progress;
pub(crate) use puzzles::Idea;
pub(crate) use syllabus::Syllabus;
pub(crate) use worksheet::worksheet;
