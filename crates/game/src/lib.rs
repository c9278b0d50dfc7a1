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

mod computer;
mod envelope;
mod game;
mod history;
pub mod host;
mod import;
mod learning;
mod link;
mod open_error;
mod oracle;
mod outcome;
mod print;
mod report;
mod saved;
mod seat;
mod selfplay;
mod settings;
mod study;
mod table;
mod words;

pub use computer::{Level, UnknownLevel};
pub use game::Game;
pub use import::Import;

pub use open_error::OpenError;
pub use print::Look;
pub use report::Report;
pub use selfplay::{SeatCountError, Selfplay};

pub use study::ReviewedMove;
