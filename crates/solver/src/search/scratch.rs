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
    pub(super) new: packed::Keys,
    /// Kept only where others must be told what was found.
    pub(crate) journal: Option<Vec<Visit>>,
    pub(super) key: Vec<u32>,
    /// The unsolved lands of the children so far. Those that are 0 are not in the table yet, but in `new`.
    pub(super) found: Vec<Id>,
    /// Each child's run of `found`, and its heap.
    pub(super) children: Vec<(std::ops::Range<usize>, u32)>,
    pub(super) list: Vec<u32>,
}

impl Scratch {
    pub(crate) fn new(mover: Mover) -> Self {
        Self { mover, ..Self::default() }
    }
}
