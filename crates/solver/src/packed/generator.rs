//! Lands and their children as keys, plain or folded.

use std::ops::ControlFlow;

use smallvec::SmallVec;
use sprouts_rules::{Land, Walks};

use super::canonical::{Packer, few};
use super::fold::Folder;
use super::keys::Keys;
use super::layout::Layout;
use super::moves::{Made, Moves};
use super::order::Order;
use super::pieces::CATALOGUE;
use super::sketch::{REGION_CELL, Sketch, WALK_CELL};
use super::wide::WidePacker;
use super::{CHILD_WORK, Kinds, MAX_STANDARD_SPOTS, is_wide};

/// How many times longer a wide land takes to pack.
const WIDE_WORK: u64 = 8;

struct Packers {
    standard: Packer,
    wide: Option<Box<WidePacker>>,
    /// Misère play has no use for one.
    folder: Option<Box<Folder>>,
    keys: Keys,
    work: u64,
}

impl Default for Packers {
    fn default() -> Self {
        Self {
            standard: Packer::new(&CATALOGUE.pieces),
            wide: None,
            folder: None,
            keys: Keys::default(),
            work: 0,
        }
    }
}

/// A position that is laid out, and is packed when it is asked for.
pub(crate) struct Child<'a> {
    made: Made<'a>,
    packers: &'a mut Packers,
}

impl<'a> Child<'a> {
    /// Its lands as they are. The parent must have been plain too.
    pub(crate) fn plain(&mut self) -> &Keys {
        self.pack(false)
    }

    /// Its lands with their pieces folded, and a heap. Together they have its nimber in normal play.
    pub(crate) fn folded(&mut self) -> &Keys {
        self.pack(true)
    }

    pub(crate) fn into_folded(mut self) -> &'a Keys {
        self.folded();
        &self.packers.keys
    }

    #[inline(always)]
    fn pack(&mut self, folds: bool) -> &Keys {
        let (Packers { standard, wide, folder, keys, work }, Made { layout, kinds, heap, is_standard }) =
            (&mut *self.packers, self.made);
        keys.clear();
        keys.heap = heap;
        let mut pack = |layout: &Layout, kinds: &Kinds, keys: &mut Keys| {
            if folds && layout.region_count > 1 {
                let folder = folder.get_or_insert_default();
                let (regions, heap) = folder.fold(layout, few(kinds));
                keys.heap ^= heap;
                standard.pack(layout, &folder.kinds, regions, keys);
            } else {
                standard.pack(layout, few(kinds), layout.all_regions(), keys);
            }
        };
        if is_standard {
            pack(layout, kinds, keys)
        } else {
            wide.get_or_insert_default().pack(layout, kinds, keys, pack)
        }
        *work += (layout.corner_count as u64 + CHILD_WORK) * if is_standard { 1 } else { WIDE_WORK };
        keys
    }
}

/// Working space for packing lands and making their children.
#[derive(Default)]
pub(crate) struct Generator {
    // They are too large to be moved about on a stack.
    moves: Box<Moves>,
    packers: Box<Packers>,
    sketch: Box<Sketch>,
    layout: Box<Layout>,
    kinds: Box<Kinds>,
}

impl Generator {
    /// Corners packed so far, and a few more for each child: a measure of time that is the same everywhere.
    pub(crate) fn work(&self) -> u64 {
        self.packers.work + self.packers.folder.as_ref().map_or(0, |folder| folder.classifier.work)
    }

    pub(crate) fn add_work(&mut self, work: u64) {
        self.packers.work += work;
    }

    pub(crate) fn land(&mut self, land: &Land) -> Child<'_> {
        self.walks(&land.walks())
    }

    /// They may be of several lands, and need not be reduced.
    pub(crate) fn walks(&mut self, Walks { regions, lives, .. }: &Walks) -> Child<'_> {
        self.kinds.0[..lives.len()].copy_from_slice(lives);
        self.sketch.length = 0;
        let mut lines = SmallVec::<[u8; 128]>::from_slice(lives);
        for walks in regions
            .iter()
            .filter(|walks| walks.iter().flatten().map(|&spot| usize::from(lives[spot])).sum::<usize>() > 1)
        {
            let is_untouched = |walk: &&Vec<usize>| matches!(walk[..], [spot] if lives[spot] == 3);
            for walk in walks.iter().filter(|walk| !is_untouched(walk)) {
                for &spot in walk {
                    self.sketch.push(spot as u16);
                    lines[spot] += 1;
                }
                self.sketch.push(WALK_CELL);
            }
            self.sketch.push(REGION_CELL | walks.iter().filter(is_untouched).count() as u16);
        }
        let is_small = lives.len() <= MAX_STANDARD_SPOTS.into() && regions.len() <= MAX_STANDARD_SPOTS.into();
        self.sketched(is_small && lines.iter().all(|&lines| lines <= 3))
    }

    pub(crate) fn key(&mut self, key: &[u32]) -> Child<'_> {
        self.sketch.length = 0;
        self.sketch.add_key(key, &mut self.kinds, 0);
        self.sketched(!is_wide(key))
    }

    fn sketched(&mut self, is_standard: bool) -> Child<'_> {
        self.layout.fill(&self.sketch, &self.kinds);
        Child {
            made: Made { layout: &self.layout, kinds: &self.kinds, heap: 0, is_standard },
            packers: &mut self.packers,
        }
    }

    /// Calls `visit` with each child of `key`. Some come more than once.
    #[inline]
    pub(crate) fn children(
        &mut self,
        key: &[u32],
        order: Order,
        mut visit: impl FnMut(&mut Child) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let packers = &mut *self.packers;
        self.moves.each(key, &CATALOGUE.pieces, order, &mut |made: Made| visit(&mut Child { made, packers }))
    }
}
