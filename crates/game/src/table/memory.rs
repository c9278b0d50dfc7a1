//! What thinking leaves behind.

use std::fmt;

use sprouts_solver::Book;

use crate::oracle::Solvers;
use crate::study::Analyst;

/// What has been worked out so far, in normal play and in misère. Any number of tables can share one.
#[derive(Default)]
pub struct Memory {
    pub(super) solvers: Solvers,
    /// The analysis of a table that is elsewhere, with what it is about.
    pub(super) analyst: Option<((u64, bool), Box<Analyst>)>,
}

impl Memory {
    /// One whose two solvers have these books, and hold at most `bytes` each. The default has both books, and 384 MiB.
    pub fn new(books: Vec<Book>, bytes: usize) -> Self {
        Self { solvers: Solvers::new(books, bytes), analyst: None }
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Memory")
    }
}
