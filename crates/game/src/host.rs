//! For programs that serve the Sprouts page, as the server and the static site do.
//!
//! A [`Table`] or a [`Room`] takes the page's commands and answers with events. It knows nothing of sockets, files,
//! clocks or threads: its host carries the messages, keeps the [`Game`](crate::Game) and runs each [`Thought`].
//! The messages pass between the page and the table of one build, and their fields are not a stable interface.
//!
//! ```
//! use sprouts_game::host::{Memory, Settings, Table};
//!
//! let (mut table, mut memory) = (Table::new(None, Settings::default(), 1), Memory::default());
//! # let from_the_page = [r#"{"type": "hello", "aspect": 1.4}"#, r#"{"type": "hint"}"#];
//! let mut to_the_page = Vec::new();
//! for command in from_the_page {
//!     to_the_page.push(table.handle(command).event);
//!     while let Some(reply) = table.thought().and_then(|thought| thought.think(&mut memory, || false)) {
//!         to_the_page.extend(table.accept(reply).map(|answer| answer.event));
//!     }
//! }
//! assert_eq!(to_the_page.len(), 3);
//! ```

pub use crate::learning::Progress;
pub use crate::settings::Settings;
pub use crate::table::{
    Answer, Errand, Knock, Memory, Reach, Reply, Room, RoomChanges, Shelved, Table, Thought,
};
