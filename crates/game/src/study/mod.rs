//! Who wins each position of a game, and by which moves.

mod analyst;
mod findings;
mod options;
mod review;
pub(crate) mod strings;
mod values;

pub(crate) use analyst::{Analyst, Wishes};
pub(crate) use findings::{Findings, LandView};
pub use review::ReviewedMove;
