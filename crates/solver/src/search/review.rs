//! What a cluster needs of the search: a look at a couple that goes no deeper.

use std::sync::atomic::AtomicU64;

use super::{Halt, Open, Searcher, Shared};
use crate::effort::Stop;
use crate::table::{Allowance, Costs, Id};

impl Open {
    pub(crate) fn couple(&self) -> (Id, u32) {
        (self.land, self.heap)
    }
}

impl<'a> Shared<'a> {
    /// For one thread with no limit but `stop`.
    pub(crate) fn alone(expansions: &'a AtomicU64, max_children: usize, stop: &'a Stop<'a>) -> Self {
        Self {
            expansions,
            until: u64::MAX,
            until_work: u64::MAX,
            max_children,
            stop,
            halted: false.into(),
            is_crowd: false,
        }
    }
}

impl Searcher<'_> {
    /// For one that lasts only a few steps, and so should set no space aside.
    pub(crate) fn thrifty(self) -> Self {
        Self { allowance: Allowance::exact(), ..self }
    }

    /// Brings a couple up to date with its children. Returns those that are open, or none if it is settled.
    pub(crate) fn review(&mut self, land: Id, heap: u32) -> Result<Vec<Open>, Halt> {
        self.open.clear();
        if let Some(couple) = self.enter(land, heap)? {
            self.descend(land, heap, couple, Costs { win: 0.0, lose: 0.0 }, true)?;
        }
        Ok(if self.table.outcome(land, heap).is_some() { Vec::new() } else { std::mem::take(&mut self.open) })
    }
}
