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

    /// Gives it a large book, for a host that fetches those when a job [needs](super::Job::large_book) one.
    #[doc(hidden)]
    pub fn add_book(&mut self, book: Book) {
        self.solvers.books.push(book);
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Memory")
    }
}
