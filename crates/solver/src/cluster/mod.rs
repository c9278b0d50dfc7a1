//! One search shared between processes. It needs the feature `cluster`.
//!
//! A [`Coordinator`] keeps the top of the search, and hands out bounded jobs. Each [`Worker`] keeps its own table, and
//! answers a job with a report of what it found, which reaches the others with their next jobs. The host carries
//! both as bytes. They are trusted, and pass only between builds of one version.
//!
//! ```
//! use sprouts_solver::cluster::{Coordinator, Worker};
//! use sprouts_solver::{Effort, Solver};
//!
//! let (position, mut solver) = ("0*9".parse()?, Solver::new(64 << 20, 1));
//! let mut coordinator = Coordinator::new(&mut solver, &position, false, 100);
//! let mut worker = Worker::new(Solver::new(64 << 20, 1));
//! while let Some(job) = coordinator.job(&mut solver, 0)? {
//!     coordinator.take(&mut solver, 0, &worker.work(&job)?)?;
//! }
//! assert!(solver.wins(&position, Effort::expansions(0))?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod coordinator;
mod error;
mod facts;
mod top;
mod trees;
mod worker;

use serde::{Deserialize, Serialize};

pub use coordinator::Coordinator;
pub use error::ClusterError;
use facts::Fact;
use trees::Definition;
pub use worker::Worker;

#[derive(Serialize, Deserialize)]
struct Job<'a> {
    /// Counts a worker's jobs. The first brings all that is known.
    number: u64,
    trees: Vec<Definition>,
    /// Lists of facts, each encoded once for all workers.
    #[serde(borrow)]
    news: Vec<&'a serde_bytes::Bytes>,
    couple: Fact,
    /// The couples of other jobs that may lie under this one.
    taken: Vec<Fact>,
    expansions: u64,
}

#[derive(Serialize, Deserialize)]
struct Report {
    number: u64,
    trees: Vec<Definition>,
    facts: Vec<Fact>,
    expansions: u64,
}

fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("writing to memory does not fail")
}

fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, ClusterError> {
    postcard::from_bytes(bytes).map_err(|_| ClusterError::OutOfStep)
}
