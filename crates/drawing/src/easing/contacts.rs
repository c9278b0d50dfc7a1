//! Which nodes are near which segments, how far apart they want to be, and what warms up as a result.

use kurbo::Vec2;

use super::aims::Aim;
use super::rods::Rods;
use crate::geometry::{mileage, nearest, norm, to_edge};
use crate::grid::Grid;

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
const SPOT_WEIGHT: f32 = 3.0;

/// How far, in dead spacings, a node may move in all before contacts must be found again.
pub(super) const DRIFT: f64 = 0.7;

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
    /// Short wants push harder, or angles at spots would hardly open.
    pub(super) weight: f32,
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
}

/// A node's place on its strand.
#[derive(Clone, Copy)]
struct Milestone {
    strand: usize,
    mile: f64,
}

struct Segment {
    ends: [u32; 2],
    start: Option<Milestone>,
}

struct Layout<'a> {
    rods: &'a Rods,
    lengths: Vec<f64>,
    tips: Vec<[u32; 2]>,
    /// The faces that meet at each spot.
    spot_faces: Vec<Vec<usize>>,
}

impl Contacts {
    pub(super) fn len(&self) -> usize {
        self.pairs.len()
    }

    /// Finds the contacts of warm nodes, after warming what `search` allows.
    pub(super) fn find(rods: &mut Rods, search: Search) -> Self {
        let everywhere = search == Search::Everywhere;
        let (layout, nodes, segments) = Layout::of(rods);
        let spacing = rods.spacing;
        let safe = 2.0 * DRIFT * spacing.dead;
        let range = spacing.live + 0.2 * spacing.dead;
        let place = |node: u32| rods.places[node as usize];
        let grid = Grid::new(0.5 * range, segments.iter().map(|segment| segment.ends.map(place)));
        let is_warm = |node: u32| rods.warmth[node as usize] > 0.0;
        let warm = segments.iter().filter(|segment| segment.ends.into_iter().any(is_warm));
        let warm_grid =
            (!everywhere).then(|| Grid::new(0.5 * range, warm.map(|segment| segment.ends.map(place))));
        let margin = if rods.playable[0] { 0.75 * spacing.live } else { spacing.dead };

        let (mut pairs, mut shares, mut crowded, mut found) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for &(node, milestone) in &nodes {
            let p = place(node);
            if warm_grid.as_ref().is_some_and(|warm| {
                warm.near(p, range, &mut found);
                found.is_empty()
            }) {
                continue;
            }
            if to_edge(p, rods.size) < 0.6 * margin {
                crowded.push(node);
            }
            grid.near(p, range, &mut found);
            for segment in found.iter().map(|&index| &segments[index as usize]) {
                let [a, b] = segment.ends;
                let is_idle = !everywhere && !is_warm(node) && !is_warm(a) && !is_warm(b);
                // A spot's gap to a line is that spot's contact, and crossing lines have none.
                if a == node || b == node || is_idle || (milestone.is_some() && (a == b || rods.crossing)) {
                    continue;
                }
                let (along, away) = nearest(p, [place(a), place(b)]);
                if away.hypot2() > range * range {
                    continue;
                }
                let gap = norm(away);
                let wide = layout.wide_gap((node, milestone), segment, away);
                if gap > safe && !wide {
                    continue;
                }
                let by_line = layout.by_line((node, milestone), segment, along);
                let narrow = if a == b { 2.2 * spacing.dead } else { spacing.dead };
                let full = [narrow, if wide { spacing.live } else { narrow }];
                let wants = full.map(|want| want.min(BY_LINE * by_line));
                if gap > safe && gap > wants[1] + 0.2 * spacing.dead {
                    continue;
                }
                let limit = (CROWDED[0] * full[0]).max(CROWDED[1] * full[1]);
                if gap < limit.min(CROWDED_BY_LINE * by_line) {
                    crowded.extend([node, a, b]);
                }
                shares.push(gap / (wants[0].max(0.85 * wants[1])).min(0.6 * by_line));
                let weight = (1.5 * narrow / wants[0]).clamp(1.5, 6.0) as f32 - 0.5;
                let weight = if milestone.is_none() && by_line.is_infinite() { SPOT_WEIGHT } else { weight };
                pairs.push(Contact {
                    node,
                    ends: segment.ends,
                    weight,
                    wants: wants.map(|want| want as f32),
                });
            }
        }
        let lengths = layout.lengths;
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
        let hot = pairs.iter().zip(shares).filter(|(pair, _)| warmth(pair)[0] == 1.0);
        let at_edge = nodes.iter().filter(|node| rods.warmth[node.0 as usize] == 1.0).map(|&(node, _)| {
            let p = rods.places[node as usize];
            to_edge(p, rods.size) / margin
        });
        let shortfalls = rods.shortfalls();
        let hot_strands = rods.strands.iter().filter(|strand| rods.warmth[strand.nodes[1] as usize] == 1.0);
        let faces = hot_strands.flat_map(|strand| strand.faces).map(|face| 1.4 / (1.0 + shortfalls[face]));
        let tightest = hot.map(|(_, share)| share).chain(at_edge).chain(faces).fold(shortest, f64::min);
        pairs.retain(|pair| warmth(pair) != [0.0; 3]);
        let given = rods.forks(if rods.runs_on { rods.strands.len() } else { rods.given });
        let is_alone = |fork: &[u32; 3]| given.iter().filter(|other| other[0] == fork[0]).count() == 1;
        let joints = given.iter().copied().filter(is_alone).collect();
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

type Node = (u32, Option<Milestone>);

impl<'a> Layout<'a> {
    fn of(rods: &'a Rods) -> (Self, Vec<Node>, Vec<Segment>) {
        let mut nodes: Vec<Node> = (0..rods.spots as u32).map(|spot| (spot, None)).collect();
        let mut segments: Vec<Segment> =
            nodes.iter().map(|&(spot, _)| Segment { ends: [spot; 2], start: None }).collect();
        let spot_faces = rods.lone.iter().map(|&face| Vec::from_iter(face)).collect();
        let mut layout = Self { rods, lengths: Vec::new(), tips: Vec::new(), spot_faces };
        for (index, strand) in rods.strands.iter().enumerate() {
            let (miles, last) = (mileage(&rods.path(strand)), strand.nodes.len() - 1);
            let milestone = |place: usize| Some(Milestone { strand: index, mile: miles[place] });
            nodes.extend((1..last).map(|place| (strand.nodes[place], milestone(place))));
            segments.extend(
                (0..last).map(|at| Segment {
                    ends: [strand.nodes[at], strand.nodes[at + 1]],
                    start: milestone(at),
                }),
            );
            layout.lengths.push(miles[last]);
            layout.tips.push([strand.nodes[0], strand.nodes[last]]);
            [0, last]
                .into_iter()
                .for_each(|end| layout.spot_faces[strand.nodes[end] as usize].extend(strand.faces));
        }
        (layout, nodes, segments)
    }

    /// Whether a node and a segment face each other across a region where lines are still to be drawn.
    fn wide_gap(&self, (node, milestone): Node, segment: &Segment, away: Vec2) -> bool {
        let rods = self.rods;
        let [a, b] = segment.ends.map(|end| end as usize);
        let Some(start) = segment.start else { return rods.is_live[node as usize] && rods.is_live[a] };
        if rods.is_route(start.strand) || milestone.is_some_and(|at| rods.is_route(at.strand)) {
            return true;
        }
        let face = rods.strands[start.strand].faces
            [usize::from((rods.places[b] - rods.places[a]).cross(away) < 0.0)];
        rods.playable[face]
            && match milestone {
                Some(at) => rods.strands[at.strand].faces.contains(&face),
                None => self.spot_faces[node as usize].contains(&face),
            }
    }

    /// The way from a node to a segment along their own lines, through one spot at most.
    fn by_line(&self, (node, milestone): Node, segment: &Segment, along: f64) -> f64 {
        let Some(start) = segment.start else { return f64::INFINITY };
        let [a, b] = segment.ends.map(|end| self.rods.places[end as usize]);
        let mile = start.mile + along * norm(b - a);
        let to_tips = |strand: usize, mile: f64| {
            [(self.tips[strand][0], mile), (self.tips[strand][1], self.lengths[strand] - mile)]
        };
        let mine = milestone.map_or([(node, 0.0); 2], |at| to_tips(at.strand, at.mile));
        let mut way = milestone
            .filter(|at| at.strand == start.strand)
            .map_or(f64::INFINITY, |at| (at.mile - mile).abs());
        for (spot, theirs) in to_tips(start.strand, mile) {
            way = mine.iter().filter(|tip| tip.0 == spot).fold(way, |way, tip| way.min(tip.1 + theirs));
        }
        way
    }
}
