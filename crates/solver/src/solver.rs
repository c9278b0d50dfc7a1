//! Questions about whole positions, put to the search a couple at a time.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use sprouts_rules::{Claim, Lands, MisereLine};

use crate::bookmark::Bookmark;
use crate::misere::Misere;
use crate::mover::Mover;
use crate::packed::{self, Keys, Traits};
use crate::search::estimate::guess;
use crate::search::{Halt, Scratch, Searcher, Shared};
use crate::table::{Allowance, Full, Id, Table};
use crate::{Effort, Progress, Unsolved};

/// The share of the memory that is kept for the children of the lands being expanded.
const SCRATCH_SHARE: usize = 16;

/// The share of the memory that is kept for trees in misère play.
const TREE_SHARE: usize = 4;

/// About the bytes that one child takes there.
const BYTES_PER_CHILD: usize = 96;

/// Other threads join in only once a couple has taken this many expansions.
const WORK_ALONE: u64 = 200;

/// A land outside the table, whose ids do not outlast a search.
#[derive(Clone)]
pub(crate) struct Packed {
    pub(crate) key: Box<[u32]>,
    pub(crate) traits: Traits,
}

pub(crate) fn unload(keys: &Keys) -> Vec<Packed> {
    keys.iter().map(|(key, &traits)| Packed { key: key.into(), traits }).collect()
}

pub(crate) fn unpack<'a>(lands: impl Iterator<Item = &'a [u32]>) -> Lands {
    let texts: Vec<String> = lands.map(packed::text).collect();
    format!("{}!", texts.join("+")).parse().expect("keys are lands that can be drawn")
}

/// A table of all that has been found, and the threads that add to it.
pub struct Solver {
    pub(crate) table: Table,
    pub(crate) scratches: Vec<Scratch>,
    /// Claims about sums of lands. They are of no use to the search, but must not be lost.
    pub(crate) sums: Vec<Claim>,
    pub(crate) bookmark: Bookmark,
    pub(crate) memory: usize,
    pub(crate) expansions: AtomicU64,
    /// The counts of expansions and of work at which the present call stops.
    until: u64,
    until_work: u64,
}

impl Solver {
    /// A solver of normal play that holds at most about `memory` bytes, and searches with `threads` threads.
    /// With one it starts none, and does the same work every time.
    pub fn new(memory: usize, threads: usize) -> Self {
        Self::with_movers(memory, (0..threads.max(1)).map(|_| Mover::default()))
    }

    /// The same for misère play.
    pub fn misere(memory: usize, threads: usize) -> Self {
        let team = Misere::team(threads.max(1), memory / TREE_SHARE).into_iter();
        let movers = team.map(|misere| Mover { misere: Some(misere), ..Mover::default() });
        Self::with_movers(memory - memory / TREE_SHARE, movers)
    }

    /// Sets the most lives of a land that misère play replaces by its reduced tree: 11 unless this is called, and
    /// never over 14. More makes short searches slower and long ones faster. Call it before all else.
    pub fn with_tree_lives(mut self, lives: usize) -> Self {
        for misere in self.scratches.iter_mut().filter_map(|scratch| scratch.mover.misere.as_mut()) {
            misere.tree_lives = lives.min(MisereLine::MAX_TREE_LIVES) as u16;
        }
        self
    }

    fn with_movers(memory: usize, movers: impl Iterator<Item = Mover>) -> Self {
        let (scratches, table) =
            (movers.map(Scratch::new).collect(), Table::new(memory - memory / SCRATCH_SHARE));
        Self {
            table,
            scratches,
            sums: Vec::new(),
            bookmark: Bookmark::default(),
            memory,
            expansions: 0.into(),
            until: 0,
            until_work: 0,
        }
    }

    pub(crate) fn is_misere(&self) -> bool {
        self.scratches[0].mover.misere.is_some()
    }

    pub(crate) fn misere_mover(&mut self) -> Option<&mut Misere> {
        self.scratches[0].mover.misere.as_mut()
    }

    pub(crate) fn text(&self, key: &[u32]) -> String {
        self.scratches[0].mover.text(key)
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        Progress {
            expansions: self.expansions.load(Relaxed),
            work: self.scratches.iter().map(|scratch| scratch.mover.work()).max().unwrap_or(0),
            nimbers: self.table.solved(),
            bytes: self.table.bytes(),
        }
    }

    /// Whether the player to move wins.
    pub fn wins(&mut self, position: &Lands, effort: Effort) -> Result<bool, Unsolved> {
        let lands = self.begin(position, effort);
        self.sum_wins(&lands, 0, effort)
    }

    /// The size of the one Nim heap beside which the position is lost. Only in normal play do these add up.
    pub fn nimber(&mut self, position: &Lands, effort: Effort) -> Result<usize, Unsolved> {
        let lands = self.begin(position, effort);
        Ok(self.sum_nimber(&lands, effort)? as usize)
    }

    /// Sets the limit for a call.
    pub(crate) fn allow(&mut self, effort: Effort) {
        let Progress { expansions, work, .. } = self.progress();
        self.until = expansions.saturating_add(effort.expansions);
        self.until_work = work.saturating_add(effort.work);
    }

