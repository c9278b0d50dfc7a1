//! Keeping the nodes of warm strands close together where they bend, and far apart where they hardly do.

use kurbo::Vec2;

use super::rods::Rods;
use crate::geometry::{distance, in_triangle, length, norm};
use crate::grid::Grid;
use crate::spacing::Spacing;

/// At a sharp bend, a segment longer than this many steps is halved.
pub(super) const LONGEST: f64 = 1.45;

/// Elsewhere it may be as long as keeps it within this many dead spacings of the curve.
const STRAY: f64 = 0.15;

/// But never over this many steps, this length, or this many times its neighbour.
const COARSEST: f64 = 30.0;
const MAX_LENGTH: f64 = 60_000.0;
const GRADING: f64 = 3.0;

/// Even at a sharp bend, a node goes if its two segments together are shorter than this many steps.
const SHORTEST_PAIR: f64 = 1.4;

/// The fewest nodes in a strand, so that two between the same spots stay apart.
const FEWEST: usize = 4;

/// A route becomes two strands.
const FEWEST_IN_ROUTE: usize = 2 * FEWEST - 1;

/// The stiffness of a ring of few nodes would shrink it to a speck.
pub(crate) const FEWEST_IN_LOOP: usize = 17;

pub(super) fn even_out(rods: &mut Rods) {
    let inner = rods.strands.iter().flat_map(|strand| &strand.nodes[1..strand.nodes.len() - 1]);
    let others = (0..rods.spots as u32).chain(inner.copied().filter(|_| !rods.crossing));
    let others = Vec::from_iter(others.map(|node| (rods.places[node as usize], node)));
    let step = rods.spacing.step;
    let grid = Grid::of_points(step, &others);
    for index in 0..rods.strands.len() {
        if rods.strands[index].nodes.iter().all(|&node| rods.warmth[node as usize] == 0.0) {
            continue;
        }
        let old = std::mem::take(&mut rods.strands[index].nodes);
        let path = Vec::from_iter(old.iter().map(|&node| rods.places[node as usize]));
        let fewest = match (rods.is_route(index), old[0] == old[old.len() - 1]) {
            (_, true) => FEWEST_IN_LOOP,
            (true, false) => FEWEST_IN_ROUTE,
            (false, false) => FEWEST,
        };
        let longest = longest_segments(&path, rods.spacing);
        // The few nodes of a short strand must not bunch at one end, where they would hold each other back.
        let mean = length(&path) / (fewest - 1) as f64;
        let mut spare = old.len().saturating_sub(fewest);
        let mut nodes = vec![old[0]];
        for (place, &node) in old.iter().enumerate().skip(1) {
            let (previous, a, b) = (old[place - 1], path[place - 1], path[place]);
            // Never two changes in a row, so that each cut is checked against the strand as it was.
            if nodes.last() != Some(&previous) {
                nodes.push(node);
                continue;
            }
            let allowed = longest[place - 1].min(longest[place]).min(LONGEST * mean);
            if let Some(&next) = old.get(place + 1).filter(|_| spare > 0 && rods.warmth[node as usize] > 0.5)
            {
                let corner = [a, b, path[place + 1]];
                let span = norm(b - a) + norm(corner[2] - b);
                if span < (0.9 * allowed.min(longest[place + 1])).max(SHORTEST_PAIR * step.min(mean)) {
                    let near = grid.runs([a, corner[2]], 3.0 * distance(b, [a, corner[2]]) + 1.0).flatten();
                    let mut foreign = near.filter(|other| ![previous, node, next].contains(other));
                    if foreign.all(|&other| is_clear(rods.places[other as usize], corner)) {
                        (spare, rods.warmth[node as usize]) = (spare - 1, 0.0);
                        continue;
                    }
                }
            }
            let warmth = rods.warmth[previous as usize].max(rods.warmth[node as usize]);
            if warmth > 0.0 && norm(b - a) > allowed {
                let middle = rods.add_node(a.lerp(b, 0.5), warmth);
                rods.speeds[middle as usize] =
                    rods.speeds[previous as usize].lerp(rods.speeds[node as usize], 0.5);
                nodes.push(middle);
            }
            nodes.push(node);
        }
        rods.strands[index].nodes = nodes;
    }
}

/// How long a segment may be at each point of a path. Angles at spots need short ones.
fn longest_segments(path: &[Vec2], Spacing { dead, step, .. }: Spacing) -> Vec<f64> {
    let inner = path.windows(3).map(|bend| {
        let [back, on] = [bend[1] - bend[0], bend[2] - bend[1]];
        let [before, after] = [back, on].map(norm);
        let radius = (before + after) / 2.0 / norm(back / before - on / after).max(1e-9);
        (8.0 * radius * STRAY * dead)
            .sqrt()
            .min(GRADING * before.min(after))
            .min(COARSEST * step)
            .min(MAX_LENGTH)
    });
    [0.0].into_iter().chain(inner).chain([0.0]).map(|length| length.max(LONGEST * step)).collect()
}

/// Whether cutting a corner neither passes over `p` nor takes much of its gap.
fn is_clear(p: Vec2, [a, b, c]: [Vec2; 3]) -> bool {
    !in_triangle(p, [a, b, c]) && distance(p, [a, c]) > 0.7 * distance(p, [a, b]).min(distance(p, [b, c]))
}
