//! Growing the table within its bound, and thinning it there.
//!
//! In a large table either takes seconds, so it goes in steps, between which it can be stopped. Until it has been
//! [resumed](Table::resume) to its end, the table's lands can be listed but not looked up.

use super::stage::{FILLINGS, Slide, Stage};
use super::*;
use crate::Unsolved;
use crate::effort::{Stop, Stopped};

const FIRST_WORDS: usize = 1 << 16;

/// Words of arena for each slot of the index, as they fill in a search.
const WORDS_PER_SLOT: usize = 12;

/// Words that the arena gains at most at a time.
const MAX_GROWTH: usize = 1 << 24;

/// A search with space enough finds a nimber for every hundred or two lands that it meets. One that has found fewer than
/// one in this many, over the latest fillings of the table, is only retracing its steps.
const IDLE_LANDS: usize = 3_000;

/// Ids are 32 bits.
const MAX_WORDS: usize = u32::MAX as usize - 1;

impl Table {
    /// A table that never holds more than `max_bytes`.
    pub(crate) fn new(max_bytes: usize) -> Self {
        let mut table = Self { used: 1.into(), max_bytes, ..Self::default() };
        // Setting the addresses aside now costs no memory, and spares a copy at each growth.
        while table.words.try_reserve_exact(table.max_words()).is_err() && table.max_words() > FIRST_WORDS {
            table.max_bytes /= 2;
        }
        table.words.resize_with(FIRST_WORDS, Default::default);
        table.index.resize_with(FIRST_WORDS / WORDS_PER_SLOT, Default::default);
        table
    }

    pub(super) fn max_words(&self) -> usize {
        (self.max_bytes / (4 * WORDS_PER_SLOT + 8) * WORDS_PER_SLOT).clamp(FIRST_WORDS, MAX_WORDS)
    }

    pub(super) fn max_slots(&self) -> usize {
        self.max_words() / WORDS_PER_SLOT
    }

    pub(crate) fn bytes(&self) -> usize {
        4 * self.words.len() + 8 * self.index.len()
    }

    /// How often it has been full, and has had to forget.
    pub(crate) fn thinnings(&self) -> usize {
        self.upkeep.thinnings
    }

    /// Whether its nimbers take this many tenths of all the lands that it could hold.
    pub(crate) fn has_nimbers_in(&self, tenths: usize) -> bool {
        self.solved() > lands_for(self.max_slots()) / 10 * tenths
    }

    /// Makes space, by growing or else by forgetting. Forgetting changes every id.
    /// Fails when the nimbers alone nearly fill the bound, or the search gets nowhere within it.
    pub(crate) fn make_space(&mut self, stop: &Stop) -> Result<(), Unsolved> {
        let is_index_full = self.lands.load(Relaxed) + SLOT_BATCH > lands_for(self.index.len());
        if is_index_full && self.index.len() < self.max_slots() {
            self.upkeep.stage = Some(self.drop_index((4 * self.index.len()).min(self.max_slots())));
            return Ok(self.resume(stop)?);
        }
        if !is_index_full && self.words.len() < self.max_words() {
            let words = self.words.len() + (self.words.len() / 4).min(MAX_GROWTH);
            self.words.resize_with(words.min(self.max_words()), Default::default);
            return Ok(());
        }
        if self.is_idle() {
            return Err(Unsolved::OutOfMemory);
        }
        self.upkeep.stage = Some(Stage::Counting(Box::default()));
        self.resume(stop)?;
        let is_full = self.used.load(Relaxed) > self.max_words() / 10 * 9 || self.has_nimbers_in(9);
        if is_full { Err(Unsolved::OutOfMemory) } else { Ok(()) }
    }

