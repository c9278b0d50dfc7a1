//! The moves of a packed land.

use std::ops::{ControlFlow, Range};

use sprouts_rules::{Land, Walks};

use super::canonical::{Keys, Packer, Traits};
use super::layout::{Layout, Region};
use super::wide::WidePacker;
use super::{Slots, is_wide};

/// One end of a line: a corner and the corners of its walk, or an untouched spot with none.
#[derive(Clone)]
struct End {
    spot: u16,
    corner: u16,
    walk: u16,
    corners: Range<u16>,
}

const NO_WALK: u16 = u16::MAX;

/// How many times longer a wide land takes to pack.
const WIDE_WORK: u64 = 4;

/// Working space for packing lands and making their children.
#[derive(Default)]
pub(crate) struct Generator {
    parent: Layout,
    child: Layout,
    lives: Slots<u8>,
    /// How many spots the parent has. The next is the move's new spot, and two untouched ones follow.
    spots: u16,
    packer: Packer,
    wide_packer: Box<WidePacker>,
    is_wide: bool,
    /// Corners packed so far, and a few more for each child: a measure of time that is the same everywhere.
    pub(crate) work: u64,
    open: [Vec<u16>; 2],
    /// Whether each walk is like the one before it, and shares no spot, so that they can be swapped.
    repeats: Slots<bool>,
    /// Whether each walk is on the left of the line.
    on_left: Slots<bool>,
}

/// Takes the keys so far, and the index of the first that belongs to the newest child.
pub(crate) trait Visit: FnMut(&mut Keys, usize) -> ControlFlow<()> {}
impl<F: FnMut(&mut Keys, usize) -> ControlFlow<()>> Visit for F {}

impl Generator {
    /// Adds the key of a land to `keys`.
    pub(crate) fn pack(&mut self, land: &Land, keys: &mut Keys) {
        let Walks { regions, lives, .. } = land.walks();
        (0..).zip(&lives).for_each(|(spot, &lives)| self.lives[spot] = lives);
        self.child.clear();
        for walks in &regions {
            for walk in walks {
                walk.iter().for_each(|&spot| self.child.add(spot as u16, &self.lives));
                self.child.end_walk();
            }
            self.child.end_region(0, &self.lives);
        }
        self.wide_packer.pack(&self.child, &self.lives, &mut self.packer, keys);
    }

    /// The traits of a key, found by packing it again.
    pub(crate) fn traits(&mut self, key: &[u32]) -> Traits {
        let mut keys = Keys::default();
        self.child.unpack(key, &mut self.lives, &mut self.open);
        self.is_wide = is_wide(key);
        self.pack_child(&mut keys);
        *keys.get(0).1
    }

    #[inline(always)]
    fn pack_child(&mut self, keys: &mut Keys) {
        let work = u64::from(self.child.corner_count) + 8;
        if self.is_wide {
            self.wide_packer.pack(&self.child, &self.lives, &mut self.packer, keys);
            self.work += WIDE_WORK * work;
        } else {
            self.packer.pack(&self.child, &self.lives, keys);
            self.work += work;
        }
    }

    /// Adds the lands of each child of `key` to `keys`, and calls `visit` after each child. Some children
    /// come more than once.
    pub(crate) fn children(
        &mut self,
        key: &[u32],
        keys: &mut Keys,
        visit: &mut impl Visit,
    ) -> ControlFlow<()> {
        self.spots = self.parent.unpack(key, &mut self.lives, &mut self.open);
        self.is_wide = is_wide(key);
        (self.lives[self.spots], self.lives[self.spots + 1], self.lives[self.spots + 2]) = (1, 3, 3);
        for index in 0..self.parent.region_count {
            let region = self.parent.regions[index];
            for walk in region.walks() {
                self.repeats[walk] = walk > region.first_walk && self.are_alike(walk - 1, walk);
            }
            self.moves_in(index, keys, visit)?;
        }
        ControlFlow::Continue(())
    }

    fn are_alike(&self, a: u16, b: u16) -> bool {
        let spots = |walk| self.parent.corners(walk).map(|corner| self.parent.spots[corner]);
        let (first_a, first_b) =
            (self.parent.spots[self.parent.starts[a]], self.parent.spots[self.parent.starts[b]]);
        let is_shared = |spot: u16, walk| {
            let own = self.parent.corners(walk);
            (0..self.parent.corner_count)
                .any(|corner| self.parent.spots[corner] == spot && !own.contains(&corner))
        };
        spots(a).len() == spots(b).len()
            && spots(a).zip(spots(b)).all(|(x, y)| {
                x.wrapping_sub(first_a) == y.wrapping_sub(first_b) && self.lives[x] == self.lives[y]
            })
            && spots(a).zip(spots(b)).all(|(x, y)| !is_shared(x, a) && !is_shared(y, b))
    }

    fn end(&self, walk: u16, corner: u16) -> End {
        End { spot: self.parent.spots[corner], corner, walk, corners: self.parent.corners(walk) }
    }

