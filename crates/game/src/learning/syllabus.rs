//! All the lessons and puzzles, in order.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Progress;
use super::card::{Card, Task};

#[derive(Deserialize)]
struct Lesson {
    name: String,
    title: String,
    cards: Vec<Card>,
}

struct Puzzle {
    grade: &'static str,
    record: &'static str,
}

static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/lessons.json")).expect("the lessons are tested")
});

static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let rows = include_str!("../../data/puzzles.tsv").lines().skip(1).filter_map(|row| row.split_once('\t'));
    rows.map(|(grade, rest)| Puzzle { grade, record: rest.split('\t').next().unwrap_or(rest) }).collect()
});

impl Puzzle {
    fn is_misere(&self) -> bool {
        self.record.split(' ').next().is_some_and(|header| header.ends_with('-'))
    }

    fn is_in_set_with(&self, other: &Self) -> bool {
        (self.grade, self.is_misere()) == (other.grade, other.is_misere())
    }
}

/// Where a card stands. Everything counts from 0.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Place {
    /// A lesson, and one of its cards.
    Lesson(usize, usize),
    Puzzle(usize),
}

impl Place {
    pub(crate) fn card(self) -> Option<Card> {
        match self {
            Self::Lesson(lesson, card) => LESSONS.get(lesson)?.cards.get(card).cloned(),
            Self::Puzzle(puzzle) => PUZZLES.get(puzzle).map(|puzzle| Card {
                record: puzzle.record.into(),
                says: format!(
                    "Find a winning move. Whoever draws the last line {}.",
                    if puzzle.is_misere() { "loses" } else { "wins" }
                ),
                task: Task::FindWin,
                then: "That is a winning move.".into(),
                shows: Vec::new(),
            }),
        }
    }

    /// The next card of the same lesson, or the next puzzle.
    pub(super) fn next(self) -> Option<Self> {
        let next = match self {
            Self::Lesson(lesson, card) => Self::Lesson(lesson, card + 1),
            Self::Puzzle(puzzle) => Self::Puzzle(puzzle + 1),
        };
        next.card().map(|_| next)
    }

    /// The name of its lesson or set, its number there from 1, and how many there are.
    pub(super) fn heading(self) -> (String, [usize; 2]) {
        match self {
            Self::Lesson(lesson, card) => {
                (LESSONS[lesson].title.clone(), [card + 1, LESSONS[lesson].cards.len()])
            }
            Self::Puzzle(puzzle) => {
                let count = |puzzles: &[Puzzle]| {
                    puzzles.iter().filter(|other| other.is_in_set_with(&PUZZLES[puzzle])).count()
                };
                (
                    format!("Puzzles: {}", PUZZLES[puzzle].grade.to_lowercase()),
                    [count(&PUZZLES[..=puzzle]), count(&PUZZLES)],
                )
            }
        }
    }

    /// Notes that this card is done. A lesson is finished with its last.
    pub(super) fn tick(self, progress: &mut Progress) {
        match self {
            Self::Lesson(lesson, _) => {
                progress.lessons.extend(self.next().is_none().then(|| LESSONS[lesson].name.clone()))
            }
            Self::Puzzle(puzzle) => progress.puzzles.extend([PUZZLES[puzzle].record.into()]),
        }
    }
}

/// What there is to learn, and what has been.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
pub(crate) struct Syllabus {
    lessons: Vec<Topic>,
    sets: Vec<PuzzleSet>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
struct Topic {
    title: String,
    place: Place,
    done: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
struct PuzzleSet {
    grade: String,
    misere: bool,
    puzzles: Vec<Topic>,
}

impl Syllabus {
    pub(crate) fn of(progress: &Progress) -> Self {
        let lesson = |(index, lesson): (usize, &Lesson)| Topic {
            title: lesson.title.clone(),
            place: Place::Lesson(index, 0),
            done: progress.lessons.contains(&lesson.name),
        };
        let mut places = (0..).map(Place::Puzzle);
        let set = |set: &[Puzzle]| {
            let topic = |((puzzle, number), place): ((&Puzzle, usize), Place)| Topic {
                title: number.to_string(),
                place,
                done: progress.puzzles.contains(puzzle.record),
            };
            PuzzleSet {
                grade: set[0].grade.into(),
                misere: set[0].is_misere(),
                puzzles: set.iter().zip(1..).zip(&mut places).map(topic).collect(),
            }
        };
        Self {
            lessons: LESSONS.iter().enumerate().map(lesson).collect(),
            sets: PUZZLES.chunk_by(Puzzle::is_in_set_with).map(set).collect(),
        }
    }
}
