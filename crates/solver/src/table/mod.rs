//! All that is known of every land met, shared between threads without locks.
//!
//! Records lie one after another in an arena of atomic words, and are named by their offsets. Each begins
//! with its length and kind. An index finds a land by its key, and compares the whole key. Records are only
//! added while a search runs; `upkeep` grows or thins the table between searches.

#[cfg(feature = "cluster")]
mod sharing;
mod upkeep;

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

/// The offset of a record. No record is at 0.
pub(crate) type Id = u32;

const LAND: u32 = 1;
const OTHER: u32 = 2;
const KIND_BITS: u32 = 2;

// The words of a land, in the order that the search reads them.
const NIMBER: u32 = 1;
/// A bit for each heap under 32 with which the land is known to be a win.
const WINS: u32 = 2;
const COUPLES: u32 = 3;
const GUESS: u32 = 4;
const CHILDREN: u32 = 6;
const LIVES: u32 = 7;
const KEY: u32 = 8;

// The words of a couple.
const HEAP: u32 = 1;
const NEXT: u32 = 2;
const COSTS: u32 = 3;
const VISITORS: u32 = 5;
const COUPLE_LENGTH: u32 = 6;

/// The bits of `HEAP` that hold the heap, which is under the lives of any land. The top bit says that the couple is won,
/// and those between count the expansions that a cluster has reported under it.
const HEAP_MASK: u32 = 0x7ff;

/// Words and index slots that a thread takes for itself at a time.
const WORD_BATCH: usize = 4096;
const SLOT_BATCH: usize = 256;

/// The table has no space left until its next upkeep.
#[derive(Debug)]
pub(crate) struct Full;

/// The estimated work to prove a couple a win, and a loss, for the player to move. 0 means proved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "cluster", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Costs {
    pub(crate) win: f32,
    pub(crate) lose: f32,
}

pub(crate) struct Table {
    words: Vec<AtomicU32>,
    used: AtomicUsize,
    /// The top half of a land's hash, and its id.
    index: Vec<AtomicU64>,
    /// Slots taken or set aside.
    lands: AtomicUsize,
    solved: AtomicUsize,
    /// `solved` at the last thinning, and for how many thinnings it has stood still.
    last_thinned: (usize, usize),
    max_bytes: usize,
}

/// One thread's share of the table's free space.
#[derive(Default)]
pub(crate) struct Allowance {
    words: std::ops::Range<usize>,
    slots: usize,
    /// It is used once, and takes no more than it needs.
    is_exact: bool,
}

impl Allowance {
    pub(crate) fn exact() -> Self {
        Self { is_exact: true, ..Self::default() }
    }
}

