//! Where jobs are run. Each worker takes one at a time, in the order that they come, so however many people ask for
//! analysis, it takes a fixed number of threads and a fixed amount of memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use sprouts_game::host::internal::HostFault;
use sprouts_game::host::{Job, JobResult, Memory};
use tokio::sync::Mutex;

#[derive(Clone)]
pub(crate) struct Worker {
    memory: Arc<Mutex<Option<Memory>>>,
    time_limit: Option<Duration>,
}

pub(crate) struct Workers {
    workers: Vec<Worker>,
    next: AtomicUsize,
}

impl Workers {
    pub(crate) fn new(count: usize, time_limit: Option<Duration>) -> Self {
        Self {
            workers: (0..count.max(1)).map(|_| Worker { memory: Arc::default(), time_limit }).collect(),
            next: 0.into(),
        }
    }

    /// A session keeps to one worker, whose memory has what was found out about its game.
    pub(crate) fn pick(&self) -> Worker {
        self.workers[self.next.fetch_add(1, Ordering::Relaxed) % self.workers.len()].clone()
    }
}

impl Worker {
    /// The result, or why there is none.
    pub(crate) async fn run(&self, job: Job) -> Result<JobResult, HostFault> {
        let (mut slot, time_limit) = (self.memory.clone().lock_owned().await, self.time_limit);
        let running = tokio::task::spawn_blocking(move || {
            if job.ticket().is_stale() {
                return None;
            }
            // A job that fails half way takes its memory with it.
            let (mut memory, began) = (slot.take().unwrap_or_default(), Instant::now());
            let result = job.run(&mut memory, || time_limit.is_some_and(|limit| began.elapsed() > limit));
            *slot = Some(memory);
            result
        });
        running.await.map_err(|_| HostFault::JobFailed)?.ok_or(HostFault::JobTooSlow)
    }
}
