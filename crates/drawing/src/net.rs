//! A picture as numbered points and the segments between them.

use kurbo::Vec2;

use crate::geometry::{Point, distance, float, fold_back, round, segments_meet, turn};
use crate::grid::Grid;

/// The side of a cell, times the square root of the number of segments.
const CELL: f64 = 1_000_000.0;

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
        let places = Vec::from_iter(segments.iter().map(|ends| ends.map(|node| float(nodes[node]))));
        let grid = Grid::new(CELL / (segments.len() as f64).sqrt().max(50.0), &places);
        Self { nodes, segments, spots: spots.len(), grid }
    }

    pub(crate) fn ends(&self, segment: usize) -> [Point; 2] {
        self.segments[segment].map(|node| self.nodes[node])
    }

    /// A place where things touch that must not. Where lines may cross, they still keep off spots.
    pub(crate) fn first_touch(&self, crossing: bool) -> Option<Point> {
        let ends = Vec::from_iter((0..self.segments.len()).map(|segment| self.ends(segment)));
        (0..if crossing { self.spots } else { self.segments.len() }).find_map(|segment| {
            let [from, to] = ends[segment];
            // Nearly all lie wholly to one side, which is quick to see.
            let is_aside = |[p, q]: [Point; 2]| turn(from, to, p).signum() * turn(from, to, q).signum() > 0;
            let touches = |&other: &u32| {
                let other = other as usize;
                (other > segment) & !is_aside(ends[other]) && self.touch(segment, other)
            };
            let [a, b] = [from, to].map(float);
            self.grid.runs([a, b], 1.0).any(|run| run.iter().any(touches)).then(|| round(a.lerp(b, 0.5)))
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
        let near = self.grid.runs([p; 2], cap).flatten();
        near.map(|&segment| distance(p, self.ends(segment as usize).map(float))).fold(cap, f64::min)
    }
}
