//! What a route is asked to do.

use sprouts_rules::Spot;

/// A side of the route, going from its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
}

/// Which boundaries must go where.
#[derive(Clone, Default)]
pub(super) struct Wish {
    /// A spot of each such boundary.
    pub(super) sides: Vec<(Spot, Side)>,
    /// The side of the region's outer edge, unless `sides` settles it.
    pub(super) rim: Option<Side>,
}
