//! Relaxing a figure like a cluster of soap bubbles, whose regions come out round.
//!
//! Lines pull, and each closed region pushes back nearly as hard as a round one of its size would. So it shrinks only slowly,
//! until it meets what is inside. As in easing, no node moves by half of any gap that it has a part in, so nothing can cross.

use std::f64::consts::{PI, TAU};

use kurbo::Vec2;

use super::figure::{Figure, Walk};
use crate::geometry::{length, nearest, norm, sides};
use crate::grid::Grid;

/// Steps between one search for contacts and the next, and the longest step.
const STEPS: usize = 6;
const STRIDE: f64 = 0.1;

/// The most rounds of steps, as a number for any figure and a share of its nodes. It has settled once no step is over `SETTLED`.
const ROUNDS: usize = 90;
const ROUNDS_PER_NODE: f64 = 0.3;
const SETTLED: f64 = 0.001;

/// The most contacts in all rounds together, which bounds the time for a huge figure.
const MAX_WORK: usize = 1_500_000;

/// Long segments are halved only from this round on, as the first drawing has some that will shrink.
const FIRST_HALVING: usize = 15;
const LONGEST: f64 = 0.95;

/// The length at which a line has no tension, and a loop.
const SLACK: f64 = 1.6;
const LOOP_SLACK: f64 = 4.6;

/// The gap that a live spot wants to a line and to another live spot, which leaves space for its leaves.
const BESIDE_SPOT: f64 = 1.3;
const BETWEEN_SPOTS: f64 = 1.7;

/// The share of the tension round a region that its pressure bears.
const BORNE: f64 = 0.8;

/// The least area of a region, for each live corner on its rim.
const AREA_PER_CORNER: f64 = 1.7;

const TENSION: f64 = 0.5;
const EVENING: f64 = 1.0;
const BENDING: f64 = 3.0;
const MOMENTUM: f64 = 0.92;

/// A node that stands for all within this distance of it.
pub(super) struct Disc {
    pub(super) node: usize,
    pub(super) radius: f64,
}

/// The rim of a closed region, without what hangs from it.
struct Bubble {
    darts: Vec<usize>,
    least_area: f64,
}

/// A node, a segment or a second node, and the gap that they want.
type Contact = (usize, [usize; 2], f64);

/// Three nodes along a walk, and the angle that is wanted on its left.
type Bend = ([usize; 3], f64);

#[derive(Clone, Copy)]
struct Load {
    force: Vec2,
    stiffness: f64,
    gap: f64,
}

struct Foam<'a> {
    figure: &'a mut Figure,
    lines: Vec<usize>,
    bubbles: Vec<Bubble>,
    /// How many bubbles each line is a wall of.
    walls: Vec<f64>,
    loads: Vec<Load>,
}

/// Moves `nodes`, which has those of `walks` and any lone spots among them, and adds to them.
pub(super) fn relax(figure: &mut Figure, nodes: &mut Vec<usize>, walks: &[Walk], discs: &[Disc]) {
    let darts = walks.iter().flat_map(|walk| &walk.darts);
    let lines = darts.filter(|dart| dart.is_multiple_of(2)).map(|dart| dart / 2).collect();
    let bubbles: Vec<Bubble> = walks.iter().filter_map(|walk| bubble(figure, walk)).collect();
    let mut walls = vec![0.0; figure.paths.len()];
    bubbles.iter().flat_map(|bubble| &bubble.darts).for_each(|dart| walls[dart / 2] += 1.0);
    let (mut foam, mut speeds) = (Foam { figure, lines, bubbles, walls, loads: Vec::new() }, Vec::new());

    let rounds = ROUNDS + (ROUNDS_PER_NODE * nodes.len() as f64) as usize;
    let mut work = 0;
    for round in 0..rounds {
        nodes.extend(if round >= FIRST_HALVING { foam.halve(4 * round > 3 * rounds) } else { Vec::new() });
        let (contacts, bends) = (foam.contacts(nodes, discs), bends(foam.figure, walks));
        let (count, mut longest) = (foam.figure.places.len(), 0.0f64);
        speeds.resize(count, Vec2::ZERO);
        for _ in 0..STEPS {
            foam.loads = vec![Load { force: Vec2::ZERO, stiffness: 0.5, gap: f64::MAX }; count];
            foam.repel(&contacts);
            foam.bend(&bends);
            let tensions = foam.pull();
            foam.inflate(&tensions);
            for node in nodes.iter().copied().chain(discs.iter().map(|disc| disc.node)) {
                let Load { force, stiffness, gap } = foam.loads[node];
                let step = speeds[node] * MOMENTUM + force / stiffness;
                speeds[node] = step * (STRIDE.min(0.4 * gap) / norm(step)).min(1.0);
                foam.figure.places[node] += speeds[node];
                longest = longest.max(norm(speeds[node]));
            }
        }
        work += contacts.len();
        if work > MAX_WORK || (round > FIRST_HALVING && longest < SETTLED) {
            break;
        }
    }
}

