//! How far the upkeep of a table has come. Records are named by their offsets.

/// The bits that count the expansions under a land.
pub(super) const TOIL_BITS: u32 = 16;

/// The *worth* of a land in a thinning. One expansion finds a win again from the nimbers. A search under way is worth more,
/// by the logarithm of its toil: without its costs it retraces its steps, and can fill the table at the same place for ever.
pub(super) const NOTHING: usize = 0;
pub(super) const WIN: usize = 1;
pub(super) const SOLVED: usize = WIN + 2 + TOIL_BITS as usize;

/// The fillings of the table by which a search's gain is judged.
pub(super) const FILLINGS: usize = 8;

#[derive(Default)]
pub(super) struct Upkeep {
    pub(super) stage: Option<Stage>,
    pub(super) thinnings: usize,
    /// The nimbers and the lands that the last thinning left.
    pub(super) left: (usize, usize),
    /// The nimbers and the lands that each of the latest fillings brought.
    pub(super) fillings: [(usize, usize); FILLINGS],
}

pub(super) enum Stage {
    Counting(Box<Census>),
    /// Each of these has the slots that the index is to get.
    Sliding(Slide, usize),
    Clearing(usize),
    /// From this record on.
    Indexing(u32),
}

/// How much space the lands of each worth take.
#[derive(Default)]
pub(super) struct Census {
    pub(super) next: u32,
    /// Words, and lands.
    pub(super) sizes: [[usize; 2]; SOLVED + 1],
}

/// Moves the lands of at least some worth to the front of the arena, in place.
pub(super) struct Slide {
    pub(super) least: usize,
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) lands: usize,
}
