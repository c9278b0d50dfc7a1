//! What a player has learnt.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::formats::{OpenError, Unreadable, envelope};

const FORMAT: &str = "sprouts-progress";
const VERSION: u32 = 1;

/// The lessons that are finished and the puzzles that are solved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// By name.
    pub(super) lessons: BTreeSet<String>,
    /// By record, which stays true if the puzzles are ever made again.
    pub(super) puzzles: BTreeSet<String>,
}

impl Progress {
    /// The progress as a versioned file.
    pub fn save(&self) -> String {
        envelope::seal(FORMAT, VERSION, self)
    }

    /// Reads what [`save`](Self::save) wrote.
    pub fn open(text: &str) -> Result<Self, OpenError> {
        Ok(Self::read(text)?)
    }

    pub(crate) fn read(text: &str) -> Result<Self, Unreadable> {
        envelope::open(FORMAT, VERSION, text)
    }

    /// All that either has ticked off.
    pub(crate) fn merged(&self, other: &Self) -> Self {
        Self { lessons: &self.lessons | &other.lessons, puzzles: &self.puzzles | &other.puzzles }
    }
}
