//! What a cluster needs of the table.

use super::*;

const WORK_SHIFT: u32 = HEAP_MASK.count_ones();
const MAX_WORK: u32 = u32::MAX >> 1 >> WORK_SHIFT;

impl Table {
    fn work(&self, couple: Id) -> u32 {
        self.word(couple, HEAP).load(Relaxed) >> WORK_SHIFT & MAX_WORK
    }

    /// Whether this many expansions have been reported under a couple, or more than can be counted.
    pub(crate) fn has_had(&self, couple: Id, work: u32) -> bool {
        self.work(couple) >= work.min(MAX_WORK)
    }

    pub(crate) fn add_work(&self, couple: Id, work: u32) {
        self.word(couple, HEAP).fetch_add(work.min(MAX_WORK - self.work(couple)) << WORK_SHIFT, Relaxed);
    }

    /// The land's nimber, or else the heaps with which it is won or has been searched.
    pub(crate) fn known_heaps(&self, land: Id) -> impl Iterator<Item = u32> {
        let nimber = self.nimber(land);
        let is_searched = self.has_wins(land) || self.word(land, COUPLES).load(Relaxed) != 0;
        let heaps = 0..if nimber.is_none() && is_searched { self.lives(land) } else { 0 };
        let is_known =
            move |&heap: &u32| self.outcome(land, heap).is_some() || self.couple(land, heap).is_some();
        nimber.into_iter().chain(heaps.filter(is_known))
    }
}
