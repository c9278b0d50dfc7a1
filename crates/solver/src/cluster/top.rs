//! The top of the search, and the choice of a job in it.
//!
//! A job is the last *heavy* couple on the most promising path: one with a few jobs' work under it already. So a job adds
//! only a part to a couple's work, and is not wasted on a fresh guess that a lone search would soon have left.
//!
//! Every child of a lost couple is needed, and only one child of a won couple. So workers part where a couple looks lost,
//! and stay together elsewhere.

use std::sync::atomic::Ordering::Relaxed;

use super::facts::Fact;
use crate::search::{Halt, Open, Searcher, estimate};
use crate::table::{Id, Table};

/// A couple looks lost if losing it costs under this many times what winning it does.
const LOST_ODDS: f32 = 10.0;

/// How much dearer a child of another couple looks for each worker that is under it.
const CROWDING: f32 = 0.2;

/// How much cheaper the path of a worker's last job looks to it, as it has the children there already.
const HABIT: f32 = 2.5;

type Couple = (Id, u32);

/// The visitors that were added to couples, to turn a search aside from where others are.
pub(super) struct Marks(Vec<Id>);

/// Those of the couples that the table has.
pub(super) fn couples<'a>(table: &Table, facts: impl IntoIterator<Item = &'a Fact>) -> Vec<Couple> {
    facts.into_iter().filter_map(|fact| Some((table.find(&fact.key)?, fact.heap))).collect()
}

impl Marks {
    pub(super) fn new<'a>(table: &Table, facts: impl IntoIterator<Item = &'a Fact>) -> Self {
        let marks = Vec::from_iter(
            couples(table, facts).into_iter().filter_map(|(land, heap)| table.couple(land, heap)),
        );
        marks.iter().for_each(|&couple| _ = table.visitors(couple).fetch_add(1, Relaxed));
        Self(marks)
    }

    pub(super) fn clear(self, table: &Table) {
        self.0.into_iter().for_each(|couple| _ = table.visitors(couple).fetch_sub(1, Relaxed));
    }
}

/// What the choice of a job goes by. The paths to the other jobs are [marked](Marks).
pub(super) struct Choice {
    /// The couples of the other jobs.
    pub(super) taken: Vec<Couple>,
    /// The path to this worker's last job.
    pub(super) last: Vec<Couple>,
    /// The expansions that make a couple heavy.
    pub(super) heavy: u32,
}

impl Choice {
    /// The path from `root` to the next job, or nothing if the root turns out to be settled.
    pub(super) fn path(
        &self,
        searcher: &mut Searcher,
        table: &Table,
        root: Couple,
    ) -> Result<Vec<Couple>, Halt> {
        let workers = |(land, heap)| estimate::costs(table, land, heap).1;
        let is_heavy =
            |(land, heap)| table.couple(land, heap).is_some_and(|couple| table.has_had(couple, self.heavy));
        let is_on_top = |couple| workers(couple) > 0 || is_heavy(couple);
        let mut path = vec![root];
        while let Some(&here) =
            path.last().filter(|&&here| is_on_top(here) || table.outcome(here.0, here.1).is_some())
        {
            let mut children = searcher.review(here.0, here.1)?;
            children.sort_unstable_by(|a, b| a.costs.lose.total_cmp(&b.costs.lose));
            let (own, _) = estimate::costs(table, here.0, here.1);
            let rank = |(place, child): (usize, &Open)| {
                // Whoever has this couple is at its best child already.
                let crowd =
                    (workers(child.couple()) + u32::from(place == 0 && self.taken.contains(&here))) as f32;
                let crowding = if own.lose < LOST_ODDS * own.win {
                    (1.0 + crowd) * (1.0 + crowd) * (1.0 + crowd)
                } else {
                    1.0 + CROWDING * crowd
                };
                (
                    child.costs.lose * crowding
                        / if self.last.contains(&child.couple()) { HABIT } else { 1.0 },
                    child.couple(),
                )
            };
            match children.iter().enumerate().map(rank).min_by(|a, b| a.0.total_cmp(&b.0)) {
                None => _ = path.pop(),
                Some((_, next)) if workers(here) > 0 || is_on_top(next) => path.push(next),
                Some(_) => break,
            }
        }
        Ok(path)
    }
}
