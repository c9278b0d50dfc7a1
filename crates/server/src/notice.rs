//! Telling the operator of a trouble and of its end, without flooding the log.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A trouble that comes and goes is told at most this often.
const REMINDER: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(crate) struct Notice(Mutex<Told>);

#[derive(Default)]
struct Told {
    when: Option<Instant>,
    is_in_force: bool,
}

impl Notice {
    fn told(&self) -> MutexGuard<'_, Told> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The trouble has been met. Says whether to tell of it.
    pub(crate) fn raise(&self) -> bool {
        let mut told = self.told();
        let is_news = !told.is_in_force && told.when.is_none_or(|when| when.elapsed() >= REMINDER);
        if is_news {
            *told = Told { when: Some(Instant::now()), is_in_force: true };
        }
        is_news
    }

    /// All has gone well. Says whether to tell of that.
    pub(crate) fn lift(&self) -> bool {
        std::mem::take(&mut self.told().is_in_force)
    }
}
