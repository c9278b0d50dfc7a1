//! One game of Sprouts in progress: seats, history and computer players.
//!
//! A [`Table`] takes the page's commands and answers with events. It knows nothing of sockets, files,
//! clocks or threads: its host carries the messages, keeps the [`Game`] and runs each [`Thought`].
//! [`Selfplay`] plays whole games between computers, and an [`Import`] reads a saved game, a record or a link.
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
mod game;
mod history;
mod import;
mod learning;
mod link;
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
pub use learning::Progress;
pub use oracle::Memory;
pub use print::Look;
pub use report::Report;
pub use saved::OpenError;
pub use selfplay::{SeatCountError, Selfplay};
pub use settings::Settings;
pub use study::ReviewedMove;
pub use table::{
    Answer, Errand, Invitation, Knock, Reach, Reply, Room, RoomChanges, Shelved, Table, Thought,
};
