//! The directions in which lines should leave their crosses, so that these keep their right angles.

use kurbo::Vec2;

use super::rods::Rods;
use crate::geometry::{norm, unit};

/// A line runs straight on from its arm for up to this many dead spacings.
const STRAIGHT: f64 = 1.6;

pub(super) struct Aim {
    pub(super) spot: usize,
    /// A node near it on one of its lines.
    pub(super) node: usize,
    pub(super) direction: Vec2,
}

fn turned(direction: Vec2, quarters: u8) -> Vec2 {
    (0..quarters).fold(direction, |direction, _| direction.turn_90())
}

impl Aim {
    /// Each cross is turned to suit its lines best.
    pub(super) fn all(rods: &Rods) -> Vec<Self> {
        let darts = rods.strands.iter().flat_map(|strand| {
            let (nodes, last) = (&strand.nodes, strand.nodes.len() - 1);
            [[0, 1, 2], [last, last - 1, last - 2]].map(|dart| dart.map(|place| nodes[place] as usize))
        });
        let step = |spot: usize, node: usize| rods.places[node] - rods.places[spot];
        let held = |[spot, first, second]: [usize; 3]| {
            let is_near = norm(step(spot, second)) < STRAIGHT * rods.spacing.dead;
            [first, second].into_iter().take(1 + usize::from(is_near)).map(move |node| (spot, node))
        };
        // With these weights the turning forces at a cross cancel. Otherwise they would drive it round for ever.
        let (darts, mut first_arms) = (darts.zip(rods.arms.iter().copied()), vec![Vec2::ZERO; rods.spots]);
        for (dart, arm) in darts.clone() {
            for (spot, node) in held(dart) {
                first_arms[spot] += turned(step(spot, node), 4 - arm) * norm(step(spot, node));
            }
        }
        let aim = |(spot, node): (usize, usize), arm| Self {
            spot,
            node,
            direction: turned(unit(first_arms[spot]), arm),
        };
        darts.flat_map(|(dart, arm)| held(dart).map(move |part| aim(part, arm))).collect()
    }
}
