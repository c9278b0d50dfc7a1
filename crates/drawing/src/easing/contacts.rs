//! Which nodes are near which segments, how far apart they want to be, and what warms up as a result.

use kurbo::Vec2;

use super::aims::Aim;
use super::chart::{Chart, SPOT, Segment};
use super::rods::Rods;
use crate::geometry::{norm, to_edge};
use crate::grid::Grid;
use crate::spacing::Spacing;

/// Points joined by a short stretch of line want only this share of its length between them. Two
/// straight lines from a spot reach it at a right angle, so this is also what opens angles.
const BY_LINE: f64 = 0.75;

/// They are crowded at this share, which is an angle of about 35°.
const CROWDED_BY_LINE: f64 = 0.3;

/// A gap is crowded under these shares of the dead and of the live spacing.
const CROWDED: [f64; 2] = [0.7, 0.5];

/// The length, in dead spacings, that a line between two crosses wants.
const BETWEEN_CROSSES: f64 = 3.5;

/// A spot has one node where a line has many, so each of its contacts counts for more.
const SPOT_WEIGHT: f64 = 3.0;

/// How far, in dead spacings, a node may move in all before contacts must be found again.
pub(super) const DRIFT: f64 = 0.6;

/// Where to look for crowded places, which then warm up.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Search {
    Everywhere,
    /// Enough after a first search everywhere, since cold parts have not moved.
    NearWarmth,
    /// Nowhere: what is cold stays cold.
    Frozen,
}

/// A node and a segment that it could come to touch. A spot counts as a segment of no length.
pub(super) struct Contact {
    pub(super) node: u32,
    pub(super) ends: [u32; 2],
    /// The gap wanted in any case, and the one wanted for drawing through.
    pub(super) wants: [f32; 2],
    /// How hard each of those pushes.
    pub(super) weights: [f32; 2],
}

pub(super) struct Contacts {
    pub(super) pairs: Vec<Contact>,
    /// The gap that each node wants to the sheet's edge.
    pub(super) margin: f64,
    /// By what share of its width each face wants to grow.
    pub(super) shortfalls: Vec<f64>,
    /// The length of each strand.
    pub(super) lengths: Vec<f64>,
    /// Whether each node's contacts are all here, so that it is safe to move.
    pub(super) is_searched: Vec<bool>,
    /// A spot, and the first nodes of two of its lines.
    pub(super) forks: Vec<[u32; 3]>,
    /// The same, where those are the two lines that a starting spot began with, or a route and the arm that it runs on from.
    pub(super) joints: Vec<[u32; 3]>,
    pub(super) aims: Vec<Aim>,
    /// Where the nodes were.
    pub(super) origins: Vec<Vec2>,
    /// The least share that a warm gap has of what it wants.
    pub(super) tightest: f64,
    /// The same among the gaps between lines and spots, and where it is.
    pub(super) pinch: Option<(f64, Vec2)>,
}

impl Contacts {
    pub(super) fn len(&self) -> usize {
        self.pairs.len()
    }

    /// Finds the contacts of warm nodes, after warming what `search` allows.
    pub(super) fn find(rods: &mut Rods, search: Search) -> Self {
        let everywhere = search == Search::Everywhere;
        let (chart, spacing) = (Chart::of(rods), rods.spacing);
        let margin = if rods.playable[0] { 0.75 * spacing.live } else { spacing.dead };
        let is_awake = |node: u32| everywhere || rods.warmth[node as usize] > 0.0;
        let awake = Vec::from_iter(chart.nodes.iter().copied().filter(|&(_, node)| is_awake(node)));
        let all = Grid::of_points(1.2 * spacing.dead, &chart.nodes);
        let only_awake = (awake.len() < chart.nodes.len()).then(|| Grid::of_points(spacing.live, &awake));

        let at_edge = awake.iter().filter(|&&(p, _)| to_edge(p, rods.size) < 0.6 * margin);
        let crowded = at_edge.map(|&(_, node)| node).collect();
        let mut found = Found { chart: &chart, pairs: Vec::new(), shares: Vec::new(), crowded };
        let has_route = rods.strands.len().checked_sub(1).is_some_and(|last| rods.is_route(last));
        for segment in &chart.segments {
            let is_wide = has_route || segment.strand == SPOT || chart.is_beside_play(segment.strand);
            let range = if is_wide { spacing.live + 0.2 * spacing.dead } else { 2.0 * DRIFT * spacing.dead };
            let grid = only_awake.as_ref().filter(|_| !segment.ends.into_iter().any(is_awake));
            let [a, b] = segment.ends.map(|end| rods.places[end as usize]);
            let (step, per_square) = (b - a, 1.0 / (b - a).hypot2().max(f64::MIN_POSITIVE));
            for run in grid.unwrap_or(&all).runs([a, b], range) {
                for &node in run {
                    let from_start = rods.places[node as usize] - a;
                    let along = from_start.dot(step) * per_square;
                    let away = from_start - step * along.clamp(0.0, 1.0);
                    if away.hypot2() < range * range && !segment.ends.contains(&node) {
                        found.weigh(node, segment, along, away);
                    }
                }
            }
        }
        let Found { mut pairs, shares, mut crowded, .. } = found;
        let Chart { nodes, lengths, .. } = chart;
        // Crosses need space for their arms, however they are joined.
        let mut shortest = f64::INFINITY;
        for (strand, length) in rods.strands.iter().zip(&lengths).take(rods.arms.len() / 2) {
            let share = length / (BETWEEN_CROSSES * spacing.dead);
            if share < CROWDED[0] {
                crowded.extend(&strand.nodes);
                shortest = shortest.min(share);
            }
        }
        // What warms up now must wait a round, unless its contacts have been looked for.
        let is_searched: Vec<bool> = rods.warmth.iter().map(|&warmth| everywhere || warmth > 0.0).collect();
        if search != Search::Frozen {
            warm_up(rods, &crowded);
        }

        let warmth =
            |pair: &Contact| [pair.node, pair.ends[0], pair.ends[1]].map(|node| rods.warmth[node as usize]);
        let is_hot = |node: u32| rods.warmth[node as usize] == 1.0;
        let hot = pairs.iter().zip(shares).filter(|(pair, _)| is_hot(pair.node));
        let pinch = hot
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(pair, share)| (share, rods.places[pair.node as usize]));
        let at_edge =
            nodes.iter().filter(|node| is_hot(node.1)).map(|&(p, _)| to_edge(p, rods.size) / margin);
        let shortfalls = rods.shortfalls();
        let hot_strands = rods.strands.iter().filter(|strand| is_hot(strand.nodes[1]));
        let faces = hot_strands.flat_map(|strand| strand.faces).map(|face| 1.4 / (1.0 + shortfalls[face]));
        let tightest = at_edge.chain(faces).chain(pinch.map(|pinch| pinch.0)).fold(shortest, f64::min);
        pairs.retain(|pair| warmth(pair) != [0.0; 3]);
        let (given, mut at_spot) =
            (rods.forks(if rods.runs_on { rods.strands.len() } else { rods.given }), vec![0; rods.spots]);
        given.iter().for_each(|fork| at_spot[fork[0] as usize] += 1);
        let joints = given.into_iter().filter(|fork| at_spot[fork[0] as usize] == 1).collect();
        Self {
            pairs,
            is_searched,
            forks: rods.forks(rods.strands.len()),
            joints,
            aims: Aim::all(rods),
            margin,
            lengths,
            shortfalls,
            origins: rods.places.clone(),
            tightest,
            pinch,
        }
    }
}

