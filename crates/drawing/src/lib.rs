//! Sprouts on a sheet of integer coordinates.
//!
//! A [`Picture`] shows a position. A hand-drawn [`Stroke`] or a routed move becomes a [`Draft`], and a
//! draft with its new spot placed becomes the next picture, which can then [be eased apart](Picture::ease_apart).
//! The position is the authority: every picture made here has been read back and compared with it.
//!
//! ```
//! use sprouts_drawing::{Picture, Sheet};
//! use sprouts_rules::{Dice, Position, Rules};
//!
//! let (rules, mut dice) = (Rules::standard(3)?, Dice::new(1));
//! let mut position = Position::start(rules);
//! let mut picture = Picture::scatter(rules, Sheet::shaped(4.0 / 3.0), &mut dice);
//! while let Some(next) = position.sample_move(&mut dice) {
//!     picture = picture.after(&position, &next)?;
//!     position.play(&next)?;
//!     assert!(picture.shows(&position));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod crosses;
mod draft;
mod easing;
mod editing;
mod geometry;
mod given;
mod grid;
mod ink;
mod layout;
mod net;
mod origin;
mod outline;
mod patch;
mod picture;
mod route;
mod rubbing;
mod scatter;
mod spacing;
mod stroke;
mod survey;

pub use draft::Draft;
#[doc(hidden)]
pub use editing::EditFault;
pub use geometry::Point;
#[doc(hidden)]
pub use given::{Given, GivenLine};
pub use patch::Patch;
pub use picture::{Line, Picture, PictureError, Sheet};
pub use route::RouteError;
pub use stroke::{Fault, Refusal, Stroke};