fn hash(key: impl Iterator<Item = u32>) -> u64 {
    let hash = key.fold(0, |hash: u64, word| {
        (hash.rotate_left(26) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    });
    (hash ^ hash >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

impl Table {
    fn word(&self, record: Id, field: u32) -> &AtomicU32 {
        &self.words[record as usize + field as usize]
    }

    fn length(&self, record: Id) -> u32 {
        self.word(record, 0).load(Relaxed) >> KIND_BITS
    }

    fn tail(&self, record: Id, from: u32) -> impl ExactSizeIterator<Item = u32> + Clone {
        let words = &self.words[(record + from) as usize..(record + self.length(record)) as usize];
        words.iter().map(|word| word.load(Relaxed))
    }

    fn add(&self, allowance: &mut Allowance, kind: u32, head: &[u32], tail: &[u32]) -> Result<Id, Full> {
        let length = 1 + head.len() + tail.len();
        if allowance.words.len() < length {
            let batch = if allowance.is_exact { length } else { length.max(WORD_BATCH) };
            let take =
                |used: usize| Some(used + batch).filter(|&end| end <= self.words.len() && length < 1 << 30);
            let start = self.used.fetch_update(Relaxed, Relaxed, take).map_err(|_| Full)?;
            allowance.words = start..start + batch;
        }
        let record = allowance.words.start;
        allowance.words.start += length;
        let values =
            [(length as u32) << KIND_BITS | kind].into_iter().chain(head.iter().chain(tail).copied());
        self.words[record..record + length]
            .iter()
            .zip(values)
            .for_each(|(word, value)| word.store(value, Relaxed));
        Ok(record as Id)
    }

    fn first_slot(&self, hash: u64) -> usize {
        (((hash >> 32) * self.index.len() as u64) >> 32) as usize
    }

    /// The land with this key, or else the free slot where it would go.
    fn probe(&self, key: &[u32], hash: u64, mut slot: usize) -> Result<Id, usize> {
        loop {
            let entry = self.index[slot].load(Acquire);
            if entry == 0 {
                return Err(slot);
            }
            if entry >> 32 == hash >> 32 && self.key(entry as Id).eq(key.iter().copied()) {
                return Ok(entry as Id);
            }
            slot = if slot + 1 == self.index.len() { 0 } else { slot + 1 };
        }
    }

    pub(crate) fn find(&self, key: &[u32]) -> Option<Id> {
        let hash = hash(key.iter().copied());
        self.probe(key, hash, self.first_slot(hash)).ok()
    }

    /// The land with this key, which is added if it is new.
    pub(crate) fn intern(
        &self,
        allowance: &mut Allowance,
        key: &[u32],
        lives: u16,
        guess: impl FnOnce() -> Costs,
    ) -> Result<Id, Full> {
        let hash = hash(key.iter().copied());
        let mut slot = match self.probe(key, hash, self.first_slot(hash)) {
            Ok(land) => return Ok(land),
            Err(slot) => slot,
        };
        if allowance.slots == 0 {
            let batch = if allowance.is_exact { 1 } else { SLOT_BATCH };
            let take = |lands: usize| Some(lands + batch).filter(|&lands| lands <= self.max_lands());
            self.lands.fetch_update(Relaxed, Relaxed, take).map_err(|_| Full)?;
            allowance.slots = batch;
        }
        allowance.slots -= 1;
        let Costs { win, lose } = guess();
        let land =
            self.add(allowance, LAND, &[0, 0, 0, win.to_bits(), lose.to_bits(), 0, lives.into()], key)?;
        while self.index[slot]
            .compare_exchange(0, hash >> 32 << 32 | u64::from(land), AcqRel, Acquire)
            .is_err()
        {
            match self.probe(key, hash, slot) {
                // Another thread was first. Our record stays unknown and unsolved, until upkeep drops it.
                Ok(theirs) => {
                    self.word(land, 0).fetch_xor(LAND ^ OTHER, Relaxed);
                    return Ok(theirs);
                }
                Err(free) => slot = free,
            }
        }
        Ok(land)
    }

    fn max_lands(&self) -> usize {
        self.index.len() / 10 * 7
    }

    pub(crate) fn key(&self, land: Id) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.tail(land, KEY)
    }

    pub(crate) fn lives(&self, land: Id) -> u32 {
        self.word(land, LIVES).load(Relaxed)
    }

    /// The first estimate for the land with no heap.
    pub(crate) fn guess(&self, land: Id) -> Costs {
        self.read_costs(land, GUESS)
    }

    fn read_costs(&self, record: Id, field: u32) -> Costs {
        let [win, lose] =
            [0, 1].map(|offset| f32::from_bits(self.word(record, field + offset).load(Relaxed)));
        Costs { win, lose }
    }

    pub(crate) fn nimber(&self, land: Id) -> Option<u32> {
        self.word(land, NIMBER).load(Acquire).checked_sub(1)
    }

    pub(crate) fn set_nimber(&self, land: Id, nimber: u32) {
        if self.word(land, NIMBER).compare_exchange(0, nimber + 1, AcqRel, Acquire).is_ok() {
            self.solved.fetch_add(1, Relaxed);
        }
    }

    /// How many lands have a nimber.
    pub(crate) fn solved(&self) -> usize {
        self.solved.load(Relaxed)
    }

    /// Whether the player to move wins the land with a heap beside it, if that is known.
    pub(crate) fn outcome(&self, land: Id, heap: u32) -> Option<bool> {
        match (self.nimber(land), 1u32.checked_shl(heap)) {
            (Some(nimber), _) => Some(nimber != heap),
            (None, Some(bit)) => (self.word(land, WINS).load(Acquire) & bit != 0).then_some(true),
            // A nimber is less than the length of the longest game, and so less than the lives.
            (None, None) if heap >= self.lives(land) => Some(true),
            (None, None) => self
                .couple(land, heap)
                .and_then(|couple| (self.word(couple, HEAP).load(Acquire) >> 31 == 1).then_some(true)),
        }
    }

    pub(crate) fn set_win(&self, allowance: &mut Allowance, land: Id, heap: u32) -> Result<(), Full> {
        match 1u32.checked_shl(heap) {
            Some(bit) => self.word(land, WINS).fetch_or(bit, AcqRel),
            None => self
                .word(self.add_couple(allowance, land, heap, self.guess(land))?, HEAP)
                .fetch_or(1 << 31, AcqRel),
        };
        Ok(())
    }

    /// For each child: how many lands it has, then those lands, smallest first.
    pub(crate) fn children(&self, land: Id) -> Option<impl ExactSizeIterator<Item = u32> + Clone> {
        Some(self.word(land, CHILDREN).load(Acquire)).filter(|&list| list != 0).map(|list| self.tail(list, 1))
    }

    pub(crate) fn set_children(&self, allowance: &mut Allowance, land: Id, list: &[u32]) -> Result<(), Full> {
        self.word(land, CHILDREN).store(self.add(allowance, OTHER, &[], list)?, Release);
        Ok(())
    }

    fn heap(&self, couple: Id) -> u32 {
        self.word(couple, HEAP).load(Relaxed) & HEAP_MASK
    }

    /// The record of a couple whose search has begun.
    pub(crate) fn couple(&self, land: Id, heap: u32) -> Option<Id> {
        let mut couple = self.word(land, COUPLES).load(Acquire);
        while couple != 0 && self.heap(couple) != heap {
            couple = self.word(couple, NEXT).load(Relaxed);
        }
        (couple != 0).then_some(couple)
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
