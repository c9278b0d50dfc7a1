//! Computer players. They see the position and never the picture, and count their effort in work and
//! not in time, so a seed gives the same moves anywhere.

pub(crate) mod beginner;
mod choosing;
mod endgame;
mod mind;
pub(crate) mod oracle;
mod perfect;
mod sampling;
mod selfplay;
mod turning_point;

pub(crate) use choosing::choose;
pub(crate) use mind::Choice;
pub use selfplay::{SeatCountError, Selfplay};
pub(crate) use turning_point::TurningPoint;
