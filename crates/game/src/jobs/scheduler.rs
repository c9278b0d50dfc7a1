//! When a job starts, and when it is stale.

use std::sync::Weak;
use std::sync::atomic::{AtomicBool, Ordering};

use super::job::Job;

/// Hands out one job for each moment of a session. The job is stale once the moment has passed, or this is dropped.
#[derive(Debug, Default)]
pub struct Scheduler {
    /// The flag lives as long as the job or a ticket of it does.
    started: Option<(u64, Weak<AtomicBool>)>,
}

impl Scheduler {
    /// The job to start after a command. One that has failed is tried again.
    pub fn after_command(&mut self, moment: u64, job: impl FnOnce() -> Option<Job>) -> Option<Job> {
        self.started.take_if(|(_, flag)| flag.strong_count() == 0);
        self.after_result(moment, job)
    }

    /// The job to start after another's result. A failure waits for the next command, so a lasting fault cannot spin.
    pub fn after_result(&mut self, moment: u64, job: impl FnOnce() -> Option<Job>) -> Option<Job> {
        if self.started.as_ref().is_some_and(|(started, _)| *started == moment) {
            return None;
        }
        self.cancel();
        let job = job()?;
        self.started = Some((moment, std::sync::Arc::downgrade(&job.ticket.is_stale)));
        Some(job)
    }

    fn cancel(&mut self) {
        if let Some(is_stale) = self.started.take().and_then(|(_, flag)| flag.upgrade()) {
            is_stale.store(true, Ordering::Relaxed);
        }
    }
}

impl Drop for Scheduler {
    fn drop(&mut self) {
        self.cancel();
    }
}
