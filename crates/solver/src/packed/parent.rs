//! A land laid out for making its moves.

use std::ops::Range;

use super::sketch::{REGION_CELL, Sketch, WALK_CELL};
use super::*;

/// Walks that are alike and share no spot can be swapped, so only how many of a run are on the left of a line matters.
/// That count is a *wheel*: some bits of a word.
#[derive(Clone, Copy, Default)]
pub(super) struct Walk {
    pub(super) start: u16,
    pub(super) end: u16,
    pub(super) region: u16,
    /// Whether it is like the one before it.
    pub(super) repeats: bool,
    /// How many like it come after it. It is on the left if its wheel shows more than that.
    pub(super) rank: u16,
    pub(super) shift: u32,
    pub(super) mask: u64,
}

impl Walk {
    pub(super) fn corners(self) -> Range<u16> {
        self.start..self.end
    }

    pub(super) fn len(self) -> u16 {
        self.end - self.start
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Region {
    /// Its cells, with the one that ends it.
    pub(super) start: u16,
    pub(super) end: u16,
    first_walk: u16,
    pub(super) end_walk: u16,
    pub(super) untouched: u16,
}

impl Region {
    pub(super) fn walks(self) -> Range<u16> {
        self.first_walk..self.end_walk
    }
}

/// A corner is named by its cell.
#[derive(Default)]
pub(super) struct Parent {
    pub(super) sketch: Sketch,
    pub(super) kinds: Kinds,
    pub(super) walk_of: Slots<u16>,
    /// The next corner of each corner's spot, going round. For most that is the corner itself.
    pub(super) twins: Slots<u16>,
    /// The latest corner of each spot.
    latest: Slots<u16>,
    pub(super) walks: Slots<Walk>,
    pub(super) regions: Vec<Region>,
    /// The move's new spot. Two untouched ones follow.
    pub(super) new: u16,
    /// The cell of the first of those, which lies as a walk of its own after the land, and the other after it.
    pub(super) lone: u16,
    /// Whether all lands after a move are sure to be.
    pub(super) is_standard: bool,
}

impl Parent {
    pub(super) fn spot(&self, corner: u16) -> u16 {
        self.sketch.cells[corner]
    }

    pub(super) fn kind(&self, corner: u16) -> u8 {
        self.kinds[self.spot(corner)]
    }

    pub(super) fn walk(&self, corner: u16) -> Walk {
        self.walks[self.walk_of[corner]]
    }

    pub(super) fn read(&mut self, key: &[u32]) {
        self.sketch.length = 0;
        self.new = self.sketch.add_key(key, &mut self.kinds, 0);
        self.is_standard = !is_wide(key) && self.new + 3 <= MAX_STANDARD_SPOTS;
        self.lone = self.sketch.length as u16;
        self.regions.clear();
        // Spots are numbered as they are first met.
        let (mut walk, mut start, mut region, mut met) = (0, 0, Region::default(), 0);
        for cell in 0..self.lone {
            self.walk_of[cell] = walk;
            match self.sketch.cells[cell] {
                spot @ ..WALK_CELL => {
                    let before = if spot < met { self.latest[spot] } else { cell };
                    self.twins[cell] = cell;
                    self.twins[cell] = std::mem::replace(&mut self.twins[before], cell);
                    (self.latest[spot], met) = (cell, met.max(spot + 1));
                    continue;
                }
                WALK_CELL => {
                    self.walks[walk] =
                        Walk { start, end: cell, region: self.regions.len() as u16, ..Walk::default() };
                    walk += 1;
                }
                end => {
                    (region.end, region.end_walk, region.untouched) = (cell + 1, walk, end - REGION_CELL);
                    self.regions.push(region);
                    (region.start, region.first_walk) = (cell + 1, walk);
                }
            }
            start = cell + 1;
        }
        (0..self.regions.len()).for_each(|region| self.set_wheels(self.regions[region]));
        self.kinds[self.new] = 1;
        for nth in 0..2 {
            let (cell, spot) = (self.lone + nth, self.new + 1 + nth);
            (self.sketch.cells[cell], self.kinds[spot], self.walk_of[cell], self.twins[cell]) =
                (spot, 3, walk + nth, cell);
            self.walks[walk + nth] = Walk { start: cell, end: cell + 1, ..Walk::default() };
        }
    }

    fn set_wheels(&mut self, region: Region) {
        let (mut first, mut shift) = (region.first_walk, 0);
        for last in region.walks() {
            if last + 1 == region.end_walk || !self.are_alike(self.walks[last], self.walks[last + 1]) {
                let bits = (last + 1 - first).ilog2() + 1;
                // No search gets as far as the wheels that do not fit.
                let mask = if shift + bits <= u64::BITS { (1 << bits) - 1 } else { 0 };
                for like in first..=last {
                    let (repeats, rank, shift) = (like > first, last - like, shift % u64::BITS);
                    self.walks[like] = Walk { repeats, rank, shift, mask, ..self.walks[like] };
                }
                (first, shift) = (last + 1, shift + bits);
            }
        }
    }

    fn are_alike(&self, a: Walk, b: Walk) -> bool {
        let twin = |corner: u16, walk: Walk| {
            Some(self.twins[corner].wrapping_sub(walk.start)).filter(|&place| place < walk.len())
        };
        a.len() == b.len()
            && a.corners().zip(b.corners()).all(|(x, y)| {
                self.kind(x) == self.kind(y) && twin(x, a).is_some() && twin(x, a) == twin(y, b)
            })
    }
}
