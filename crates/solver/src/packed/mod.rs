//! Lands packed into a few bytes, and their moves, with no allocation once warm.
//!
//! A *key* lists a land's regions. Each is a byte that counts its untouched spots, then a token for each
//! corner of its other boundaries. The top two bits of a token end a boundary and a region. A spot met
//! twice on a boundary is a pair of brackets. A spot in two regions is opened in the first, and closed in
//! the second by its place among those still open. Zero bytes pad the key to whole words.

mod canonical;
mod layout;
mod moves;
#[cfg(test)]
mod tests;
mod text;
mod wide;

pub(crate) use canonical::{Keys, Traits};
pub(crate) use moves::{Generator, Visit};
pub(crate) use text::{add_own_text, text};

/// A spot that is met once has its digit as its token: this, or 2 for one life.
const TWO_LIVES: u8 = 1;
const OPEN_BRACKET: u8 = 3;
const CLOSE_BRACKET: u8 = 4;
const OPEN_SHARED: u8 = 5;
/// Plus the place among the open spots.
const CLOSE_SHARED: u8 = 6;
/// A place too high for the token follows in two bytes of its own.
const CLOSE_FAR: u8 = 0x3f;
const END_WALK: u8 = 0x40;
const END_REGION: u8 = 0x80;

/// The first byte of a [wide] key. No standard key starts with it, as no region has so many untouched spots.
const WIDE_MARK: u32 = 0xff;
/// The bits of a wide key's token that name its spot.
const NAME_BITS: u16 = 9;

fn is_wide(key: &[u32]) -> bool {
    key[0] & WIDE_MARK == WIDE_MARK
}

/// More than the corners, spots, boundaries, regions or bytes of any land.
const CAPACITY: usize = 2048;

/// An array indexed by `u16` without a bounds check, as the index is masked.
#[derive(Clone)]
struct Slots<T>([T; CAPACITY]);

impl<T: Copy + Default> Default for Slots<T> {
    fn default() -> Self {
        Self([T::default(); CAPACITY])
    }
}

impl<T> std::ops::Index<u16> for Slots<T> {
    type Output = T;

    fn index(&self, index: u16) -> &T {
        &self.0[usize::from(index) % CAPACITY]
    }
}

impl<T> std::ops::IndexMut<u16> for Slots<T> {
    fn index_mut(&mut self, index: u16) -> &mut T {
        &mut self.0[usize::from(index) % CAPACITY]
    }
}
