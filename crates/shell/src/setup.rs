//! The choices for a solver.

use std::path::PathBuf;

use sprouts_rules::MisereLine;
use sprouts_solver::Solver;

use crate::Failure;
use crate::limits::{LEAST_MEMORY, OVERHEAD, usual_memory};

/// The memory that each thread takes for its stack and its working space.
const BYTES_PER_THREAD: u64 = 1 << 20;

const MAX_THREADS: usize = 1024;

/// How a solver plays, and how much of the machine it takes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// Whoever draws the last line loses.
    pub misere: bool,
    /// As [`Solver::with_tree_lives`].
    pub tree_lives: Option<usize>,
    /// Use no stored results but `db`.
    pub no_book: bool,
    /// One for each core unless it is given.
    pub threads: Option<usize>,
    /// The most bytes that the process takes. [`usual_memory`] unless it is given.
    pub memory: Option<u64>,
    /// A database to start from and to save to.
    pub db: Option<PathBuf>,
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl Setup {
    /// Fails if the choices make no sense.
    pub fn check(&self) -> Result<(), Failure> {
        let most_lives = MisereLine::MAX_TREE_LIVES;
        if self.threads.is_some_and(|threads| !(1..=MAX_THREADS).contains(&threads)) {
            Err(Failure::BadInput(format!("a search takes from 1 to {MAX_THREADS} threads")))
        } else if self.tree_lives.is_some_and(|lives| lives > most_lives || !self.misere) {
            Err(Failure::BadInput(format!("trees are for misère play, and have up to {most_lives} lives")))
        } else {
            Ok(())
        }
    }

    /// The solver, without its database.
    pub fn solver(&self) -> Result<Solver, Failure> {
        self.check()?;
        let threads = self.threads.unwrap_or_else(cores);
        let memory = self.memory.unwrap_or_else(usual_memory).max(LEAST_MEMORY) - OVERHEAD;
        let threads = threads.min((memory / BYTES_PER_THREAD / 4) as usize);
        let memory = usize::try_from(memory - threads as u64 * BYTES_PER_THREAD).unwrap_or(usize::MAX);
        let solver = if self.misere { Solver::misere(memory, threads) } else { Solver::new(memory, threads) };
        let solver = self.tree_lives.into_iter().fold(solver, Solver::with_tree_lives);
        Ok(if self.no_book { solver } else { solver.with_book() })
    }
}
