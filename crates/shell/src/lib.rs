//! What the command line and the Python package share, so that both take the same input, write the same files and give
//! the same messages.
//!
//! ```
//! use sprouts_shell::{Asked, Question, Session, Setup, Unwatched};
//!
//! let mut session = Session::open(&Setup::default(), &Unwatched)?;
//! let (solution, ended) = session.solve(&Asked::read("5", 3)?, Question::default(), &Unwatched);
//! ended?;
//! assert_eq!(solution.wins, Some(true));
//! # Ok::<(), sprouts_shell::Failure>(())
//! ```

mod database;
mod failure;
mod input;
mod limits;
mod output;
mod proof;
mod session;
mod setup;
mod solution;
mod watcher;

pub use failure::Failure;
pub use input::{Asked, read_game};
pub use limits::{read_memory, read_time, usual_memory};
pub use output::{replace, try_writing};
pub use proof::ProofFile;
pub use session::{Question, Session};
pub use setup::Setup;
pub use solution::Solution;
pub use watcher::{Unwatched, Watcher};
