//! One move in a packed land, and the sketch of what it leaves.

use std::ops::Range;

use super::parent::{Parent, Region, Walk};
use super::sketch::{REGION_CELL, Sketch, WALK_CELL};

/// In place of a corner: the piece behind the other end.
pub(super) const IN_PIECE: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) region: u16,
    pub(super) from: u16,
    pub(super) to: u16,
    /// The untouched spots on the left of the line, or which option of a piece it is.
    pub(super) left: u16,
    /// How the other boundaries are shared out: the setting of each [wheel](Walk).
    pub(super) sides: u64,
}

fn cells(range: Range<u16>) -> Range<usize> {
    range.start.into()..range.end.into()
}

impl Move {
    pub(super) fn splits(self, parent: &Parent) -> bool {
        parent.walk_of[self.from] == parent.walk_of[self.to]
    }

    /// It must not be in a piece.
    pub(super) fn sketch(self, parent: &Parent, sketch: &mut Sketch) {
        let region = parent.regions[usize::from(self.region)];
        sketch.length = 0;
        sketch.copy(&parent.sketch, 0..region.start.into());
        sketch.copy(&parent.sketch, cells(region.end..parent.lone));
        if self.splits(parent) {
            split(parent, self, region, sketch)
        } else {
            join(parent, self, region, sketch)
        }
    }
}

/// Sketches the region after a line between two of its boundaries.
fn join(parent: &Parent, next: Move, region: Region, sketch: &mut Sketch) {
    let (mut rest, old) = (region.start, &parent.sketch);
    for walk in [next.from, next.to].into_iter().filter(|&end| end < parent.lone).map(|end| parent.walk(end))
    {
        sketch.copy(old, cells(rest..walk.start));
        rest = walk.end + 1;
    }
    sketch.copy(old, cells(rest..region.end - 1));
    for end in [next.from, next.to] {
        let walk = parent.walk(end);
        sketch.copy(old, cells(end..walk.end));
        sketch.copy(old, cells(walk.start..end + 1));
        sketch.push(parent.new);
    }
    sketch.push(WALK_CELL);
    sketch.push(
        REGION_CELL
            | (region.untouched - u16::from(next.from >= parent.lone) - u16::from(next.to >= parent.lone)),
    );
}

/// Sketches the two regions after a line within one boundary.
fn split(parent: &Parent, next: Move, region: Region, sketch: &mut Sketch) {
    let (old, own) = (&parent.sketch, parent.walk_of[next.from]);
    let right = region.untouched - u16::from(next.from == parent.lone) - next.left;
    for is_left in [true, false] {
        if is_left {
            sketch.copy(old, cells(next.from..next.to + 1));
        } else {
            sketch.copy(old, cells(next.to..parent.walks[own].end));
            sketch.copy(old, cells(parent.walks[own].start..next.from + 1));
        }
        sketch.push(parent.new);
        sketch.push(WALK_CELL);
        for other in region.walks() {
            let Walk { start, end, rank, shift, mask, .. } = parent.walks[other];
            let is_here = (other != own) & ((next.sides >> shift & mask > u64::from(rank)) == is_left);
            sketch.copy(old, cells(start..if is_here { end + 1 } else { start }));
        }
        sketch.push(REGION_CELL | if is_left { next.left } else { right });
    }
}
