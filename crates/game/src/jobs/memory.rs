//! What jobs leave behind for the next ones.

use std::fmt;

use sprouts_solver::Book;

use crate::analysis::Analyst;
use crate::engine::oracle::Solvers;

/// What has been worked out so far, in normal play and in misère. Any number of sessions can share one.
#[derive(Default)]
pub struct Memory {
    pub(super) solvers: Solvers,
    /// The analysis of a session that is elsewhere, with its topic.
    pub(super) analyst: Option<(u64, Box<Analyst>)>,
}

impl Memory {
    /// One whose solvers have these books, and hold at most `bytes` each. The default has all books, and 384 MiB.
    pub fn new(books: Vec<Book>, bytes: usize) -> Self {
        Self { solvers: Solvers::new(books, bytes), analyst: None }
    }

    /// For a host that fetches a large book when a job [needs](super::Job::large_book) it. Its solver may hold 300 MiB,
    /// as the misère book does not fit in much less.
    #[doc(hidden)]
    pub fn add_book(&mut self, book: Book) {
        self.solvers.add_large(book, 300 << 20);
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Memory")
    }
}