    /// Takes note of a filling.
    fn is_idle(&mut self) -> bool {
        let (nimbers, lands, upkeep) = (self.solved(), self.lands.load(Relaxed), &mut self.upkeep);
        let gain = (nimbers - upkeep.left.0, lands.saturating_sub(upkeep.left.1));
        upkeep.fillings[upkeep.thinnings % FILLINGS] = gain;
        upkeep.thinnings += 1;
        let (nimbers, lands) =
            upkeep.fillings.iter().fold((0, 0), |sum, gain| (sum.0 + gain.0, sum.1 + gain.1));
        let is_idle = upkeep.fillings.iter().all(|gain| gain.1 > 0) && nimbers < lands.div_ceil(IDLE_LANDS);
        // The next question starts with a clean slate.
        upkeep.fillings = if is_idle { Default::default() } else { upkeep.fillings };
        is_idle
    }

    /// Forgets all but the nimbers, and gives the memory back. This changes every id.
    pub(crate) fn shrink(&mut self, stop: &Stop) -> Result<(), Stopped> {
        let slots = (2 * self.solved()).clamp(FIRST_WORDS / WORDS_PER_SLOT, self.max_slots());
        self.upkeep.stage = Some(Stage::Sliding(Slide::of_nimbers(), slots));
        self.resume(stop)?;
        self.words.truncate(self.used.load(Relaxed).max(FIRST_WORDS));
        self.words.shrink_to_fit();
        let _ = self.words.try_reserve_exact(self.max_words() - self.words.len());
        Ok(())
    }

    /// Finishes an upkeep that was stopped.
    pub(crate) fn resume(&mut self, stop: &Stop) -> Result<(), Stopped> {
        while let Some(stage) = self.upkeep.stage.take() {
            self.upkeep.stage = self.step(stage);
            if self.upkeep.stage.is_some() && self.words.len() > STEP && stop() {
                return Err(Stopped);
            }
        }
        Ok(())
    }

    fn step(&mut self, stage: Stage) -> Option<Stage> {
        Some(match stage {
            Stage::Counting(mut census) => match census.step(self) {
                Some(slide) => Stage::Sliding(slide, self.max_slots()),
                None => Stage::Counting(census),
            },
            Stage::Sliding(mut slide, slots) => match slide.step(self) {
                Some(lands) => {
                    self.upkeep.left = (self.solved(), lands);
                    self.drop_index(slots)
                }
                None => Stage::Sliding(slide, slots),
            },
            Stage::Clearing(slots) => {
                self.index.resize_with(slots.min(self.index.len() + STEP), Default::default);
                if self.index.len() < slots { Stage::Clearing(slots) } else { Stage::Indexing(1) }
            }
            Stage::Indexing(first) => {
                let mut lands = self.lands_from(first);
                lands.by_ref().take(STEP / WORDS_PER_SLOT).for_each(|land| self.index_land(land));
                Stage::Indexing(lands.next()?)
            }
        })
    }

    /// The old index goes first, so that two are never held at once.
    fn drop_index(&mut self, slots: usize) -> Stage {
        if self.index.len() != slots {
            self.index = Vec::new();
        }
        self.index.clear();
        self.index.reserve_exact(slots);
        self.lands = 0.into();
        Stage::Clearing(slots)
    }

    fn index_land(&self, land: Id) {
        let hash = hash(self.key(land));
        let mut slot = self.first_slot(hash);
        while self.index[slot].load(Relaxed) != 0 {
            slot = self.next_slot(slot);
        }
        self.index[slot].store(hash >> 32 << 32 | u64::from(land), Relaxed);
        self.lands.store(self.lands.load(Relaxed) + 1, Relaxed);
    }

    /// Every land, in the order that they were met.
    pub(crate) fn lands(&self) -> impl Iterator<Item = Id> {
        self.lands_from(1)
    }

    /// Space that holds no record is zeros.
    pub(super) fn lands_from(&self, mut next: Id) -> impl Iterator<Item = Id> {
        let used = self.used.load(Relaxed);
        let records = std::iter::from_fn(move || {
            let record = Some(next).filter(|&record| (record as usize) < used)?;
            next += self.length(record).max(1);
            Some(record)
        });
        records.filter(|&record| self.kind(record) == LAND)
    }
}