    /// Sets the limit for a call, and packs its position, smallest land first.
    pub(crate) fn begin(&mut self, position: &Lands, effort: Effort) -> Vec<Packed> {
        self.allow(effort);
        let Scratch { mover, keys, .. } = &mut self.scratches[0];
        keys.clear();
        mover.pack([].into_iter(), position, keys);
        let mut lands = unload(keys);
        lands.sort_by_key(|land| land.traits.lives);
        self.read_book(lands.last().map_or(0, |land| land.traits.lives));
        lands
    }

    pub(crate) fn known_nimber(&self, land: &Packed) -> Option<u32> {
        self.table.nimber(self.table.find(&land.key)?)
    }

    pub(crate) fn sum_nimber(&mut self, lands: &[Packed], effort: Effort) -> Result<u32, Unsolved> {
        lands.iter().try_fold(0, |sum, land| {
            let mut heap = 0;
            while self.couple_wins(land, heap, effort)? {
                heap += 1;
                if heap >= land.traits.lives.into() {
                    return Err(Unsolved::Contradiction(self.text(&land.key)));
                }
            }
            Ok(sum ^ heap)
        })
    }

    /// The largest land whose nimber is unknown, and the heap that the other lands add up to beside it.
    pub(crate) fn as_couple(
        &mut self,
        lands: &[Packed],
        heap: u32,
        effort: Effort,
    ) -> Result<(Option<usize>, u32), Unsolved> {
        let unknown = (0..lands.len()).filter(|&index| self.known_nimber(&lands[index]).is_none());
        let largest = unknown.max_by_key(|&index| lands[index].traits.lives);
        let (before, after) =
            largest.map_or((lands, &[][..]), |index| (&lands[..index], &lands[index + 1..]));
        Ok((largest, heap ^ self.sum_nimber(before, effort)? ^ self.sum_nimber(after, effort)?))
    }

    pub(crate) fn sum_wins(&mut self, lands: &[Packed], heap: u32, effort: Effort) -> Result<bool, Unsolved> {
        match self.as_couple(lands, heap, effort)? {
            (Some(index), heap) => self.couple_wins(&lands[index], heap, effort),
            (None, heap) => Ok(heap != 0),
        }
    }

    pub(crate) fn max_children(&self) -> usize {
        self.memory / SCRATCH_SHARE / BYTES_PER_CHILD / self.scratches.len()
    }

    pub(crate) fn make_space(&mut self) -> Result<(), Unsolved> {
        self.table.make_space().map_err(|_| Unsolved::OutOfMemory)
    }

    /// Does a step again until the table has space for it.
    pub(crate) fn with_space<T>(&mut self, step: impl Fn(&Self) -> Result<T, Full>) -> Result<T, Unsolved> {
        loop {
            match step(self) {
                Ok(result) => return Ok(result),
                Err(Full) => self.make_space()?,
            }
        }
    }

    pub(crate) fn intern(&mut self, Packed { key, traits }: &Packed) -> Result<Id, Unsolved> {
        self.with_space(|solver| {
            solver.table.intern(&mut Allowance::exact(), key, traits.lives, || guess(traits))
        })
    }

    fn couple_wins(&mut self, land: &Packed, heap: u32, effort: Effort) -> Result<bool, Unsolved> {
        let alone_until = self.expansions.load(Relaxed) + WORK_ALONE;
        loop {
            let id = self.intern(land)?;
            let is_alone = self.expansions.load(Relaxed) < alone_until && self.scratches.len() > 1;
            match self.run(id, heap, is_alone.then_some(alone_until), effort) {
                Ok(wins) => return Ok(wins),
                Err(Halt::Full) => self.make_space()?,
                Err(Halt::TooWide) => return Err(Unsolved::OutOfMemory),
                Err(Halt::Asked) if self.is_spent() || (effort.stop)() => {
                    return Err(Unsolved::Paused);
                }
                Err(Halt::Asked) => {}
            }
        }
    }

    fn is_spent(&self) -> bool {
        let Progress { expansions, work, .. } = self.progress();
        expansions >= self.until || work >= self.until_work
    }

    /// Searches until a thread has the answer or must halt.
    pub(crate) fn run(
        &mut self,
        land: Id,
        heap: u32,
        alone_until: Option<u64>,
        effort: Effort,
    ) -> Result<bool, Halt> {
        let threads = if alone_until.is_some() { 1 } else { self.scratches.len() };
        let shared = Shared {
            expansions: &self.expansions,
            until: self.until.min(alone_until.unwrap_or(u64::MAX)),
            until_work: self.until_work,
            max_children: self.max_children(),
            stop: effort.stop,
            halted: false.into(),
            is_crowd: threads > 1,
        };
        let work = |scratch: &mut Scratch| {
            let result = Searcher::new(&self.table, &shared, scratch).solve(land, heap);
            shared.halted.store(true, Relaxed);
            result
        };
        let (own, others) = self.scratches[..threads].split_at_mut(1);
        std::thread::scope(|scope| {
            // A thread that the system refuses is only help that we do without.
            let helpers = others
                .iter_mut()
                .filter_map(|scratch| std::thread::Builder::new().spawn_scoped(scope, || work(scratch)).ok());
            let helpers: Vec<_> = helpers.collect();
            let first = work(&mut own[0]);
            let results = helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|fault| std::panic::resume_unwind(fault)));
            results.fold(
                first,
                |best, other| if best == Err(Halt::Asked) || other.is_ok() { other } else { best },
            )
        })
    }
}
