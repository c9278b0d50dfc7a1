//! A game: its start, history, seats, levels and result.

mod game;
mod history;
mod level;
mod message;
mod notes;
mod outcome;
mod pictures;
pub(crate) mod remarks;
mod seat;
mod setup;
mod thumbnail;

pub use game::Game;
pub(crate) use game::{CHECKED, Snapshot, new_id, other_id};
pub(crate) use history::{Action, Cursor, History, Node, Step};
pub(crate) use level::Verdict;
pub use level::{Level, UnknownLevel};
pub(crate) use message::Message;
pub(crate) use outcome::{End, Outcome, Standing};
pub(crate) use seat::{MAX_NAME, Name, Seat, names};
pub(crate) use setup::{Opening, Setup, SetupFault};
pub(crate) use thumbnail::Thumbnail;
