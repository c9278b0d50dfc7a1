//! A picture as numbered points and the segments between them.

use kurbo::Vec2;

use crate::geometry::{Point, distance, float, fold_back, round, segments_meet};
use crate::grid::Grid;

const CELL: f64 = 20_000.0;

pub(crate) struct Net {
    /// The spots, then the inner points of each strand.
    pub(crate) nodes: Vec<Point>,
    /// One of no length for each spot, then those of each strand.
    pub(crate) segments: Vec<[usize; 2]>,
    pub(crate) spots: usize,
    pub(crate) grid: Grid,
}

impl Net {
    pub(crate) fn new<'a>(spots: &[Point], strands: impl Iterator<Item = ([usize; 2], &'a [Point])>) -> Self {
        let mut nodes = spots.to_vec();
        let mut segments: Vec<[usize; 2]> = (0..nodes.len()).map(|spot| [spot, spot]).collect();
        for ([mut previous, end], path) in strands {
            for &point in &path[1..path.len() - 1] {
                segments.push([previous, nodes.len()]);
                previous = nodes.len();
                nodes.push(point);
            }
            segments.push([previous, end]);
        }
        let grid = Grid::new(CELL, segments.iter().map(|ends| ends.map(|node| float(nodes[node]))));
        Self { nodes, segments, spots: spots.len(), grid }
    }

    pub(crate) fn ends(&self, segment: usize) -> [Point; 2] {
        self.segments[segment].map(|node| self.nodes[node])
    }

    /// A place where things touch that must not. Where lines may cross, they still keep off spots.
    pub(crate) fn first_touch(&self, crossing: bool) -> Option<Point> {
        let mut found = Vec::new();
        (0..if crossing { self.spots } else { self.segments.len() }).find_map(|segment| {
            let [a, b] = self.ends(segment).map(float);
            self.grid.along([a, b], 0.0, &mut found);
            let mut later = found.iter().map(|&other| other as usize).filter(|&other| other > segment);
            later.any(|other| self.touch(segment, other)).then(|| round(a.lerp(b, 0.5)))
        })
    }

    fn touch(&self, first: usize, second: usize) -> bool {
        let (one, other) = (self.segments[first], self.segments[second]);
        match [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().find(|&(i, j)| one[i] == other[j]) {
            None => segments_meet(self.ends(first), self.ends(second)),
            Some(_) if first < self.spots => false,
            Some((i, j)) => fold_back(self.nodes[one[i]], self.nodes[one[1 - i]], self.nodes[other[1 - j]]),
        }
    }

    /// The distance from `p` to the nearest line or spot, or `cap` if none is nearer.
    pub(crate) fn clearance(&self, p: Vec2, cap: f64) -> f64 {
        let mut found = Vec::new();
        self.grid.near(p, cap, &mut found);
        found.iter().map(|&segment| distance(p, self.ends(segment as usize).map(float))).fold(cap, f64::min)
    }
}
