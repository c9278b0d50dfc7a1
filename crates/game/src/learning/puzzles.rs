//! The puzzles. A link names one by its row, so rows are only ever added.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::prompt::{Prompt, keyed};
use crate::model::Message;

/// The puzzle of the day is among the first rows, so that adding more changes no day's.
const DAILY_ROWS: usize = 1_100;

/// A prime above the number of puzzles that a day can have, so each comes once before any comes again.
const DAILY_STRIDE: usize = 7_919;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Grade {
    FirstSteps,
    Easy,
    Medium,
    Hard,
}

/// What a winning move does. A puzzle has the first of these that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "messages.ts"))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Idea {
    /// It leaves lands that pair off, so that every move can be copied.
    Mirror,
    /// It strands a life.
    ShutIn,
    /// It parts a land in two.
    Split,
    /// None of those: it only brings about the right number of survivors.
    Count,
}

pub(super) struct Puzzle {
    pub(super) grade: Grade,
    pub(super) idea: Idea,
    pub(super) record: &'static str,
    /// Ten for each life, and ten for each halving of the share of moves that win.
    pub(super) difficulty: u32,
}

pub(super) static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let rows = include_str!("../../data/puzzles.tsv").lines().skip(1);
    rows.map(|row| Puzzle::read(row).expect("the puzzles are tested")).collect()
});

impl Grade {
    pub(super) const ALL: [Self; 4] = [Self::FirstSteps, Self::Easy, Self::Medium, Self::Hard];

    pub(super) fn name(self) -> Message {
        keyed(format_args!("grade.{}", ["first_steps", "easy", "medium", "hard"][self as usize]))
    }

    /// The name of its puzzles under one rule for the last line.
    pub(super) fn title(self, misere: bool) -> Message {
        let grade = self.name();
        Message::of(if misere { Prompt::MiserePuzzles { grade } } else { Prompt::Puzzles { grade } })
    }

    /// The rows of its puzzles.
    pub(super) fn rows(self, misere: bool) -> impl Iterator<Item = usize> {
        (0..PUZZLES.len())
            .filter(move |&row| (PUZZLES[row].grade, PUZZLES[row].is_misere()) == (self, misere))
    }
}

impl Idea {
    pub(super) const ALL: [Self; 4] = [Self::ShutIn, Self::Split, Self::Mirror, Self::Count];
}

impl Puzzle {
    fn read(row: &'static str) -> Option<Self> {
        let [grade, idea, record, lives, winning, moves] = row.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        let [lives, winning, moves] = [lives, winning, moves].map(|number| number.parse::<u32>().ok());
        Some(Self {
            grade: serde_json::from_value(grade.into()).ok()?,
            idea: serde_json::from_value(idea.into()).ok()?,
            record,
            difficulty: 10 * (lives? + moves?.checked_div(winning?)?.checked_ilog2()?),
        })
    }

    pub(super) fn is_misere(&self) -> bool {
        self.record.split(' ').next().is_some_and(|header| header.ends_with('-'))
    }

    /// Whether the whole game must be won, and not only a winning move found.
    pub(super) fn is_played_out(&self) -> bool {
        matches!(self.grade, Grade::Medium | Grade::Hard)
    }
}

/// The row of the puzzle for this many days after the start of 1970: an easy or a medium one, in normal play.
pub(super) fn daily(day: u32) -> usize {
    let rows = [Grade::Easy, Grade::Medium].into_iter().flat_map(|grade| grade.rows(false));
    let rows: Vec<usize> = rows.filter(|&row| row < DAILY_ROWS).collect();
    rows[day as usize % rows.len() * DAILY_STRIDE % rows.len()]
}
