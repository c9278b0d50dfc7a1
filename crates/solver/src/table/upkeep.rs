//! Growing the table within its bound, and thinning it there.

use super::*;

const FIRST_WORDS: usize = 1 << 16;

/// Words of arena for each slot of the index, as they fill in a search.
const WORDS_PER_SLOT: usize = 12;

/// The kind of a couple that is to survive, during a thinning.
const KEPT_COUPLE: u32 = 3;

/// Thinnings in a row with no new nimber, after which the table counts as too small.
const MAX_IDLE_THINNINGS: usize = 8;

/// Ids are 32 bits.
const MAX_WORDS: usize = u32::MAX as usize - 1;

/// What survives a thinning. Lists of children never do: they are made again when they are needed.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    /// Nimbers, wins, and the costs of searches under way.
    Searches,
    /// Wins go before costs. One expansion finds a win again from the nimbers, but without its costs a search
    /// retraces its steps, and can fill the table at the same place for ever.
    Costs,
    Nimbers,
}

impl Table {
    /// A table that never holds more than `max_bytes`.
    pub(crate) fn new(max_bytes: usize) -> Self {
        let mut table = Self {
            words: Vec::new(),
            used: 1.into(),
            index: Vec::new(),
            lands: 0.into(),
            solved: 0.into(),
            last_thinned: (0, 0),
            max_bytes,
        };
        // Setting the addresses aside now costs no memory, and spares a copy at each growth.
        while table.words.try_reserve_exact(table.max_words()).is_err() && table.max_words() > FIRST_WORDS {
            table.max_bytes /= 2;
        }
        table.resize(FIRST_WORDS);
        table
    }

    fn max_words(&self) -> usize {
        (self.max_bytes / (4 * WORDS_PER_SLOT + 8) * WORDS_PER_SLOT).clamp(FIRST_WORDS, MAX_WORDS)
    }

    pub(crate) fn bytes(&self) -> usize {
        4 * self.words.len() + 8 * self.index.len()
    }

    /// Makes space, by growing or else by forgetting. Forgetting changes every id.
    /// Fails when the nimbers alone nearly fill the bound, or the search gets nowhere within it.
    pub(crate) fn make_space(&mut self) -> Result<(), Full> {
        let is_crowded = |table: &Self, tenths: usize| {
            table.used.load(Relaxed) > table.words.len() / 10 * tenths
                || table.lands.load(Relaxed) > table.max_lands() / 10 * tenths
        };
        let is_index_full = self.lands.load(Relaxed) + SLOT_BATCH > self.max_lands();
        let max_slots = self.max_words() / WORDS_PER_SLOT;
        if is_index_full && self.index.len() < max_slots {
            self.rebuild_index((4 * self.index.len()).min(max_slots));
            return Ok(());
        }
        if !is_index_full && self.words.len() < self.max_words() {
            self.resize((self.words.len() / 4 * 5).min(self.max_words()));
            return Ok(());
        }
        // A table too small for one path down would be refilled and thinned for ever.
        let (solved, idle) = self.last_thinned;
        self.last_thinned = (self.solved(), if solved == self.solved() { idle + 1 } else { 0 });
        if idle >= MAX_IDLE_THINNINGS && solved == self.solved() {
            self.last_thinned.1 = 0;
            return Err(Full);
        }
        self.resize(self.max_words());
        for (keep, tenths) in [(Keep::Searches, 4), (Keep::Costs, 5), (Keep::Nimbers, 8)] {
            self.thin(keep, max_slots);
            if !is_crowded(self, tenths) {
                return Ok(());
            }
        }
        Err(Full)
    }

    /// Forgets all but the nimbers, and gives the memory back. This changes every id.
    pub(crate) fn shrink(&mut self) {
        self.thin(Keep::Nimbers, (2 * self.solved()).max(FIRST_WORDS / WORDS_PER_SLOT));
        self.words.truncate(self.used.load(Relaxed).max(FIRST_WORDS));
        self.words.shrink_to_fit();
        let _ = self.words.try_reserve_exact(self.max_words() - self.words.len());
    }

