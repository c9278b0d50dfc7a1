//! What the commands that search have in common.

mod database;
pub(crate) mod limits;
mod session;

pub(crate) use database::Database;
pub(crate) use session::{Attempt, Session, catch_interrupts, is_interrupted};
use sprouts_solver::Solver;

use crate::input;

/// The memory that each thread takes for its stack and its working space.
const BYTES_PER_THREAD: u64 = 1 << 20;

/// How much of the machine a search takes.
#[derive(clap::Args)]
pub(crate) struct Resources {
    /// Threads to search with [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The most memory that the process takes, such as 2G [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = limits::memory)]
    memory: Option<u64>,
}

impl Resources {
    pub(crate) fn solver(&self, misere: bool) -> Solver {
        let memory = self.memory.unwrap_or_else(limits::usual_memory) - limits::OVERHEAD;
        let threads =
            self.threads.map_or_else(input::cores, usize::from).min((memory / BYTES_PER_THREAD / 4) as usize);
        let memory = usize::try_from(memory - threads as u64 * BYTES_PER_THREAD).unwrap_or(usize::MAX);
        if misere { Solver::misere(memory, threads) } else { Solver::new(memory, threads) }
    }
}
