//! All the lessons and puzzles, in order.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::card::{Card, Task};
use super::progress::Progress;
use super::prompt::{Prompt, keyed};
use crate::model::Message;

#[derive(Deserialize)]
struct Lesson {
    name: String,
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

impl Lesson {
    fn title(&self) -> Message {
        keyed(format_args!("{}.title", self.name))
    }
}

impl Puzzle {
    fn grade_under(&self, heading: &str) -> Message {
        keyed(format_args!("{heading}.{}", self.grade.to_lowercase().replace(' ', "_")))
    }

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
                task: Task::FindWin,
                shows: Vec::new(),
            }),
        }
    }

    /// What its card asks for, and what it says once that is done.
    pub(super) fn words(self) -> [Message; 2] {
        match self {
            Self::Lesson(lesson, card) => ["says", "then"]
                .map(|part| keyed(format_args!("{}.{}.{part}", LESSONS[lesson].name, card + 1))),
            Self::Puzzle(puzzle) => {
                let task =
                    if PUZZLES[puzzle].is_misere() { Prompt::FindMisereWin } else { Prompt::FindNormalWin };
                [task, Prompt::FoundWin].map(Message::of)
            }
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
    pub(super) fn heading(self) -> (Message, [usize; 2]) {
        match self {
            Self::Lesson(lesson, card) => (LESSONS[lesson].title(), [card + 1, LESSONS[lesson].cards.len()]),
            Self::Puzzle(puzzle) => {
                let count = |puzzles: &[Puzzle]| {
                    puzzles.iter().filter(|other| other.is_in_set_with(&PUZZLES[puzzle])).count()
                };
                (PUZZLES[puzzle].grade_under("puzzles"), [count(&PUZZLES[..=puzzle]), count(&PUZZLES)])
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
    title: Message,
    place: Place,
    done: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
struct PuzzleSet {
    grade: Message,
    misere: bool,
    puzzles: Vec<Topic>,
}

impl Syllabus {
    pub(crate) fn of(progress: &Progress) -> Self {
        let lesson = |(index, lesson): (usize, &Lesson)| Topic {
            title: lesson.title(),
            place: Place::Lesson(index, 0),
            done: progress.lessons.contains(&lesson.name),
        };
        let mut places = (0..).map(Place::Puzzle);
        let set = |set: &[Puzzle]| {
            let topic = |((puzzle, number), place): ((&Puzzle, usize), Place)| Topic {
                title: Message::of(Prompt::Number { number }),
                place,
                done: progress.puzzles.contains(puzzle.record),
            };
            PuzzleSet {
                grade: set[0].grade_under("grade"),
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
