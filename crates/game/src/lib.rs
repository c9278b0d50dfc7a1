//! Whole games of Sprouts: their seats, history and pictures, and computer players.
//!
//! An [`Import`] reads a saved game, a record or a link, and draws it as a [`Game`]. [`Selfplay`] plays games
//! between computers. [`host`] has what a server of the page needs.
//!
//! ```
//! use sprouts_game::{Level, Selfplay};
//! use sprouts_rules::Rules;
//!
//! let mut games = Selfplay::new(Rules::standard(3)?, &[Level::Medium, Level::Random], 1)?.undrawn();
//! assert_eq!(games.play()?.winners().len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each folder uses only those above it, which a test holds.
mod model;

mod formats;

mod print;

mod engine;

mod analysis;

mod learning;

mod protocol;

mod jobs;

mod session;

mod library;

pub mod host;

pub use analysis::ReviewedMove;
pub use engine::{SeatCountError, Selfplay};
pub use formats::{Import, OpenError, Report};
pub use model::{Game, Level, UnknownLevel};
pub use print::Look;
