//! The records of couples whose search has begun. Those of one land form a list.

use super::*;

impl Table {
    pub(super) fn heap(&self, couple: Id) -> u32 {
        self.word(couple, HEAP).load(Relaxed) & HEAP_MASK
    }

    /// The record of a couple whose search has begun.
    pub(crate) fn couple(&self, land: Id, heap: u32) -> Option<Id> {
        self.couples(land).find(|&couple| self.heap(couple) == heap)
    }

    pub(super) fn couples(&self, land: Id) -> impl Iterator<Item = Id> {
        let link = |record: Id, field| Some(self.word(record, field).load(Acquire)).filter(|&next| next != 0);
        std::iter::successors(link(land, COUPLES), move |&couple| link(couple, NEXT))
    }

    pub(crate) fn add_couple(
        &self,
        allowance: &mut Allowance,
        land: Id,
        heap: u32,
        costs: Costs,
    ) -> Result<Id, Full> {
        loop {
            let first = self.word(land, COUPLES).load(Acquire);
            if let Some(couple) = self.couple(land, heap) {
                return Ok(couple);
            }
            // Thinning counts on a couple lying after its land. Giving up the batch instead would waste it, and
            // threads that work on each other's lands would do so in turn.
            let is_behind = !allowance.words.is_empty() && allowance.words.start < land as usize;
            let mut exact = Allowance::exact();
            let couple = self.add(
                if is_behind { &mut exact } else { allowance },
                OTHER,
                &[heap, first, costs.win.to_bits(), costs.lose.to_bits(), 0],
                &[],
            )?;
            if self.word(land, COUPLES).compare_exchange(first, couple, AcqRel, Acquire).is_ok() {
                return Ok(couple);
            }
        }
    }

    /// Only ever an estimate: threads may mix their halves of it, and nothing is proved by it.
    pub(crate) fn costs(&self, couple: Id) -> Costs {
        self.read_costs(couple, COSTS)
    }

    pub(crate) fn set_costs(&self, couple: Id, costs: Costs) {
        self.word(couple, COSTS).store(costs.win.to_bits(), Relaxed);
        self.word(couple, COSTS + 1).store(costs.lose.to_bits(), Relaxed);
    }

    /// How many threads are searching under a couple.
    pub(crate) fn visitors(&self, couple: Id) -> &AtomicU32 {
        self.word(couple, VISITORS)
    }
}

#[test]
fn threads_that_search_each_others_lands_waste_no_batches() {
    let (table, costs) = (Table::new(0), Costs { win: 1.0, lose: 1.0 });
    let mut threads = [Allowance::default(), Allowance::default()];
    for turn in 0..200 {
        let land = table.intern(&mut threads[turn % 2], &[turn as u32], 2, || costs).unwrap();
        assert!(table.add_couple(&mut threads[1 - turn % 2], land, 0, costs).unwrap() > land);
    }
    assert!(table.used.load(Relaxed) < 3 * WORD_BATCH);
}
