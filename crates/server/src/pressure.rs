//! Whether the server keeps up, judged by how many sessions are at work or waiting for a core or the disk.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A server that keeps up has about one for each core.
const BUSY_PER_CORE: usize = 8;

/// The mean is in these parts of a session, and each sample has this share in it, so a burst of a second or two passes.
const PARTS: usize = 100;
const SAMPLES: usize = 20;

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub(crate) struct Pressure {
    at_work: AtomicUsize,
    mean: AtomicUsize,
    limit: usize,
}

/// A session at work.
pub(crate) struct Work(Arc<Pressure>);

impl Pressure {
    pub(crate) fn new(cores: usize) -> Arc<Self> {
        Arc::new(Self { at_work: 0.into(), mean: 0.into(), limit: BUSY_PER_CORE * cores * PARTS })
    }

    pub(crate) fn begin(self: &Arc<Self>) -> Work {
        self.at_work.fetch_add(1, Relaxed);
        Work(self.clone())
    }

    /// To be called about twice a second.
    pub(crate) fn sample(&self) {
        let now = (self.at_work.load(Relaxed) * PARTS).min(4 * self.limit);
        self.mean.store((self.mean.load(Relaxed) * (SAMPLES - 1) + now) / SAMPLES, Relaxed);
    }

    /// At 1 the server is busy.
    pub(crate) fn level(&self) -> f64 {
        self.mean.load(Relaxed) as f64 / self.limit as f64
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        self.0.at_work.fetch_sub(1, Relaxed);
    }
}

#[test]
fn a_burst_is_not_busy_and_a_lasting_queue_is_until_it_has_gone() {
    let pressure = Pressure::new(2);
    let is_busy_after = |samples, sessions| {
        let _queue: Vec<Work> = (0..sessions).map(|_| pressure.begin()).collect();
        (0..samples).for_each(|_| pressure.sample());
        pressure.level() >= 1.0
    };
    assert!(!is_busy_after(100, 2) && !is_busy_after(3, 1000));
    assert!(is_busy_after(20, 40));
    assert!(!is_busy_after(20, 2));
}
