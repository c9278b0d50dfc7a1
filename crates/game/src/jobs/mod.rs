//! Long work, which a host runs wherever it will not hold up the session.

mod job;
mod memory;
mod played;
mod remote;
mod scheduler;
mod turn;

pub use job::{Job, JobResult, Ticket};
pub(crate) use job::{Output, Work};
pub use memory::Memory;
pub(crate) use played::{Played, frames};
pub use scheduler::Scheduler;
pub(crate) use turn::{Loss, Turn, TurnResult};
