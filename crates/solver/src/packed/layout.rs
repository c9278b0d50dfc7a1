//! Regions, boundaries and corners in flat arrays, reduced as they are added.

use std::ops::Range;

use super::*;

#[derive(Clone, Copy, Default)]
pub(super) struct Region {
    pub(super) first_walk: u16,
    pub(super) end_walk: u16,
    /// Its untouched spots, which have no corners here.
    pub(super) untouched: u16,
}

impl Region {
    pub(super) fn walks(self) -> Range<u16> {
        self.first_walk..self.end_walk
    }
}

#[derive(Default)]
pub(super) struct Layout {
    /// The spot at each corner.
    pub(super) spots: Slots<u16>,
    pub(super) corner_count: u16,
    /// The first corner of each walk, and one past the last walk's end.
    pub(super) starts: Slots<u16>,
    walk_count: u16,
    pub(super) regions: Slots<Region>,
    pub(super) region_count: u16,
    first_open_walk: u16,
}

impl Layout {
    pub(super) fn clear(&mut self) {
        (self.corner_count, self.walk_count, self.region_count, self.first_open_walk) = (0, 0, 0, 0);
    }

    pub(super) fn corners(&self, walk: u16) -> Range<u16> {
        self.starts[walk]..self.starts[walk + 1]
    }

    /// The spot at each corner of a region.
    pub(super) fn spots_in(&self, region: u16) -> impl Iterator<Item = u16> {
        let Region { first_walk, end_walk, .. } = self.regions[region];
        (self.starts[first_walk]..self.starts[end_walk]).map(|corner| self.spots[corner])
    }

    /// Adds a corner, unless its spot is dead or was also the last.
    #[inline(always)]
    pub(super) fn add(&mut self, spot: u16, lives: &Slots<u8>) {
        let count = self.corner_count;
        let repeats = (count > self.starts[self.walk_count]) & (self.spots[count.wrapping_sub(1)] == spot);
        self.spots[count] = spot;
        self.corner_count += u16::from((lives[spot] > 0) & !repeats);
    }

    #[inline(always)]
    pub(super) fn add_run(&mut self, from: &Layout, corners: Range<u16>, lives: &Slots<u8>) {
        corners.for_each(|corner| self.add(from.spots[corner], lives));
    }

    #[inline(always)]
    pub(super) fn end_walk(&mut self) {
        let start = self.starts[self.walk_count];
        let wraps = (self.corner_count > start + 1)
            & (self.spots[start] == self.spots[self.corner_count.wrapping_sub(1)]);
        self.corner_count -= u16::from(wraps);
        self.walk_count += u16::from(self.corner_count > start);
        self.starts[self.walk_count] = self.corner_count;
    }

    #[inline(always)]
    pub(super) fn add_walk(&mut self, from: &Layout, walk: u16, lives: &Slots<u8>) {
        self.add_run(from, from.corners(walk), lives);
        self.end_walk();
    }

    /// Drops the region if it has under two lives, and merges its boundaries if it has under four.
    #[inline(always)]
    pub(super) fn end_region(&mut self, untouched: u16, lives: &Slots<u8>) {
        let (first_walk, start) = (self.first_open_walk, self.starts[self.first_open_walk]);
        // A spot that is met twice needs four corners on one boundary, so counting it twice does no harm.
        if self.corner_count - start + 3 * untouched <= 3 {
            let total: u16 =
                (start..self.corner_count).map(|corner| u16::from(lives[self.spots[corner]])).sum();
            if total + 3 * untouched < 2 {
                (self.corner_count, self.walk_count) = (start, first_walk);
                return;
            }
            if total <= 3 && untouched == 0 {
                self.walk_count = first_walk + 1;
                self.starts[self.walk_count] = self.corner_count;
            }
        }
        self.regions[self.region_count] = Region { first_walk, end_walk: self.walk_count, untouched };
        self.region_count += 1;
        self.first_open_walk = self.walk_count;
    }

    /// Lays out a key, fills in the lives of its spots, and returns how many spots it has.
    pub(super) fn unpack(&mut self, key: &[u32], lives: &mut Slots<u8>, open: &mut [Vec<u16>; 2]) -> u16 {
        if is_wide(key) {
            return self.unpack_wide(key, lives);
        }
        self.clear();
        let (mut bytes, mut spots, [brackets, shared]) =
            (key.iter().flat_map(|word| word.to_le_bytes()), 0, open);
        loop {
            let untouched = bytes.next().unwrap_or(0);
            while let Some(byte) = bytes.next().filter(|&byte| byte != 0) {
                let token = byte & CLOSE_FAR;
                let spot = match token {
                    CLOSE_BRACKET => brackets.pop().unwrap_or(0),
                    CLOSE_FAR => {
                        shared.remove(u16::from_le_bytes([(); 2].map(|()| bytes.next().unwrap_or(0))).into())
                    }
                    CLOSE_SHARED.. => shared.remove(usize::from(token - CLOSE_SHARED)),
                    _ => {
                        lives[spots] = if token == TWO_LIVES { 2 } else { 1 };
                        brackets.extend((token == OPEN_BRACKET).then_some(spots));
                        shared.extend((token == OPEN_SHARED).then_some(spots));
                        spots += 1;
                        spots - 1
                    }
                };
                self.add(spot, lives);
                if byte & END_WALK != 0 {
                    self.end_walk();
                }
                if byte & END_REGION != 0 {
                    break;
                }
            }
            self.end_region(untouched.into(), lives);
            if shared.is_empty() {
                return spots;
            }
        }
    }

    fn unpack_wide(&mut self, key: &[u32], lives: &mut Slots<u8>) -> u16 {
        self.clear();
        let (mut tokens, mut spots) =
            (key[1..].iter().flat_map(|&word| [word as u16, (word >> 16) as u16]), 0);
        for _ in 0..key[0] >> 8 {
            let untouched = tokens.next().unwrap_or(0);
            for token in tokens.by_ref() {
                let (spot, ends) = (token % (1 << NAME_BITS), (token >> 8) as u8);
                (lives[spot], spots) = ((token >> NAME_BITS) as u8 & 7, spots.max(spot + 1));
                self.add(spot, lives);
                if ends & END_WALK != 0 {
                    self.end_walk();
                }
                if ends & END_REGION != 0 {
                    break;
                }
            }
            self.end_region(untouched, lives);
        }
        spots
    }
}