fn swept(figure: &Figure, dart: usize) -> f64 {
    let path = &figure.paths[dart / 2];
    let area: f64 =
        path.windows(2).map(|pair| figure.places[pair[0]].cross(figure.places[pair[1]]) / 2.0).sum();
    if dart.is_multiple_of(2) { area } else { -area }
}

/// Between a bridge and its return a walk goes round the outside of something else. One of its rings at most has an area.
fn bubble(figure: &Figure, walk: &Walk) -> Option<Bubble> {
    let (mut open, mut rings) = (vec![(usize::MAX, Vec::new())], Vec::new());
    for &dart in &walk.darts {
        if !figure.is_bridge[dart / 2] {
            open.last_mut()?.1.push(dart);
        } else if open.last()?.0 == dart ^ 1 {
            rings.extend(open.pop());
        } else {
            open.push((dart, Vec::new()));
        }
    }
    let has_area = |darts: &Vec<usize>| darts.iter().map(|&dart| swept(figure, dart)).sum::<f64>() > 0.0;
    let darts = rings.into_iter().chain(open).map(|(_, darts)| darts).find(has_area)?;
    Some(Bubble { darts, least_area: AREA_PER_CORNER * walk.live.max(1) as f64 })
}

/// Lines run straight through a spot where they can, and else share out the angles.
fn bends(figure: &Figure, walks: &[Walk]) -> Vec<Bend> {
    let mut bends = Vec::new();
    for [before, dart] in walks.iter().flat_map(|walk| sides(&walk.darts)) {
        let (back, all) = (before ^ 1, &figure.darts_at[figure.node_on(dart, 0)]);
        let angle = match [figure.opposite(dart), figure.opposite(back)] {
            [Some(other), _] if other == back => PI,
            [Some(_), None] | [None, Some(_)] => PI / 2.0,
            _ => TAU / all.len() as f64,
        };
        let nodes = [figure.node_on(back, 1), figure.node_on(dart, 0), figure.node_on(dart, 1)];
        bends.extend((all.len() > 1).then_some((nodes, angle)));
        let path = &figure.paths[dart / 2];
        bends.extend(path.windows(3).filter(|_| dart.is_multiple_of(2)).map(|n| ([n[0], n[1], n[2]], PI)));
    }
    bends
}

