//! Brussels Sprouts, in which lives belong to corners.
//!
//! A spot is a cross, and a [`Corner`] is one of its free arms. A boundary lists only those, and is never without one.

use crate::moves::Site;
use crate::{Boundary, Corner, Move, Position, Region, Spot};

/// The arms that the bar of a new cross has on the left and on the right of its line. The line itself is arms 0 and 2.
const BAR: [u8; 2] = [3, 1];

impl Boundary {
    /// An untouched cross.
    pub(crate) fn cross(spot: Spot) -> Self {
        Self([3, 2, 1, 0].map(|slot| Corner { spot, slot }).into())
    }
}

impl Position {
    /// Makes a legal move.
    pub(crate) fn join_arms(&mut self, next: &Move, site: Site) {
        let [left, right] = BAR.map(|slot| Corner { spot: Spot::at(self.lives.len()), slot });
        [next.from, next.to].iter().for_each(|end| self.lives[end.spot.index()] -= 1);
        self.lives.push(2);

        let boundaries = &mut self.regions[site.region].0;
        // Each arc begins with an arm that the line takes, and the bar gives one back in its place.
        let [mut left_arc, mut right_arc] = if site.splits {
            boundaries[site.from.0].arcs(site.from.1, site.to.1)
        } else {
            [site.to, site.from]
                .map(|(boundary, place)| boundaries[boundary].walk(place, usize::MAX).collect())
        };
        (left_arc[0], right_arc[0]) = (left, right);
        if site.splits {
            boundaries[site.from.0] = Boundary(right_arc.into());
            let is_left = |other: &mut Boundary| !other.holds(right.spot) && next.has_on_left(other);
            let mut parted: Vec<Boundary> = boundaries.extract_if(.., is_left).collect();
            parted.push(Boundary(left_arc.into()));
            self.regions.push(Region(parted));
        } else {
            boundaries[site.from.0] = Boundary([left_arc, right_arc].concat().into());
            boundaries.remove(site.to.0);
        }
    }

    /// The moves that remain, however they are played. A move adds a region or takes away a boundary, and at the end each
    /// region has one boundary with one arm.
    pub(crate) fn arm_moves_left(&self) -> usize {
        self.regions.iter().map(|region| region.corners().count() + region.0.len() - 2).sum()
    }
}
