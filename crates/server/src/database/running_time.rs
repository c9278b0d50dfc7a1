//! The milliseconds for which people have been able to move.
//!
//! Clocks go by it, so nobody loses time while the server is stopped, asleep or unable to store a move, or when the
//! system's date is set.

use std::time::{Duration, Instant};

/// A running server looks twice a second. After a longer gap it has slept, which `Instant` counts on some systems.
const LONGEST_GAP: Duration = Duration::from_secs(5);

pub(super) struct RunningTime {
    ran: Duration,
    read: Instant,
    is_running: bool,
}

impl RunningTime {
    pub(super) fn stopped(now: Instant) -> Self {
        Self { ran: Duration::ZERO, read: now, is_running: false }
    }

    pub(super) fn read(&mut self, now: Instant) -> u64 {
        let gap = now.saturating_duration_since(std::mem::replace(&mut self.read, now));
        if self.is_running {
            self.ran += gap.min(LONGEST_GAP);
        }
        self.ran.as_millis() as u64
    }

    pub(super) fn set_running(&mut self, is_running: bool, now: Instant) {
        self.read(now);
        self.is_running = is_running;
    }

    /// It never goes back.
    pub(super) fn reach(&mut self, stored: u64) {
        self.ran = self.ran.max(Duration::from_millis(stored));
    }
}

#[test]
fn neither_a_fault_nor_a_night_asleep_is_counted() {
    let start = Instant::now();
    let (mut time, at) = (RunningTime::stopped(start), |seconds| start + Duration::from_secs(seconds));
    time.reach(1000);
    time.set_running(true, at(1));
    time.set_running(false, at(3));
    assert_eq!(time.read(at(6)), 3000);
    time.set_running(true, at(7));
    time.reach(0);
    assert_eq!(time.read(at(30_000)), 8000);
}
