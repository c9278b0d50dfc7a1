//! Finding the segments near a place. Easing builds this afresh hundreds of times a move, which
//! a counting sort into cells does far faster than a tree could.

use kurbo::Vec2;

use crate::geometry::norm;

pub(crate) struct Grid {
    /// The corner of the first cell.
    origin: Vec2,
    cells_per_unit: f64,
    size: [usize; 2],
    /// Where each cell's run of `entries` starts.
    starts: Vec<u32>,
    entries: Vec<u32>,
    /// How far a point of a segment can be from the nearest entry made for it.
    slack: f64,
    has_repeats: bool,
}

/// The corners of the box round two points, widened by `margin`.
fn bounds([a, b]: [Vec2; 2], margin: f64) -> [Vec2; 2] {
    let order = |a: f64, b: f64| if a < b { [a - margin, b + margin] } else { [b - margin, a + margin] };
    let ([left, right], [top, bottom]) = (order(a.x, b.x), order(a.y, b.y));
    [Vec2::new(left, top), Vec2::new(right, bottom)]
}

impl Grid {
    /// Files each segment under its middle, or a long one under several points along it.
    pub(crate) fn new(cell: f64, segments: &[[Vec2; 2]]) -> Self {
        let (mut marks, mut slack) = (Vec::with_capacity(segments.len()), 0.0f64);
        for (index, &[a, b]) in (0..).zip(segments) {
            let length = norm(b - a);
            let pieces = (length / (2.0 * cell)) as u32 + 1;
            slack = slack.max(length / f64::from(2 * pieces));
            marks.extend(
                (0..pieces).map(|piece| (a.lerp(b, (f64::from(piece) + 0.5) / f64::from(pieces)), index)),
            );
        }
        Self {
            slack: 1.001 * slack,
            has_repeats: marks.len() > segments.len(),
            ..Self::of_points(cell, &marks)
        }
    }

    /// Files each number under its point. Cells are larger than asked for if most would be empty.
    pub(crate) fn of_points(cell: f64, marks: &[(Vec2, u32)]) -> Self {
        let first = marks.first().map_or(Vec2::ZERO, |mark| mark.0);
        let widen = |[low, high]: [Vec2; 2], &(at, _): &(Vec2, u32)| {
            [bounds([low, at], 0.0)[0], bounds([high, at], 0.0)[1]]
        };
        let [origin, far] = marks.iter().fold([first; 2], widen);
        let span = far - origin;
        let cells_per_unit = 1.0 / cell.max((span.x + span.y) / (4.0 * (marks.len() as f64 + 1.0).sqrt()));
        let size = [span.x, span.y].map(|side| (side * cells_per_unit) as usize + 1);
        let (starts, entries) = (vec![0; size[0] * size[1] + 1], vec![0; marks.len()]);
        let mut grid = Self { origin, cells_per_unit, size, starts, entries, slack: 0.0, has_repeats: false };
        let cells: Vec<usize> =
            marks.iter().map(|&(at, _)| grid.place(at)).map(|[x, y]| y * size[0] + x).collect();
        cells.iter().for_each(|&cell| grid.starts[cell] += 1);
        (1..grid.starts.len()).for_each(|cell| grid.starts[cell] += grid.starts[cell - 1]);
        for (&cell, &(_, index)) in cells.iter().zip(marks) {
            grid.starts[cell] -= 1;
            grid.entries[grid.starts[cell] as usize] = index;
        }
        grid
    }

    /// Runs of entries that have at least everything within `margin` of a segment. A long segment may come more than once.
    pub(crate) fn runs(&self, segment: [Vec2; 2], margin: f64) -> impl Iterator<Item = &[u32]> {
        let [low, high] = bounds(segment, margin + self.slack);
        let ([left, top], [right, bottom]) = (self.place(low), self.place(high));
        (top..bottom + 1).map(move |y| {
            let row = y * self.size[0];
            &self.entries[self.starts[row + left] as usize..self.starts[row + right + 1] as usize]
        })
    }

    /// Fills `found` with at least every segment within `margin` of another segment, once each.
    pub(crate) fn along(&self, segment: [Vec2; 2], margin: f64, found: &mut Vec<u32>) {
        found.clear();
        self.runs(segment, margin).for_each(|run| found.extend(run));
        if self.has_repeats {
            found.sort_unstable();
            found.dedup();
        }
    }

    /// The same round a point.
    pub(crate) fn near(&self, centre: Vec2, radius: f64, found: &mut Vec<u32>) {
        self.along([centre; 2], radius, found);
    }

    fn place(&self, p: Vec2) -> [usize; 2] {
        let p = (p - self.origin) * self.cells_per_unit;
        [(p.x as u32 as usize).min(self.size[0] - 1), (p.y as u32 as usize).min(self.size[1] - 1)]
    }
}
