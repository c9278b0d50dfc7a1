//! The top of the search, and the choice of a job in it.
//!
//! A job is the last *heavy* couple on the most promising path: one with a job's work under it already. So a job at
//! most doubles a couple's work, and is not wasted on a fresh guess that a lone search would soon have left.

use std::sync::atomic::Ordering::Relaxed;

use super::facts::Fact;

use crate::search::{Halt, Open, Searcher};
use crate::table::{Id, Table};

/// The couple of a job counts as this many visitors, and each on the way there as one.
const TAKEN: u32 = 8;

/// The visitors that were added to couples, to turn a search aside from where others are.
pub(super) struct Marks(Vec<(Id, u32)>);

fn find(table: &Table, fact: &Fact) -> Option<Id> {
    table.couple(table.find(&fact.key)?, fact.heap)
}

impl Marks {
    /// `passed` are on the way to other jobs, and `taken` are those jobs.
    pub(super) fn new<'a>(
        table: &Table,
        passed: impl IntoIterator<Item = &'a Fact>,
        taken: impl IntoIterator<Item = &'a Fact>,
    ) -> Self {
        let facts =
            passed.into_iter().map(|fact| (fact, 1)).chain(taken.into_iter().map(|fact| (fact, TAKEN)));
        let marks: Vec<_> = facts.filter_map(|(fact, count)| Some((find(table, fact)?, count))).collect();
        for &(couple, count) in &marks {
            table.visitors(couple).fetch_add(count, Relaxed);
        }
        Self(marks)
    }

    pub(super) fn clear(self, table: &Table) {
        for (couple, count) in self.0 {
            table.visitors(couple).fetch_sub(count, Relaxed);
        }
    }
}

/// The path from `root` to the next job, or nothing if the root turns out to be settled.
pub(super) fn choose(
    searcher: &mut Searcher,
    table: &Table,
    root: (Id, u32),
    taken: &[(Id, u32)],
    heavy: u32,
) -> Result<Vec<(Id, u32)>, Halt> {
    let is_heavy = |(land, heap)| table.couple(land, heap).is_some_and(|couple| table.has_had(couple, heavy));
    let mut path = vec![root];
    while let Some(&here) = path.last() {
        let is_taken = taken.contains(&here);
        if !is_taken && !is_heavy(here) && table.outcome(here.0, here.1).is_none() {
            break;
        }
        let mut children = searcher.review(here.0, here.1)?;
        children.sort_unstable_by(|a, b| a.rank.total_cmp(&b.rank));
        // Whoever has this couple is at its best child already.
        match children.get(usize::from(is_taken && children.len() > 1)).map(Open::couple) {
            None => _ = path.pop(),
            Some(next) if is_taken || is_heavy(next) || taken.contains(&next) => path.push(next),
            Some(_) => break,
        }
    }
    Ok(path)
}
