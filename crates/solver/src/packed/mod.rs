//! Lands packed into a few bytes, and their moves, with no allocation once warm.
//!
//! A *key* lists a land's regions. Each is a byte that counts its untouched spots, then a token for each
//! corner of its other boundaries. The top two bits of a token end a boundary and a region. A spot met
//! twice on a boundary is a pair of brackets. A spot in two regions is opened in the first, and closed in
//! the second by its number among such spots. Zero bytes pad the key to whole words.
//!
//! A *plain* key spells the land as it is. In a *folded* one, a small [piece](pieces) that hangs by one spot is only a
//! token at that spot.

mod canonical;
mod fold;
mod generator;
mod keys;
mod layout;
mod line;
mod moves;
mod order;
mod parent;
mod piece;
mod pieces;
mod sketch;
mod spelling;
mod symmetry;
#[cfg(test)]
mod tests;
mod text;
mod traits;
mod wide;

pub(crate) use generator::{Child, Generator};
pub(crate) use keys::Keys;
pub(crate) use order::Order;
pub(crate) use spelling::add_own_text;
pub(crate) use text::text;
pub(crate) use traits::Traits;

/// The token of a spot that is met once is its *kind*: its lives, or from [`FIRST_PIECE`] on the piece that hangs from it.
const OPEN_BRACKET: u8 = 3;
const CLOSE_BRACKET: u8 = 4;
const OPEN_SHARED: u8 = 5;
/// Plus the spot's number.
const CLOSE_SHARED: u8 = 6;
/// A number too high for the token follows in a byte of its own.
const CLOSE_FAR: u8 = 31;
const FIRST_PIECE: u8 = 32;
const TOKEN: u8 = 0x3f;
const END_WALK: u8 = 0x40;
const END_REGION: u8 = 0x80;

/// The first byte of a [wide] key. No standard key starts with it, as no region has so many untouched spots.
const WIDE_MARK: u32 = 0xff;

/// The spots and the regions of a standard land are bits of a word, with a few to spare for a move.
const BITS: usize = 64;
const MAX_STANDARD_SPOTS: u16 = 60;

/// The work of making a child, beside one for each of its corners.
const CHILD_WORK: u64 = 14;

fn is_wide(key: &[u32]) -> bool {
    key[0] & WIDE_MARK == WIDE_MARK
}

/// The kind of each spot.
type Kinds = Slots<u8>;

fn lives_of(kind: u8) -> u8 {
    if kind >= FIRST_PIECE { 1 } else { kind }
}

fn mix(value: u32) -> u32 {
    let product = u64::from(value ^ 0x5bd1_e995).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product >> 32) as u32 ^ product as u32
}

fn members(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

/// More than the corners, boundaries and regions of any land together.
const CAPACITY: usize = 2048;

/// Lets a short run be copied as a whole block, and keeps the starts of all arrays out of one set of the cache.
const SLACK: usize = 80;

/// An array without a bounds check, as the index is masked.
#[derive(Clone)]
struct Slots<T>([T; CAPACITY + SLACK]);

impl<T: Copy + Default> Default for Slots<T> {
    fn default() -> Self {
        Self([T::default(); CAPACITY + SLACK])
    }
}

impl<T, I: Into<usize>> std::ops::Index<I> for Slots<T> {
    type Output = T;

    fn index(&self, index: I) -> &T {
        &self.0[index.into() % CAPACITY]
    }
}

impl<T, I: Into<usize>> std::ops::IndexMut<I> for Slots<T> {
    fn index_mut(&mut self, index: I) -> &mut T {
        &mut self.0[index.into() % CAPACITY]
    }
}
