//! Regions, boundaries and corners in flat arrays, with the usual reductions made.

use std::ops::Range;

use super::sketch::{REGION_CELL, Sketch, WALK_CELL};
use super::*;

#[derive(Clone, Copy, Default)]
pub(super) struct Region {
    /// A bit for each spot that is met here once. It means nothing in a land with more than [`BITS`] spots.
    pub(super) spots: u64,
    pub(super) first_walk: u16,
    pub(super) end_walk: u16,
    pub(super) corners: u16,
    /// Its untouched spots, which have no corners here.
    pub(super) untouched: u16,
}

impl Region {
    pub(super) fn walks(self) -> Range<usize> {
        self.first_walk.into()..self.end_walk.into()
    }
}

#[derive(Default)]
pub(super) struct Layout {
    /// The spot at each corner.
    pub(super) spots: Slots<u16>,
    pub(super) corner_count: usize,
    /// The first corner of each walk, and one past the last walk's end.
    starts: Slots<u16>,
    pub(super) regions: Slots<Region>,
    pub(super) region_count: usize,
    /// The tokens of the pieces that were left alone in their regions, which were dropped.
    pub(super) stranded: Vec<u8>,
}

fn bit(spot: u16, is_set: bool) -> u64 {
    u64::from(is_set) << (usize::from(spot) % BITS)
}

impl Layout {
    #[inline(always)]
    pub(super) fn corners(&self, walk: usize) -> Range<usize> {
        self.starts[walk].into()..self.starts[walk + 1].into()
    }

    /// The spot at each corner of a region.
    pub(super) fn spots_in(&self, region: usize) -> impl Iterator<Item = u16> {
        let Region { first_walk, end_walk, .. } = self.regions[region];
        (self.starts[first_walk]..self.starts[end_walk]).map(|corner| self.spots[corner])
    }

    /// The set of all regions, for a layout that has fewer than [`BITS`].
    pub(super) fn all_regions(&self) -> u64 {
        (1 << (self.region_count % BITS)) - 1
    }

    /// Leaves out dead spots, a corner whose spot was also the last, and regions with under two lives. The boundaries of
    /// a region with under four are merged.
    pub(super) fn fill(&mut self, sketch: &Sketch, kinds: &Kinds) {
        const NO_SPOT: u16 = u16::MAX;
        let [mut corner, mut walk, mut region, mut walk_start, mut first_walk] = [0usize; 5];
        let (mut last, mut spots) = (NO_SPOT, 0);
        self.stranded.clear();
        for &cell in sketch.cells() {
            if cell < WALK_CELL {
                let is_kept = (kinds[cell] != 0) & (cell != last);
                self.spots[corner] = cell;
                corner += usize::from(is_kept);
                last = if is_kept { cell } else { last };
                spots ^= bit(cell, is_kept);
            } else if cell == WALK_CELL {
                let wraps = (corner > walk_start + 1) & (self.spots[walk_start] == last);
                corner -= usize::from(wraps);
                spots ^= bit(last, wraps);
                walk += usize::from(corner > walk_start);
                self.starts[walk] = corner as u16;
                (walk_start, last) = (corner, NO_SPOT);
            } else {
                let (untouched, start) = (cell - REGION_CELL, usize::from(self.starts[first_walk]));
                let (corners, its_spots) = (corner - start, std::mem::take(&mut spots));
                // A spot that is met twice needs four corners on one boundary, so it is not counted twice here.
                if corners + 4 * usize::from(untouched) <= 3 {
                    let lives =
                        |place| if place < corners { lives_of(kinds[self.spots[start + place]]) } else { 0 };
                    let lives = lives(0) + lives(1) + lives(2);
                    if lives < 2 {
                        let kind = kinds[self.spots[start]];
                        self.stranded.extend((lives == 1 && kind >= FIRST_PIECE).then_some(kind));
                        (corner, walk, walk_start) = (start, first_walk, start);
                        continue;
                    }
                    walk = if lives <= 3 { first_walk + 1 } else { walk };
                    self.starts[walk] = corner as u16;
                }
                let [first, end_walk, corners] = [first_walk, walk, corners].map(|number| number as u16);
                self.regions[region] =
                    Region { spots: its_spots, first_walk: first, end_walk, corners, untouched };
                (region, first_walk) = (region + 1, walk);
            }
        }
        (self.corner_count, self.region_count) = (corner, region);
    }
}
