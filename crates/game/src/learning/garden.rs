//! One path through the lessons, the puzzles and the opponents. Nothing on it is locked.

use serde::Serialize;

use super::form::RUN;
use super::lessons::LESSONS;
use super::place::Place;
use super::progress::Progress;
use super::puzzles::Grade;
use crate::model::{Level, Message, Name};

enum Bed {
    Lesson(usize),
    Opponent(Level),
    /// This many of a grade, in normal play or in misère.
    Puzzles(usize, Grade, bool),
}

const PATH: [Bed; 20] = [
    Bed::Lesson(0),
    Bed::Opponent(Level::Beginner),
    Bed::Lesson(1),
    Bed::Puzzles(5, Grade::FirstSteps, false),
    Bed::Lesson(2),
    Bed::Lesson(3),
    Bed::Opponent(Level::Easy),
    Bed::Lesson(4),
    Bed::Puzzles(10, Grade::Easy, false),
    Bed::Lesson(5),
    Bed::Opponent(Level::Medium),
    Bed::Lesson(6),
    Bed::Puzzles(5, Grade::FirstSteps, true),
    Bed::Puzzles(10, Grade::Medium, false),
    Bed::Opponent(Level::Hard),
    Bed::Lesson(7),
    Bed::Puzzles(10, Grade::Easy, true),
    Bed::Puzzles(10, Grade::Hard, false),
    Bed::Puzzles(10, Grade::Medium, true),
    Bed::Opponent(Level::Perfect),
];

/// A stop on the path. Its plant grows as `done` nears `needed`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(super) struct Stop {
    title: Message,
    done: usize,
    needed: usize,
    /// It has either a card or an opponent.
    place: Option<Place>,
    opponent: Option<Level>,
}

pub(super) fn stops(progress: &Progress) -> Vec<Stop> {
    let stop = |title, done: usize, needed, place| Stop {
        title,
        done: done.min(needed),
        needed,
        place,
        opponent: None,
    };
    let bed = |bed: &Bed| match *bed {
        Bed::Lesson(index) => {
            let done = usize::from(progress.lessons.contains(&LESSONS[index].name));
            stop(LESSONS[index].title(), done, 1, Some(Place::Lesson(index, 0)))
        }
        Bed::Opponent(level) => {
            let (name, wins) = (Message::of(Name::Character { level }), progress.form.wins_against(level));
            Stop { opponent: Some(level), ..stop(name, wins, RUN, None) }
        }
        Bed::Puzzles(needed, grade, misere) => {
            let solved = grade.rows(misere).filter(|&row| progress.has_solved(row)).count();
            let place = progress.fitting(grade.rows(misere)).map(Place::Puzzle);
            stop(grade.title(misere), solved, needed, place)
        }
    };
    PATH.iter().map(bed).collect()
}
