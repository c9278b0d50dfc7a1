//! Building walls on a floor, and finding the way through them.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use kurbo::Vec2;

use super::floor::{Floor, Role};
use super::wish::Side;
use crate::geometry::norm;

/// How to build the walls. Every plan gives a right route, but of different lengths.
#[derive(Clone, Copy)]
pub(super) enum Plan {
    /// All the walls of this side, then those of the other.
    First(Side),
    /// Keep them out of the way that the route would take with no walls.
    SpareDirectWay,
}

impl Plan {
    pub(super) const ALL: [Self; 3] =
        [Self::SpareDirectWay, Self::First(Side::Left), Self::First(Side::Right)];
}

/// How many times dearer a wall is where it blocks the direct way.
const TOLL: f64 = 12.0;

type Edge = [usize; 2];

/// A way from vertex to vertex, through the middles of edges.
struct Way {
    cost: f64,
    start: usize,
    crossed: Vec<Edge>,
    end: usize,
}

/// A step of the search: to the middle of an edge, or to a vertex, given twice.
struct Step {
    to: Edge,
    /// The step before, or the vertex where the way starts.
    after: Result<usize, usize>,
}

struct Maze {
    floor: Floor,
    walls: BTreeSet<Edge>,
    tolled: Vec<bool>,
}

/// The cost and the points of a route from `Role::From` to `Role::To`.
pub(super) fn solve(floor: Floor, plan: Plan) -> Option<(f64, Vec<Vec2>)> {
    let mut maze = Maze { tolled: vec![false; floor.triangles.len()], floor, walls: BTreeSet::new() };
    let route = |maze: &Maze| maze.search(Role::From, |role| role == Role::To);
    if let Plan::SpareDirectWay = plan {
        for [a, b] in route(&maze)?.crossed {
            [[a, b], [b, a]]
                .into_iter()
                .filter_map(|edge| maze.floor.left_of(edge))
                .for_each(|(triangle, _)| maze.tolled[triangle] = true);
        }
    }
    let order = if let Plan::First(Side::Right) = plan {
        [Side::Right, Side::Left]
    } else {
        [Side::Left, Side::Right]
    };
    for side in order {
        let is_loose = |role| matches!(role, Role::Loose(wished, _) if wished == side);
        while maze.floor.roles.iter().copied().any(is_loose) {
            let way = maze.search(Role::Tied(side), is_loose)?;
            maze.build_wall(&way, side);
        }
    }
    maze.tolled.fill(false);
    let way = route(&maze)?;
    let edges = [[way.start; 2]].into_iter().chain(way.crossed).chain([[way.end; 2]]);
    Some((way.cost, edges.map(|edge| maze.middle(edge)).collect()))
}

impl Maze {
    fn middle(&self, [a, b]: Edge) -> Vec2 {
        if a == b { self.floor.places[a] } else { self.floor.places[a].lerp(self.floor.places[b], 0.5) }
    }

    /// Halving each crossed edge in turn joins its middle to the last one, so the wall runs along edges.
    fn build_wall(&mut self, way: &Way, side: Side) {
        let mut last = way.start;
        for &edge in &way.crossed {
            let (middle, parents) = self.floor.halve(edge, Role::Tied(side));
            parents.into_iter().for_each(|parent| self.tolled.push(self.tolled[parent]));
            self.walls.extend([[last, middle], [middle, last]]);
            last = middle;
        }
        self.walls.extend([[last, way.end], [way.end, last]]);
        let reached = self.floor.roles[way.end];
        self.floor
            .roles
            .iter_mut()
            .filter(|role| **role == reached)
            .for_each(|role| *role = Role::Tied(side));
    }

    /// The cheapest way from a vertex with role `source` to a goal. It enters no triangle twice, so it
    /// cannot cross itself.
    fn search(&self, source: Role, is_goal: impl Fn(Role) -> bool) -> Option<Way> {
        let floor = &self.floor;
        let (mut steps, mut queue) = (Vec::<Step>::new(), BinaryHeap::new());
        let mut entered = vec![false; floor.triangles.len()];
        let offer = |steps: &mut Vec<Step>, (triangle, from, cost): (usize, Vec2, f64), to: Edge, after| {
            if !self.walls.contains(&to) {
                let toll = if self.tolled[triangle] { TOLL } else { 1.0 };
                let cost = cost + norm(self.middle(to) - from) * toll * self.narrowness(to);
                steps.push(Step { to, after });
                // Costs are not negative, so their bits are in the same order as they are.
                return Some(Reverse((cost.to_bits(), steps.len() - 1)));
            }
            None
        };
        for start in (0..floor.roles.len()).filter(|&vertex| floor.roles[vertex] == source) {
            for &triangle in &floor.fans[start] {
                entered[triangle] = true;
                let across = floor.across(triangle, start);
                let goals: Vec<Edge> =
                    across.into_iter().filter(|&v| is_goal(floor.roles[v])).map(|v| [v; 2]).collect();
                let targets = if goals.is_empty() { &[across][..] } else { &goals };
                queue.extend(targets.iter().filter_map(|&to| {
                    offer(&mut steps, (triangle, floor.places[start], 0.0), to, Err(start))
                }));
            }
        }
        while let Some(Reverse((cost, index))) = queue.pop() {
            let (cost, [a, b]) = (f64::from_bits(cost), steps[index].to);
            if a == b {
                let (mut crossed, mut after) = (Vec::new(), steps[index].after);
                while let Ok(earlier) = after {
                    crossed.push(steps[earlier].to);
                    after = steps[earlier].after;
                }
                crossed.reverse();
                return Some(Way { cost, start: after.err()?, crossed, end: a });
            }
            let Some((triangle, apex)) = floor.left_of([b, a]) else { continue };
            if !std::mem::replace(&mut entered[triangle], true) {
                let targets =
                    if is_goal(floor.roles[apex]) { &[[apex; 2]][..] } else { &[[a, apex], [apex, b]] };
                queue.extend(targets.iter().filter_map(|&to| {
                    offer(&mut steps, (triangle, self.middle([a, b]), cost), to, Ok(index))
                }));
            }
        }
        None
    }

    /// A factor of 1 or more that makes narrow passages dear.
    fn narrowness(&self, [a, b]: Edge) -> f64 {
        if a == b || [a, b].iter().any(|&vertex| self.floor.roles[vertex] == Role::Open) {
            return 1.0;
        }
        (self.floor.comfort / norm(self.floor.places[a] - self.floor.places[b])).clamp(1.0, 50.0)
    }
}
