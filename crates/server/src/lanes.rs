//! Where thinking is done. Each lane takes one thought at a time, in the order that they come, so however many people
//! ask for analysis, it takes a fixed number of threads and a fixed amount of memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use sprouts_game::host::{Memory, Reply, Thought};
use tokio::sync::Mutex;

pub(crate) const FAILED: &str = "something went wrong inside Sprouts, but the game is as it was";

#[derive(Clone)]
pub(crate) struct Lane {
    memory: Arc<Mutex<Option<Memory>>>,
    time_limit: Option<Duration>,
}

pub(crate) struct Lanes {
    lanes: Vec<Lane>,
    next: AtomicUsize,
}

impl Lanes {
    pub(crate) fn new(count: usize, time_limit: Option<Duration>) -> Self {
        Self {
            lanes: (0..count.max(1)).map(|_| Lane { memory: Arc::default(), time_limit }).collect(),
            next: 0.into(),
        }
    }

    /// A game keeps to one lane, whose memory has what was found out about it.
    pub(crate) fn pick(&self) -> Lane {
        self.lanes[self.next.fetch_add(1, Ordering::Relaxed) % self.lanes.len()].clone()
    }
}

impl Lane {
    /// The reply, or why there is none.
    pub(crate) async fn think(&self, thought: Thought, stop: Arc<AtomicBool>) -> Result<Reply, &'static str> {
        let (mut slot, time_limit) = (self.memory.clone().lock_owned().await, self.time_limit);
        let thinking = tokio::task::spawn_blocking(move || {
            let began = Instant::now();
            let is_stopped =
                || stop.load(Ordering::Relaxed) || time_limit.is_some_and(|limit| began.elapsed() > limit);
            if is_stopped() {
                return None;
            }
            // A thought that fails half way takes its memory with it.
            let mut memory = slot.take().unwrap_or_default();
            let reply = thought.think(&mut memory, is_stopped);
            *slot = Some(memory);
            reply
        });
        thinking.await.map_err(|_| FAILED)?.ok_or(
            "that takes longer than a shared server allows. Sprouts on your own computer has no such limit",
        )
    }
}
