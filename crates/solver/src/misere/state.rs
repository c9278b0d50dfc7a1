//! Sums of trees and large lands, as words.
//!
//! A sum is its count of trees, those trees, and then each land's key after a word with its length and its lives.

use smallvec::SmallVec;

use super::forest::{Forest, Value};
use crate::packed::Keys;

fn head(key: &[u32], lives: u16) -> u32 {
    key.len() as u32 | u32::from(lives) << 16
}

/// The trees of a sum, and its lands with their lives.
#[inline]
pub(crate) fn parts(sum: &[u32]) -> (&[Value], impl Iterator<Item = (&[u32], u16)> + Clone) {
    let (trees, mut rest) = sum[1..].split_at(sum[0] as usize);
    let lands = std::iter::from_fn(move || {
        let (&head, after) = rest.split_first()?;
        let land;
        (land, rest) = after.split_at(head as usize & 0xffff);
        Some((land, (head >> 16) as u16))
    });
    (trees, lands)
}

/// The trees of a sum that may be malformed.
#[cfg(feature = "cluster")]
pub(crate) fn trees_mut(sum: &mut [u32]) -> Option<&mut [Value]> {
    let (&mut count, rest) = sum.split_first_mut()?;
    rest.get_mut(..count as usize)
}

#[inline]
pub(super) fn write<'a>(trees: &[Value], lands: impl Iterator<Item = (&'a [u32], u16)>, out: &mut Vec<u32>) {
    // These are too short for a call to copy them to pay.
    out.push(trees.len() as u32);
    trees.iter().for_each(|&tree| out.push(tree));
    for (key, lives) in lands {
        out.push(head(key, lives));
        key.iter().for_each(|&word| out.push(word));
    }
}

/// Working space for making states: sums in order, with no `*1` to spare.
#[derive(Default)]
pub(super) struct Adder {
    trees: Vec<Value>,
    key: Vec<u32>,
    /// The latest state and its heap.
    pub(super) state: Keys,
}

impl Adder {
    pub(super) fn add(&mut self, sums: [&[u32]; 2], forest: &Forest) {
        let (mut large, mut lives) = (SmallVec::<[(&[u32], u16); 8]>::new(), 2);
        self.trees.clear();
        self.state.clear();
        for (trees, lands) in sums.map(parts) {
            for &tree in trees {
                self.state.heap ^= tree % 2;
                if tree > 1 {
                    self.trees.push(tree & !1);
                    lives += forest.tree(tree).height;
                }
            }
            for land in lands {
                large.push(land);
                lives += land.1;
            }
        }
        if self.trees.is_empty() && large.is_empty() {
            self.state.heap ^= 1;
            return;
        }
        self.trees.sort_unstable();
        large.sort_unstable();
        self.key.clear();
        write(&self.trees, large.into_iter(), &mut self.key);
        self.state.push(&self.key, lives);
    }
}