    fn resize(&mut self, words: usize) {
        self.words.resize_with(words, Default::default);
        if self.index.is_empty() {
            self.rebuild_index(words / WORDS_PER_SLOT);
        }
    }

    /// Every land, in the order that they were met.
    pub(crate) fn lands(&self) -> impl Iterator<Item = Id> + Clone {
        let next = |record: Id| self.next_land(record + self.length(record));
        std::iter::successors(self.next_land(1), move |&land| next(land))
    }

    /// The first land at or after `record`. Space that a thread took and did not use is zeros.
    fn next_land(&self, mut record: Id) -> Option<Id> {
        while (record as usize) < self.used.load(Relaxed) {
            if self.word(record, 0).load(Relaxed) % (1 << KIND_BITS) == LAND {
                return Some(record);
            }
            record += self.length(record).max(1);
        }
        None
    }

    fn rebuild_index(&mut self, slots: usize) {
        // The old index goes first, so that the two are never held at once.
        self.index = Vec::new();
        self.index.resize_with(slots, Default::default);
        let mut count = 0;
        for land in self.lands() {
            let hash = hash(self.key(land));
            let mut slot = self.first_slot(hash);
            while self.index[slot].load(Relaxed) != 0 {
                slot = (slot + 1) % slots;
            }
            self.index[slot].store(hash >> 32 << 32 | u64::from(land), Relaxed);
            count += 1;
        }
        self.lands = count.into();
    }

    /// Slides what is kept to the front of the arena, in place.
    fn thin(&mut self, keep: Keep, slots: usize) {
        let used = self.used.load(Relaxed) as Id;
        // A couple lies after its land. When the land slides, its couples are told where to, and each
        // links itself in again when its own turn comes.
        let is_kept = |table: &Self, land: Id| {
            let known = |field| table.word(land, field).load(Relaxed) != 0;
            known(NIMBER)
                || (keep == Keep::Searches && known(WINS))
                || (keep != Keep::Nimbers && known(COUPLES))
        };

        for land in self.lands().filter(|&land| keep != Keep::Nimbers && self.nimber(land).is_none()) {
            let mut couple = self.word(land, COUPLES).load(Relaxed);
            while couple != 0 {
                let is_open = self.outcome(land, self.heap(couple)).is_none();
                self.word(couple, 0).fetch_or(if is_open { KEPT_COUPLE } else { 0 }, Relaxed);

                couple = self.word(couple, NEXT).load(Relaxed);
            }
        }

        let (mut from, mut to) = (1, 1);
        while from < used {
            let (length, kind) =
                (self.length(from).max(1), self.word(from, 0).load(Relaxed) % (1 << KIND_BITS));
            if kind == LAND && is_kept(self, from) {
                let mut couple = self.word(from, COUPLES).load(Relaxed);
                while couple != 0 {
                    couple = self.word(couple, NEXT).swap(to, Relaxed);
                }
                [COUPLES, CHILDREN].into_iter().for_each(|field| self.word(from, field).store(0, Relaxed));
            } else if kind != KEPT_COUPLE {
                from += length;
                continue;
            }
            (0..length)
                .for_each(|field| self.word(to, field).store(self.word(from, field).load(Relaxed), Relaxed));
            if kind == KEPT_COUPLE {
                let land = self.word(to, NEXT).load(Relaxed);
                self.word(to, NEXT).store(self.word(land, COUPLES).swap(to, Relaxed), Relaxed);
                self.word(to, 0).store(COUPLE_LENGTH << KIND_BITS | OTHER, Relaxed);
            }
            (from, to) = (from + length, to + length);
        }
        self.words[to as usize..used as usize].iter_mut().for_each(|word| *word.get_mut() = 0);
        self.used = (to as usize).into();
        self.rebuild_index(slots);
    }
}
