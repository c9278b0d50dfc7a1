//! A position as one run of cells, before any reduction, which a move can cut up and put together again.

use std::ops::Range;

use super::*;

/// A cell is the spot at a corner, or one of these. The end of a region adds its untouched spots.
pub(super) const WALK_CELL: u16 = 0x4000;
pub(super) const REGION_CELL: u16 = 0x8000;

/// Cells that are copied at a time.
const BLOCK: usize = 8;

#[derive(Default)]
pub(super) struct Sketch {
    pub(super) cells: Slots<u16>,
    pub(super) length: usize,
}

impl Sketch {
    pub(super) fn cells(&self) -> &[u16] {
        &self.cells.0[..self.length % CAPACITY]
    }

    #[inline(always)]
    pub(super) fn push(&mut self, cell: u16) {
        self.cells[self.length] = cell;
        self.length += 1;
    }

    #[inline(always)]
    pub(super) fn copy(&mut self, from: &Self, Range { mut start, end }: Range<usize>) {
        let mut to = self.length;
        self.length += end - start;
        loop {
            self.cells.0[to % CAPACITY..][..BLOCK]
                .copy_from_slice(&from.cells.0[start % CAPACITY..][..BLOCK]);
            (start, to) = (start + BLOCK, to + BLOCK);
            if start >= end {
                return;
            }
        }
    }

    /// Adds a key, with its spots numbered on from `spots`, and fills in their kinds. Returns the next free number.
    pub(super) fn add_key(&mut self, key: &[u32], kinds: &mut Kinds, mut spots: u16) -> u16 {
        if is_wide(key) {
            return self.add_wide_key(key, kinds, spots);
        }
        let byte = |place: usize| key.get(place / 4).map_or(0, |word| (word >> (8 * (place % 4))) as u8);
        let ([mut brackets, mut shared], [mut depth, mut named, mut closed, mut place]) =
            ([[0; BITS]; 2], [0; 4]);
        loop {
            let untouched = byte(place);
            place += 1;
            while let cell @ 1.. = byte(place) {
                place += 1;
                let spot = match cell & TOKEN {
                    CLOSE_BRACKET => {
                        depth -= 1;
                        brackets[depth % BITS]
                    }
                    token @ CLOSE_SHARED..=CLOSE_FAR => {
                        let number = if token == CLOSE_FAR { byte(place) } else { token - CLOSE_SHARED };
                        (place, closed) = (place + usize::from(token == CLOSE_FAR), closed + 1);
                        shared[usize::from(number) % BITS]
                    }
                    token => {
                        kinds[spots] = if matches!(token, OPEN_BRACKET | OPEN_SHARED) { 1 } else { token };
                        (brackets[depth % BITS], shared[named % BITS]) = (spots, spots);
                        depth += usize::from(token == OPEN_BRACKET);
                        named += usize::from(token == OPEN_SHARED);
                        spots += 1;
                        spots - 1
                    }
                };
                self.push(spot);
                self.cells[self.length] = WALK_CELL;
                self.length += usize::from(cell & END_WALK != 0);
                if cell & END_REGION != 0 {
                    break;
                }
            }
            self.push(REGION_CELL | u16::from(untouched));
            if closed == named {
                return spots;
            }
        }
    }

    /// After its mark, a wide key has a word for each cell, with the spot's kind in the top half.
    fn add_wide_key(&mut self, key: &[u32], kinds: &mut Kinds, first: u16) -> u16 {
        key[1..].iter().fold(first, |spots, &word| match word as u16 {
            name @ ..WALK_CELL => {
                self.push(first + name);
                kinds[first + name] = (word >> 16) as u8;
                spots.max(first + name + 1)
            }
            cell => {
                self.push(cell);
                spots
            }
        })
    }
}
