//! All that is known of every land met, shared between threads without locks.
//!
//! Records lie one after another in an arena of atomic words, and are named by their offsets. Each begins
//! with its length and kind. An index finds a land by its key, and compares the whole key. Records are only
//! added while a search runs; `upkeep` grows or thins the table between searches.

mod couples;
#[cfg(feature = "cluster")]
mod sharing;
mod stage;
mod thinning;
mod upkeep;

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use stage::{TOIL_BITS, Upkeep};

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
/// Its lives, and above them its *toil*: the expansions that were made under it, as far as they can be counted.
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

/// Words that one step of the upkeep goes through.
const STEP: usize = 1 << 21;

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

impl Costs {
    /// The first guess for a land whose nimber is known.
    pub(crate) const UNUSED: Self = Self { win: 1.0, lose: 1.0 };
}

/// The key of a land, and its nimber.
pub(crate) type Finding = (Box<[u32]>, u32);

#[derive(Default)]
pub(crate) struct Table {
    words: Vec<AtomicU32>,
    used: AtomicUsize,
    /// The top half of a land's hash, and its id.
    index: Vec<AtomicU64>,
    /// Slots taken or set aside.
    lands: AtomicUsize,
    solved: AtomicUsize,
    /// What has been found lately. It is kept only for a database.
    news: Option<Mutex<Vec<Finding>>>,
    upkeep: Upkeep,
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

/// The most lands that an index of this size takes.
fn lands_for(slots: usize) -> usize {
    slots / 10 * 7
}

/// The word before a child's lands in a list of children.
pub(crate) fn child_head(lands: usize, heap: u32) -> u32 {
    lands as u32 | heap << 16
}

/// How many lands a child has, and the heap beside them.
pub(crate) fn read_child_head(head: u32) -> (usize, u32) {
    (head as usize & 0xffff, head >> 16)
}

impl Table {
    fn word(&self, record: Id, field: u32) -> &AtomicU32 {
        &self.words[record as usize + field as usize]
    }

    fn length(&self, record: Id) -> u32 {
        self.word(record, 0).load(Relaxed) >> KIND_BITS
    }

    fn kind(&self, record: Id) -> u32 {
        self.word(record, 0).load(Relaxed) % (1 << KIND_BITS)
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

    fn next_slot(&self, slot: usize) -> usize {
        if slot + 1 == self.index.len() { 0 } else { slot + 1 }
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
            slot = self.next_slot(slot);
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
            let take =
                |lands: usize| Some(lands + batch).filter(|&lands| lands <= lands_for(self.index.len()));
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

    pub(crate) fn key(&self, land: Id) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.tail(land, KEY)
    }

    pub(crate) fn lives(&self, land: Id) -> u32 {
        self.word(land, LIVES).load(Relaxed) & u32::MAX >> TOIL_BITS
    }

    pub(crate) fn toil(&self, land: Id) -> u32 {
        self.word(land, LIVES).load(Relaxed) >> (u32::BITS - TOIL_BITS)
    }

    fn set_toil(&self, land: Id, toil: u32) {
        let toil = toil.min((1 << TOIL_BITS) - 1) << (u32::BITS - TOIL_BITS);
        self.word(land, LIVES).store(self.lives(land) | toil, Relaxed);
    }

    /// Threads may lose each other's counts, which only steer the thinning.
    pub(crate) fn add_toil(&self, land: Id, expansions: u32) {
        self.set_toil(land, self.toil(land).saturating_add(expansions));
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

    /// Notes a nimber that a search has found.
    pub(crate) fn set_nimber(&self, land: Id, nimber: u32) {
        if let (true, Some(news)) = (self.tell_nimber(land, nimber), &self.news) {
            news.lock().unwrap_or_else(PoisonError::into_inner).push((self.key(land).collect(), nimber));
        }
    }

    /// Notes one that is stored elsewhere already. Says whether the land had none.
    pub(crate) fn tell_nimber(&self, land: Id, nimber: u32) -> bool {
        let is_new = self.word(land, NIMBER).compare_exchange(0, nimber + 1, AcqRel, Acquire).is_ok();
        self.solved.fetch_add(is_new.into(), Relaxed);
        is_new
    }

    /// What searches have found since the last call. Before the first, that is not kept.
    pub(crate) fn take_news(&mut self) -> Vec<Finding> {
        let news = self.news.replace(Mutex::default()).unwrap_or_default();
        news.into_inner().unwrap_or_else(PoisonError::into_inner)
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

    /// Whether the land is known to be won with some heap under 32.
    pub(crate) fn has_wins(&self, land: Id) -> bool {
        self.word(land, WINS).load(Relaxed) != 0
    }

    /// Notes wins with the heaps under 32 whose bits are set.
    pub(crate) fn set_wins(&self, land: Id, heaps: u32) {
        if self.word(land, WINS).load(Relaxed) & heaps != heaps {
            self.word(land, WINS).fetch_or(heaps, AcqRel);
        }
    }

    /// For each child: its [head](child_head), then its unsolved lands, smallest first. A child whose nimber is among the
    /// land's wins may be left out.
    pub(crate) fn children(&self, land: Id) -> Option<impl ExactSizeIterator<Item = u32> + Clone> {
        Some(self.word(land, CHILDREN).load(Acquire)).filter(|&list| list != 0).map(|list| self.tail(list, 1))
    }

    pub(crate) fn set_children(&self, allowance: &mut Allowance, land: Id, list: &[u32]) -> Result<(), Full> {
        self.word(land, CHILDREN).store(self.add(allowance, OTHER, &[], list)?, Release);
        Ok(())
    }
}