/// Makes `crowded` fully warm, and lets the warmth fade along the lines from there.
fn warm_up(rods: &mut Rods, crowded: &[u32]) {
    crowded.iter().for_each(|&node| rods.warmth[node as usize] = 1.0);
    let fade = 4.0 * rods.spacing.live;
    for _ in 0..2 {
        for strand in &rods.strands {
            let forth = strand.nodes.windows(2).map(|pair| (pair[0] as usize, pair[1] as usize));
            for (from, to) in forth.clone().chain(forth.rev().map(|(a, b)| (b, a))) {
                let passed = rods.warmth[from] - norm(rods.places[to] - rods.places[from]) / fade;
                rods.warmth[to] = rods.warmth[to].max(passed);
            }
        }
    }
}

/// What a search has come upon.
struct Found<'a> {
    chart: &'a Chart<'a>,
    pairs: Vec<Contact>,
    /// The share that each pair has of the gap that it wants.
    shares: Vec<f64>,
    crowded: Vec<u32>,
}

impl Found<'_> {
    /// Looks at a node that is `away` from a segment, and this far `along` it.
    fn weigh(&mut self, node: u32, segment: &Segment, along: f64, away: Vec2) {
        let (chart, [a, b]) = (self.chart, segment.ends);
        let (Spacing { dead, live, step }, is_spot) = (chart.rods.spacing, chart.is_spot(node));
        // A spot's gap to a line is that spot's contact, and crossing lines have none.
        if !is_spot && (a == b || chart.rods.crossing) {
            return;
        }
        // Of a line's segments only the nearest pushes from afar, and stands for the rest.
        let is_nearest = a == b || (along > 0.0 && (along < 1.0 || away.dot(segment.onward) <= 0.0));
        let safe = 2.0 * DRIFT * dead;
        let is_near = away.hypot2() <= safe * safe;
        if !is_near && !is_nearest {
            return;
        }
        let wide = is_nearest && chart.wide_gap(node, segment, away);
        if !is_near && !wide {
            return;
        }
        let (gap, by_line) = (norm(away), chart.by_line(node, segment, along.clamp(0.0, 1.0)));
        let narrow = if a == b { 2.2 * dead } else { dead };
        let full = [narrow, if wide { live } else { narrow }];
        let wants = full.map(|want| want.min(BY_LINE * by_line));
        if !is_near && gap > wants[1] + 0.2 * dead {
            return;
        }
        if gap < (CROWDED[0] * full[0]).max(CROWDED[1] * full[1]).min(CROWDED_BY_LINE * by_line) {
            self.crowded.extend([node, a, b]);
        }
        self.shares.push(gap / (wants[0].max(0.85 * wants[1])).min(0.6 * by_line));
        // Short wants push harder, or angles at spots would hardly open.
        let weight = match is_spot && by_line.is_infinite() {
            true => SPOT_WEIGHT,
            false => ((1.5 * narrow / wants[0]).clamp(1.5, 6.0) - 0.5) * chart.breadth(node),
        };
        let from_afar = if wide && a != b { 2.0 * dead / step } else { 1.0 };
        let weights = [weight, weight * from_afar].map(|weight| weight as f32);
        self.pairs.push(Contact { node, ends: segment.ends, weights, wants: wants.map(|want| want as f32) });
    }
}
