//! A hand-drawn stroke, and what can be wrong with it.

mod clean;
mod judge;
mod obstacles;

use kurbo::Vec2;
use sprouts_rules::Spot;

use crate::Sheet;
use crate::geometry::{Point, round};

/// What a pointer drew, with the sizes on the player's screen that decide what is forgiven.
#[derive(Clone, Debug)]
pub struct Stroke {
    from: Spot,
    points: Vec<Point>,
    reach: f64,
    spot_radius: f64,
}

impl Stroke {
    /// The most points in a stroke.
    pub const MAX_POINTS: usize = 20_000;

    /// A stroke begun at `from`. An end within `reach` of a spot's centre snaps to it, and
    /// `spot_radius` is how large spots are shown. Both are in the units of the sheet.
    pub fn new(from: Spot, points: Vec<Point>, reach: i32, spot_radius: i32) -> Self {
        let reach = reach.clamp(20, Sheet::SHORT_SIDE / 8);
        Self { from, points, reach: reach.into(), spot_radius: spot_radius.clamp(1, reach).into() }
    }
}

/// What is wrong with a stroke, in words for a child.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The game has ended.
    #[error("This game is over.")]
    GameOver,
    /// The stroke did not begin at its spot.
    #[error("Start your line on a dot.")]
    NoStart,
    /// The stroke never left its spot.
    #[error("Draw a line from this dot to a dot.")]
    TooShort,
    /// The stroke did not end at a spot.
    #[error("End your line on a dot.")]
    NoEnd,
    /// An end is a dead spot.
    #[error("This dot is full, so it can’t take another line.")]
    DeadSpot,
    /// A loop on a spot with one life.
    #[error("A loop needs two lives, and this dot has only one.")]
    LoopNeedsTwo,
    /// The stroke meets a line.
    #[error("Your line can’t cross or touch another line.")]
    CrossesLine,
    /// The stroke meets itself.
    #[error("Your line can’t cross itself.")]
    CrossesItself,
    /// The stroke runs over a spot.
    #[error("Your line can’t go through a dot.")]
    ThroughSpot,
    /// Too many points, or too long.
    #[error("That line is too long, so try a shorter one.")]
    TooLong,
    /// An end meets a cross where it has no arm to spare.
    #[error("There is no free arm on this side of the cross.")]
    NoArm,
}

/// A refused stroke: what is wrong, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
#[non_exhaustive]
pub struct Refusal {
    /// What is wrong.
    pub fault: Fault,
    /// The place to mark.
    pub at: Point,
}

impl Fault {
    fn at(self, place: Vec2) -> Refusal {
        Refusal { fault: self, at: round(place) }
    }
}