    fn moves_in(&mut self, index: u16, keys: &mut Keys, visit: &mut impl Visit) -> ControlFlow<()> {
        let region = self.parent.regions[index];
        let [lone, other_lone] =
            [1, 2].map(|nth| End { spot: self.spots + nth, corner: 0, walk: NO_WALK, corners: 0..0 });
        for walk in region.walks() {
            if self.repeats[walk] {
                continue;
            }
            for corner in self.parent.corners(walk) {
                let from = self.end(walk, corner);
                for to in corner..from.corners.end {
                    let to = self.end(walk, to);
                    if to.spot != from.spot || self.lives[from.spot] > 1 {
                        self.splits(index, &from, &to, keys, visit)?;
                    }
                }
                for other in walk + 1..region.end_walk {
                    if !self.repeats[other] || other == walk + 1 {
                        self.parent
                            .corners(other)
                            .try_for_each(|to| self.join(index, &from, &self.end(other, to), keys, visit))?;
                    }
                }
                if region.untouched > 0 {
                    self.join(index, &from, &lone, keys, visit)?;
                }
            }
        }
        if region.untouched > 0 {
            self.splits(index, &lone, &lone, keys, visit)?;
        }
        if region.untouched > 1 {
            self.join(index, &lone, &other_lone, keys, visit)?;
        }
        ControlFlow::Continue(())
    }

    fn join(
        &mut self,
        index: u16,
        from: &End,
        to: &End,
        keys: &mut Keys,
        visit: &mut impl Visit,
    ) -> ControlFlow<()> {
        self.begin(index, from, to);
        let Self { parent, child, lives, spots: new, .. } = self;
        for end in [from, to] {
            child.add_run(parent, end.corner..end.corners.end, lives);
            child.add_run(parent, end.corners.start..end.corner, lives);
            child.add(end.spot, lives);
            child.add(*new, lives);
        }
        child.end_walk();
        let region = parent.regions[index];
        region
            .walks()
            .filter(|&walk| walk != from.walk && walk != to.walk)
            .for_each(|walk| child.add_walk(parent, walk, lives));
        child.end_region(
            region.untouched - u16::from(from.walk == NO_WALK) - u16::from(to.walk == NO_WALK),
            lives,
        );
        self.finish(from, to, keys, visit)
    }

    /// Every way to share the other boundaries out between the sides of a line within one boundary.
    fn splits(
        &mut self,
        index: u16,
        from: &End,
        to: &End,
        keys: &mut Keys,
        visit: &mut impl Visit,
    ) -> ControlFlow<()> {
        let region = self.parent.regions[index];
        let untouched = region.untouched - u16::from(from.walk == NO_WALK);
        let others = region.walks().filter(|&walk| walk != from.walk);
        others.clone().for_each(|walk| self.on_left[walk] = false);
        // Both sides of a line look the same if nothing else is on its boundary.
        let is_even = from.corners.len()
            == usize::from(to.corner - from.corner) + usize::from(from.walk != NO_WALK)
            && from.corners.len() <= 2;
        loop {
            for left in 0..=if is_even { untouched / 2 } else { untouched } {
                self.begin(index, from, to);
                self.split(region, from, to, [left, untouched - left]);
                self.finish(from, to, keys, visit)?;
            }
            // Count on like an odometer, in which a run of like walks is one wheel that fills from its start.
            let Some(next) = others.clone().find(|&walk| !self.on_left[walk]) else {
                return ControlFlow::Continue(());
            };
            let wheel = (region.first_walk..=next).rev().find(|&walk| !self.repeats[walk]).unwrap_or(next);
            (region.first_walk..wheel).for_each(|walk| self.on_left[walk] = false);
            self.on_left[next] = true;
        }
    }

    fn split(&mut self, region: Region, from: &End, to: &End, untouched: [u16; 2]) {
        let Self { parent, child, lives, spots: new, on_left, .. } = self;
        for is_left in [true, false] {
            if is_left {
                child.add_run(parent, from.corner..to.corner, lives);
                child.add(to.spot, lives);
            } else {
                child.add_run(parent, to.corner..to.corners.end, lives);
                child.add_run(parent, from.corners.start..from.corner, lives);
                child.add(from.spot, lives);
            }
            child.add(*new, lives);
            child.end_walk();
            region
                .walks()
                .filter(|&walk| walk != from.walk && on_left[walk] == is_left)
                .for_each(|walk| child.add_walk(parent, walk, lives));
            child.end_region(untouched[usize::from(!is_left)], lives);
        }
    }

    /// Spends the lives at both ends, and copies the regions that the line is not in.
    fn begin(&mut self, index: u16, from: &End, to: &End) {
        let Self { parent, child, lives, .. } = self;
        lives[from.spot] -= 1;
        lives[to.spot] -= 1;
        child.clear();
        for region in
            (0..parent.region_count).filter(|&other| other != index).map(|other| parent.regions[other])
        {
            region.walks().for_each(|walk| child.add_walk(parent, walk, lives));
            child.end_region(region.untouched, lives);
        }
    }

    fn finish(&mut self, from: &End, to: &End, keys: &mut Keys, visit: &mut impl Visit) -> ControlFlow<()> {
        let first = keys.len();
        self.pack_child(keys);
        self.lives[from.spot] += 1;
        self.lives[to.spot] += 1;
        visit(keys, first)
    }
}
