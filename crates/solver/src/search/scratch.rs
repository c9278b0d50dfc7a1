//! What a thread keeps from one search to the next.

use crate::mover::Mover;
use crate::packed;
use crate::table::Id;

/// One stay in a couple, and the expansions that were made under it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Visit {
    pub(crate) land: Id,
    pub(crate) heap: u32,
    pub(crate) work: u32,
}

/// A thread's working space.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) mover: Mover,
    pub(crate) keys: packed::Keys,
    /// Kept only where others must be told what was found.
    pub(crate) journal: Option<Vec<Visit>>,
    pub(super) key: Vec<u32>,
    pub(super) found: Vec<Option<Id>>,
    pub(super) ends: Vec<usize>,
    pub(super) order: Vec<std::ops::Range<usize>>,
    pub(super) list: Vec<u32>,
}

impl Scratch {
    pub(crate) fn new(mover: Mover) -> Self {
        Self { mover, ..Self::default() }
    }
}
