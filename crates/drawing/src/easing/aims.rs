//! The directions in which lines should leave their crosses, so that these keep their right angles.

use kurbo::Vec2;

use super::rods::Rods;
use crate::geometry::unit;

pub(super) struct Aim {
    pub(super) spot: usize,
    /// The first node of a line there.
    pub(super) node: usize,
    pub(super) direction: Vec2,
}

fn turned(direction: Vec2, quarters: u8) -> Vec2 {
    (0..quarters).fold(direction, |direction, _| direction.turn_90())
}

impl Aim {
    /// A line that is being routed keeps to its arms as they are. Otherwise each cross is turned to suit its lines best.
    pub(super) fn all(rods: &Rods) -> Vec<Self> {
        let darts = rods.strands.iter().flat_map(|strand| {
            let (nodes, last) = (&strand.nodes, strand.nodes.len() - 1);
            [[nodes[0], nodes[1]], [nodes[last], nodes[last - 1]]].map(|dart| dart.map(|node| node as usize))
        });
        let aim = |([spot, node], direction): ([usize; 2], Vec2)| Self { spot, node, direction };
        if let Some(directions) = rods.route_arms {
            return darts.skip(rods.arms.len()).zip(directions).map(aim).collect();
        }
        let darts = darts.zip(rods.arms.iter().copied());
        let mut first_arms = vec![Vec2::ZERO; rods.spots];
        for ([spot, node], arm) in darts.clone() {
            first_arms[spot] += turned(unit(rods.places[node] - rods.places[spot]), 4 - arm);
        }
        darts.map(|(dart, arm)| aim((dart, turned(unit(first_arms[dart[0]]), arm)))).collect()
    }
}
