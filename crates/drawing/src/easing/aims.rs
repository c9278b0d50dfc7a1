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
        // With these weights the turning forces at a cross cancel. Otherwise they would drive it round for ever.
        let (mut held, mut first_arms) = (Vec::new(), vec![Vec2::ZERO; rods.spots]);
        for (dart, &arm) in rods.arms.iter().enumerate() {
            let nodes = &rods.strands[dart / 2].nodes;
            let along =
                |steps: usize| nodes[if dart % 2 == 0 { steps } else { nodes.len() - 1 - steps }] as usize;
            for steps in 1..nodes.len() - 1 {
                let (spot, node) = (along(0), along(steps));
                let step = rods.places[node] - rods.places[spot];
                if steps > 1 && (steps > 2 || norm(step) >= STRAIGHT * rods.spacing.dead) {
                    break;
                }
                first_arms[spot] += turned(step, 4 - arm) * norm(step);
                held.push((spot, node, arm));
            }
        }
        let aim = |(spot, node, arm): (usize, _, _)| Self {
            spot,
            node,
            direction: turned(unit(first_arms[spot]), arm),
        };
        held.into_iter().map(aim).collect()
    }
}
