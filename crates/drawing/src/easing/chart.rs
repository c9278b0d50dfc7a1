//! Where each node and segment lies along its strand, and which faces it borders.

use kurbo::Vec2;

use super::rods::Rods;
use crate::geometry::norm;

/// Stands for the strand of a spot.
pub(super) const SPOT: u32 = u32::MAX;

/// A spot counts as a segment of no length.
pub(super) struct Segment {
    pub(super) ends: [u32; 2],
    pub(super) strand: u32,
    /// The way along the strand to each end.
    miles: [f64; 2],
    /// The step that follows it on its strand, if any.
    pub(super) onward: Vec2,
}

pub(super) struct Chart<'a> {
    pub(super) rods: &'a Rods,
    /// Those that are in use, with their places.
    pub(super) nodes: Vec<(Vec2, u32)>,
    pub(super) segments: Vec<Segment>,
    /// The length of each strand.
    pub(super) lengths: Vec<f64>,
    tips: Vec<[u32; 2]>,
    /// The segment that ends at each node.
    arriving: Vec<u32>,
}

impl<'a> Chart<'a> {
    pub(super) fn of(rods: &'a Rods) -> Self {
        let (count, place) = (rods.places.len(), |node: u32| rods.places[node as usize]);
        let (mut nodes, mut segments) =
            (Vec::with_capacity(count), Vec::with_capacity(count + rods.strands.len()));
        let (mut lengths, mut tips, mut arriving) = (Vec::new(), Vec::new(), vec![0; count]);
        for spot in 0..rods.spots as u32 {
            nodes.push((place(spot), spot));
            segments.push(Segment { ends: [spot; 2], strand: SPOT, miles: [0.0; 2], onward: Vec2::ZERO });
        }
        for (strand, path) in (0..).zip(rods.strands.iter().map(|strand| &strand.nodes)) {
            let mut mile = 0.0;
            for at in 1..path.len() {
                let ends = [path[at - 1], path[at]];
                let miles = [mile, mile + norm(place(ends[1]) - place(ends[0]))];
                let mut onward = Vec2::ZERO;
                if let Some(&next) = path.get(at + 1) {
                    onward = place(next) - place(ends[1]);
                    arriving[ends[1] as usize] = segments.len() as u32;
                    nodes.push((place(ends[1]), ends[1]));
                }
                segments.push(Segment { ends, strand, miles, onward });
                mile = miles[1];
            }
            lengths.push(mile);
            tips.push([path[0], path[path.len() - 1]]);
        }
        Self { rods, nodes, segments, lengths, tips, arriving }
    }

    pub(super) fn is_spot(&self, node: u32) -> bool {
        (node as usize) < self.rods.spots
    }

    /// Whether a strand borders a face with a move left.
    pub(super) fn is_beside_play(&self, strand: u32) -> bool {
        self.rods.strands[strand as usize].faces.iter().any(|&face| self.rods.playable[face])
    }

    /// A node's strand, and the way along it.
    fn milestone(&self, node: u32) -> Option<(u32, f64)> {
        let segment = &self.segments[self.arriving[node as usize] as usize];
        (!self.is_spot(node)).then_some((segment.strand, segment.miles[1]))
    }

    /// For how many nodes at the finest spacing this one stands.
    pub(super) fn breadth(&self, node: u32) -> f64 {
        let arriving = self.arriving[node as usize] as usize;
        let span = || self.segments[arriving + 1].miles[1] - self.segments[arriving].miles[0];
        if self.is_spot(node) { 1.0 } else { (0.6 * span() / self.rods.spacing.step).max(1.0) }
    }

    /// Whether a node and a segment face each other across a region where lines are still to be drawn.
    pub(super) fn wide_gap(&self, node: u32, segment: &Segment, away: Vec2) -> bool {
        let (rods, [a, b]) = (self.rods, segment.ends.map(|end| end as usize));
        if segment.strand == SPOT {
            return rods.is_live[node as usize] && rods.is_live[a];
        }
        let own = self.milestone(node).map(|(strand, _)| strand as usize);
        if rods.is_route(segment.strand as usize) || own.is_some_and(|own| rods.is_route(own)) {
            return true;
        }
        let is_right = (rods.places[b] - rods.places[a]).cross(away) < 0.0;
        let face = rods.strands[segment.strand as usize].faces[usize::from(is_right)];
        rods.playable[face]
            && match own {
                Some(own) => rods.strands[own].faces.contains(&face),
                None => rods.spot_faces[node as usize].contains(&face),
            }
    }

    /// The way from a node to a segment along their own lines, through one spot at most.
    pub(super) fn by_line(&self, node: u32, segment: &Segment, along: f64) -> f64 {
        let Segment { strand, miles: [start, end], .. } = *segment;
        if strand == SPOT {
            return f64::INFINITY;
        }
        let (mile, own) = (start + along * (end - start), self.milestone(node));
        let to_tips = |(strand, mile): (u32, f64)| {
            let [first, last] = self.tips[strand as usize];
            [(first, mile), (last, self.lengths[strand as usize] - mile)]
        };
        let mine = own.map_or([(node, 0.0); 2], to_tips);
        let mut way = own.filter(|own| own.0 == strand).map_or(f64::INFINITY, |own| (own.1 - mile).abs());
        for (spot, theirs) in to_tips((strand, mile)) {
            way = mine.iter().filter(|tip| tip.0 == spot).fold(way, |way, tip| way.min(tip.1 + theirs));
        }
        way
    }
}