impl Foam<'_> {
    fn add(&mut self, node: usize, force: Vec2, stiffness: f64) {
        self.loads[node].force += force;
        self.loads[node].stiffness += stiffness;
    }

    /// Gives the new nodes. A bridge with more nodes could no longer shrink, so bridges wait until late.
    fn halve(&mut self, is_late: bool) -> Vec<usize> {
        let first = self.figure.places.len();
        let Figure { paths, places, is_bridge, .. } = &mut *self.figure;
        for &line in self.lines.iter().filter(|&&line| is_late || !is_bridge[line]) {
            let span = |&place: &usize| norm(places[paths[line][place]] - places[paths[line][place - 1]]);
            let longest = (1..paths[line].len()).max_by(|a, b| span(a).total_cmp(&span(b)));
            if let Some(place) = longest.filter(|place| span(place) > LONGEST) {
                places.push(places[paths[line][place]].lerp(places[paths[line][place - 1]], 0.5));
                paths[line].insert(place, places.len() - 1);
            }
        }
        (first..self.figure.places.len()).collect()
    }

    /// All pairs that could come to want more space, or to touch, in one round.
    fn contacts(&self, nodes: &[usize], discs: &[Disc]) -> Vec<Contact> {
        let Figure { places, paths, is_live, .. } = &*self.figure;
        let pairs = self.lines.iter().flat_map(|&line| paths[line].windows(2));
        let segments: Vec<[usize; 2]> = pairs.map(|pair| [pair[0], pair[1]]).collect();
        let mut neighbours = vec![Vec::new(); places.len()];
        segments.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).for_each(|[a, b]| neighbours[a].push(b));
        // Each with its radius, and whether it needs space for leaves.
        let things = nodes.iter().map(|&node| (node, 0.0, is_live.get(node) == Some(&true)));
        let things: Vec<_> = things.chain(discs.iter().map(|disc| (disc.node, disc.radius, true))).collect();

        let (mut contacts, reach) = (Vec::new(), 2.0 * STEPS as f64 * STRIDE);
        let grid = Grid::new(2.0, &Vec::from_iter(segments.iter().map(|ends| ends.map(|end| places[end]))));
        let mut found = Vec::new();
        for (index, &(node, radius, is_live)) in things.iter().enumerate() {
            let is_near = |ends: [usize; 2], want: f64| {
                let away = nearest(places[node], ends.map(|end| places[end])).1;
                away.hypot2() < (want + 0.5 * reach).max(reach).powi(2)
            };
            let is_beside = |other: &usize| neighbours[node].contains(other);
            let want = radius + if is_live && radius == 0.0 { BESIDE_SPOT } else { 1.0 };
            grid.near(places[node], want + 0.5 * reach, &mut found);
            let near = found.iter().map(|&segment| segments[segment as usize]);
            for ends in near.filter(|&ends| !ends.contains(&node) && is_near(ends, want)) {
                let is_close = |&end: &usize| neighbours[end].iter().any(is_beside);
                let most = match ends {
                    _ if ends.iter().any(is_beside) => 0.3,
                    _ if ends.iter().any(is_close) => 0.6,
                    _ => want,
                };
                contacts.push((node, ends, most));
            }
            for &(other, theirs, _) in
                things[..if is_live { index } else { 0 }].iter().filter(|other| other.2)
            {
                let want = radius + theirs + if radius + theirs > 0.0 { BESIDE_SPOT } else { BETWEEN_SPOTS };
                contacts.extend(is_near([other; 2], want).then_some((node, [other; 2], want)));
            }
        }
        contacts
    }

    fn repel(&mut self, contacts: &[Contact]) {
        for &(node, [a, b], want) in contacts {
            let (along, away) = nearest(self.figure.places[node], [a, b].map(|end| self.figure.places[end]));
            let gap = norm(away).max(f64::MIN_POSITIVE);
            [node, a, b].into_iter().for_each(|part| self.loads[part].gap = self.loads[part].gap.min(gap));
            if gap < want {
                // The push has no bound as the gap closes, so the tightest wins.
                let (force, stiffness) = (away * ((want / gap - 1.0) * want / gap), (want / gap).powi(2));
                self.add(node, force, stiffness);
                self.add(a, force * (along - 1.0), stiffness * (1.0 - along));
                self.add(b, force * -along, stiffness * along);
            }
        }
    }

    fn bend(&mut self, bends: &[Bend]) {
        for &([before, node, after], want) in bends {
            let [back, on] = [before, after].map(|end| self.figure.places[end] - self.figure.places[node]);
            let angle = PI + libm::atan2(-on.cross(back), -on.dot(back));
            let weight = BENDING * back.hypot2().min(on.hypot2());
            for (end, arm, hand) in [(after, on, 1.0), (before, back, -1.0)] {
                let stiffness = weight / arm.hypot2();
                let force = arm.turn_90() * (hand * stiffness * (angle - want));
                self.add(end, force, 2.0 * stiffness);
                self.add(node, -force, 2.0 * stiffness);
            }
        }
    }

    /// Gives the tension of each line, times its length.
    fn pull(&mut self) -> Vec<f64> {
        let mut tensions = vec![0.0; self.figure.paths.len()];
        for index in 0..self.lines.len() {
            let (line, places) = (self.lines[index], &self.figure.places);
            let path = &self.figure.paths[line];
            let whole = length(&path.iter().map(|&node| places[node]).collect::<Vec<_>>());
            let slack = if path[0] == path[path.len() - 1] { LOOP_SLACK } else { SLACK };
            let (tension, mean) =
                (TENSION * (1.0 - slack / whole).max(-2.0), whole / (path.len() - 1) as f64);
            tensions[line] = tension.max(0.0) * whole;
            for place in 1..path.len() {
                let [a, b] = [place - 1, place].map(|place| self.figure.paths[line][place]);
                let along = self.figure.places[b] - self.figure.places[a];
                let force =
                    along * (tension / mean.max(0.3) + EVENING * (1.0 - mean / norm(along)).max(-2.0));
                self.add(a, force, EVENING + TENSION);
                self.add(b, -force, EVENING + TENSION);
            }
        }
        tensions
    }

    fn inflate(&mut self, tensions: &[f64]) {
        let Self { figure, bubbles, walls, loads, .. } = self;
        for Bubble { darts, least_area } in bubbles {
            let area = darts.iter().map(|&dart| swept(figure, dart)).sum::<f64>().max(0.01);
            let pull: f64 = darts.iter().map(|dart| tensions[dart / 2] / walls[dart / 2]).sum();
            let pressure =
                (BORNE * pull / (2.0 * area) + ((*least_area / area).sqrt() - 1.0).max(0.0)).min(2.0);
            for &dart in darts.iter() {
                let hand = if dart.is_multiple_of(2) { -0.5 } else { 0.5 };
                for pair in figure.paths[dart / 2].windows(2) {
                    let force =
                        (figure.places[pair[1]] - figure.places[pair[0]]).turn_90() * (hand * pressure);
                    pair.iter().for_each(|&node| loads[node].force += force);
                }
            }
        }
    }
}
