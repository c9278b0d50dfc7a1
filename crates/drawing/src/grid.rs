//! Finding the segments near a place. Easing builds this afresh hundreds of times a move, which
//! a counting sort into cells does far faster than a tree could.

use kurbo::Vec2;

use crate::geometry::norm;

/// Keeps the cells of a sheet few, however small a cell is asked for.
const SMALLEST_CELL: f64 = 8_000.0;

pub(crate) struct Grid {
    cell: f64,
    size: [usize; 2],
    /// Where each cell's run of `entries` starts.
    starts: Vec<u32>,
    entries: Vec<u32>,
    /// How far a point of a segment can be from the nearest entry made for it.
    slack: f64,
    has_repeats: bool,
}

impl Grid {
    /// Files each segment under its middle, or a long one under several points along it.
    pub(crate) fn new(cell: f64, segments: impl Iterator<Item = [Vec2; 2]>) -> Self {
        let cell = cell.max(SMALLEST_CELL);
        let (mut marks, mut slack, mut has_repeats, mut far) = (Vec::new(), 0.0f64, false, Vec2::ZERO);
        for (index, [a, b]) in segments.enumerate() {
            let length = norm(b - a);
            let pieces = (length / (2.0 * cell)) as usize + 1;
            slack = slack.max(length / (2 * pieces) as f64);
            has_repeats |= pieces > 1;
            far = Vec2::new(far.x.max(a.x).max(b.x), far.y.max(a.y).max(b.y));
            marks.extend(
                (0..pieces).map(|piece| (a.lerp(b, (piece as f64 + 0.5) / pieces as f64), index as u32)),
            );
        }
        let size = [far.x, far.y].map(|side| (side / cell) as usize + 1);
        let (starts, entries) = (vec![0; size[0] * size[1] + 1], vec![0; marks.len()]);
        let mut grid = Self { cell, size, starts, entries, slack: slack + 1.0, has_repeats };
        let cells: Vec<usize> =
            marks.iter().map(|&(at, _)| grid.place(at)).map(|[x, y]| y * size[0] + x).collect();
        cells.iter().for_each(|&cell| grid.starts[cell] += 1);
        (1..grid.starts.len()).for_each(|cell| grid.starts[cell] += grid.starts[cell - 1]);
        for (&cell, &(_, index)) in cells.iter().zip(&marks) {
            grid.starts[cell] -= 1;
            grid.entries[grid.starts[cell] as usize] = index;
        }
        grid
    }

    /// Fills `found` with every segment within `radius` of `centre`, and some further ones, once each.
    pub(crate) fn near(&self, centre: Vec2, radius: f64, found: &mut Vec<u32>) {
        let reach = Vec2::new(radius + self.slack, radius + self.slack);
        let ([left, top], [right, bottom]) = (self.place(centre - reach), self.place(centre + reach));
        found.clear();
        for row in (top..=bottom).map(|y| y * self.size[0]) {
            found.extend(
                &self.entries[self.starts[row + left] as usize..self.starts[row + right + 1] as usize],
            );
        }
        if self.has_repeats {
            found.sort_unstable();
            found.dedup();
        }
    }

    /// Fills `found` with at least every segment within `margin` of another segment.
    pub(crate) fn along(&self, [a, b]: [Vec2; 2], margin: f64, found: &mut Vec<u32>) {
        self.near(a.lerp(b, 0.5), norm(b - a) / 2.0 + margin, found);
    }

    fn place(&self, p: Vec2) -> [usize; 2] {
        [
            ((p.x / self.cell) as usize).min(self.size[0] - 1),
            ((p.y / self.cell) as usize).min(self.size[1] - 1),
        ]
    }
}
