//! What is asked of a position.

use std::time::{Duration, Instant};

use crate::watcher::Clock;
use crate::{Solution, Watcher};

/// What is asked of a position, beside who wins it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Question {
    /// Its nimber too.
    pub nimber: bool,
    /// In misère, the one Nim heap beside which it is lost.
    pub grundy: bool,
    /// When to give up.
    pub time_limit: Option<Duration>,
    /// When that time began to run, for several calls that share it. Otherwise each call has all of it.
    pub began: Option<Instant>,
}

impl Question {
    /// The answer before anything is known.
    pub fn unanswered(self, position: &str) -> Solution {
        Solution { grundy: self.grundy.then_some(None), ..Solution::unknown(position, self.nimber) }
    }

    pub(crate) fn clock(self, watcher: &dyn Watcher) -> Clock<'_> {
        Clock { watcher, began: self.began.unwrap_or_else(Instant::now), limit: self.time_limit }
    }
}
