//! Where a card stands among the lessons and puzzles.

use serde::{Deserialize, Serialize};

use super::card::{Card, Task};
use super::lessons::LESSONS;
use super::prompt::{Prompt, keyed};
use super::puzzles::{PUZZLES, Puzzle, daily};
use crate::model::Message;

/// Everything counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Place {
    /// A lesson, and one of its cards.
    Lesson(usize, usize),
    Puzzle(usize),
    /// The puzzle for this many days after the start of 1970.
    Daily(u32),
}

impl Place {
    /// Its row among the puzzles, unless it is in a lesson.
    pub(super) fn row(self) -> Option<usize> {
        match self {
            Self::Lesson(..) => None,
            Self::Puzzle(row) => Some(row),
            Self::Daily(day) => Some(daily(day)),
        }
    }

    pub(super) fn puzzle(self) -> Option<&'static Puzzle> {
        PUZZLES.get(self.row()?)
    }

    pub(crate) fn card(self) -> Option<Card> {
        if let Self::Lesson(lesson, card) = self {
            return LESSONS.get(lesson)?.cards.get(card).cloned();
        }
        let puzzle = self.puzzle()?;
        let task = if puzzle.is_played_out() { Task::PlayOut } else { Task::FindWin };
        Some(Card { record: puzzle.record.into(), task, shows: Vec::new() })
    }

    /// What its card asks for, and what it says once that is done.
    pub(super) fn words(self) -> [Message; 2] {
        if let Self::Lesson(lesson, card) = self {
            let name = &LESSONS[lesson].name;
            return ["says", "then"].map(|part| keyed(format_args!("{name}.{}.{part}", card + 1)));
        }
        let kind = self.puzzle().map(|puzzle| (puzzle.is_played_out(), puzzle.is_misere()));
        match kind.unwrap_or_default() {
            (false, false) => [Prompt::FindNormalWin, Prompt::FoundWin],
            (false, true) => [Prompt::FindMisereWin, Prompt::FoundWin],
            (true, false) => [Prompt::WinNormal, Prompt::WonIt],
            (true, true) => [Prompt::WinMisere, Prompt::WonIt],
        }
        .map(Message::of)
    }

    /// The next card of the same lesson.
    pub(super) fn next_card(self) -> Option<Self> {
        let Self::Lesson(lesson, card) = self else { return None };
        Some(Self::Lesson(lesson, card + 1)).filter(|next| next.card().is_some())
    }

    /// The name of its lesson or set. Then its number there from 1 and how many there are, unless it stands alone.
    pub(crate) fn heading(self) -> (Message, Option<[usize; 2]>) {
        match self {
            Self::Lesson(lesson, card) => {
                (LESSONS[lesson].title(), Some([card + 1, LESSONS[lesson].cards.len()]))
            }
            Self::Puzzle(row) => {
                let (grade, misere) = (PUZZLES[row].grade, PUZZLES[row].is_misere());
                let number = grade.rows(misere).take_while(|&other| other <= row).count();
                (grade.title(misere), Some([number, grade.rows(misere).count()]))
            }
            Self::Daily(_) => (Message::of(Prompt::DailyPuzzle), None),
        }
    }
}
