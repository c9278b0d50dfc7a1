//! What is left of a call's effort.

use std::sync::atomic::Ordering::Relaxed;

use crate::{Effort, Progress, Solver, Unsolved};

impl Solver {
    /// Sets the limit for a call, and makes the table ready for it.
    pub(crate) fn allow(&mut self, effort: Effort) -> Result<(), Unsolved> {
        let Progress { expansions, work, .. } = self.progress();
        self.until = expansions.saturating_add(effort.expansions);
        self.until_work = work.saturating_add(effort.work);
        Ok(self.table.resume(effort.stop)?)
    }

    /// Raises the limit. Returns what was left of it, for [`restore`](Self::restore).
    pub(crate) fn allow_also(&mut self, expansions: u64, work: u64) -> [u64; 2] {
        let done = self.progress();
        let left = [self.until.saturating_sub(done.expansions), self.until_work.saturating_sub(done.work)];
        self.until = done.expansions.saturating_add(left[0]).saturating_add(expansions);
        self.until_work = done.work.saturating_add(left[1]).saturating_add(work);
        left
    }

    /// Takes back what is unspent of a raise.
    pub(crate) fn restore(&mut self, [expansions, work]: [u64; 2]) {
        let done = self.progress();
        self.until = self.until.min(done.expansions.saturating_add(expansions));
        self.until_work = self.until_work.min(done.work.saturating_add(work));
    }

    /// Does a part of a call, unless that takes more than this many expansions.
    pub(crate) fn within<T>(
        &mut self,
        expansions: u64,
        effort: Effort,
        part: impl FnOnce(&mut Self) -> Result<T, Unsolved>,
    ) -> Result<Option<T>, Unsolved> {
        let until = self.until;
        self.until = until.min(self.expansions.load(Relaxed).saturating_add(expansions));
        let result = part(self);
        self.until = until;
        match result {
            Err(Unsolved::Paused) if !self.is_spent() && !(effort.stop)() => Ok(None),
            result => result.map(Some),
        }
    }

    pub(crate) fn is_spent(&self) -> bool {
        let Progress { expansions, work, .. } = self.progress();
        expansions >= self.until || work >= self.until_work
    }
}
