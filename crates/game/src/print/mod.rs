//! Games as SVG documents: one picture, or a handout with a picture for each move.

mod captions;
mod figure;
mod game;
pub(crate) mod grid;
mod look;
mod svg;

pub(crate) use captions::Captions;
pub use look::Look;
pub(crate) use svg::Text;
