//! Misère play, made to look like normal play to the search.
//!
//! Lands cannot be solved apart in misère, so a whole position is one *state*: its large lands, and the reduced
//! tree of each small one. Two facts carry over. A state is lost beside exactly one Nim heap, the least that no
//! child is lost beside; and a `*1` can go on that heap. So the search treats a state as a land with that
//! heap as its nimber, and a `*1` as a second land of nimber 1. The empty state is won, and is lost beside a
//! `*1`: it has nimber 1 as well, and one key serves for both.
//!
//! A state's key is its count of trees, those trees, and then each land's length and key.

mod forest;
mod text;

use std::ops::ControlFlow;

use foldhash::HashMap;

use crate::packed::{Generator, Keys, Traits, Visit};
use forest::Forest;
pub(crate) use forest::Value;
pub(crate) use text::text;

/// The key of the empty state, and of a `*1`.
const STAR: [u32; 1] = [0];

/// About the bytes that it takes to remember a small land's tree, or a sum of two trees.
const BYTES_PER_MEMO: usize = 160;

/// The work of building one state, beside that of its lands.
const STATE_WORK: u64 = 12;

/// Lands of up to this many lives become trees. More pays only in searches of a minute or so.
const USUAL_TREE_LIVES: u16 = 11;

/// The trees of a state's key, and the keys of its lands.
pub(crate) fn parts(key: &[u32]) -> (&[Value], impl Iterator<Item = &[u32]> + Clone) {
    let (trees, mut rest) = key[1..].split_at(key[0] as usize);
    let lands = std::iter::from_fn(move || {
        let (&length, after) = rest.split_first()?;
        let land;
        (land, rest) = after.split_at(length as usize);
        Some(land)
    });
    (trees, lands)
}

/// The trees of a key that may be malformed.
#[cfg(feature = "cluster")]
pub(crate) fn trees_mut(key: &mut [u32]) -> Option<&mut [Value]> {
    let (&mut count, rest) = key.split_first_mut()?;
    rest.get_mut(..count as usize)
}

/// One thread's means of making states.
pub(crate) struct Misere {
    pub(crate) tree_lives: u16,
    forest: Forest,
    /// It works out trees while another generator is in the middle of a land.
    generator: Generator,
    values: HashMap<Box<[u32]>, Value>,
    max_memos: usize,
    max_tree_bytes: usize,
    trees: Vec<Value>,
}

impl Misere {
    /// One for each thread. They share their trees, and hold at most about `bytes` between them.
    pub(crate) fn team(threads: usize, bytes: usize) -> Vec<Self> {
        let forest = Forest::new();
        let member = |_| Self {
            tree_lives: USUAL_TREE_LIVES,
            forest: forest.share(),
            generator: Generator::default(),
            values: HashMap::default(),
            max_memos: bytes / 2 / threads / BYTES_PER_MEMO,
            max_tree_bytes: bytes / 2,
            trees: Vec::new(),
        };
        (0..threads).map(member).collect()
    }

    pub(crate) fn work(&self) -> u64 {
        self.generator.work
    }

    /// Whether the trees, which cannot be forgotten, have outgrown their share of the memory.
    pub(crate) fn is_full(&self) -> bool {
        self.forest.bytes() > self.max_tree_bytes
    }

    /// The value of a game with these options.
    pub(crate) fn value_with(&mut self, options: Vec<Value>) -> Value {
        self.forest.value(options)
    }

    /// The options of a tree that any thread has made.
    #[cfg(feature = "cluster")]
    pub(crate) fn options(&mut self, tree: Value) -> Vec<Value> {
        self.forest.catch_up(tree);
        self.forest.tree(tree).options.to_vec()
    }

    fn value_of(&mut self, land: &[u32]) -> Value {
        if let Some(&value) = self.values.get(land) {
            return value;
        }
        let (mut lands, mut ends) = (Keys::default(), vec![0]);
        let _ = self.generator.children(land, &mut lands, &mut |lands: &mut Keys, _| {
            ends.push(lands.len());
            ControlFlow::Continue(())
        });
        let mut option = |child: &[usize]| {
            (child[0]..child[1]).fold(0, |sum, index| {
                let value = self.value_of(lands.get(index).0);
                self.forest.sum(sum, value)
            })
        };
        let options = ends.windows(2).map(&mut option).collect();
        let value = self.forest.value(options);
        self.values.insert(land.into(), value);
        value
    }

    /// Adds the state of these trees and lands to `keys`, after a `*1` if it has one to spare.
    pub(crate) fn add_state<'a>(
        &mut self,
        trees: impl Iterator<Item = Value>,
        lands: impl Iterator<Item = (&'a [u32], &'a Traits)>,
        keys: &mut Keys,
    ) {
        let (mut large, mut whole) =
            (smallvec::SmallVec::<[&[u32]; 8]>::new(), Traits { lives: 2, ..Traits::default() });
        self.trees.clear();
        self.trees.extend(trees);
        for (land, traits) in lands {
            if traits.lives <= self.tree_lives {
                // Forgetting in the middle of a tree could take exponential time, so it is done between them.
                if self.values.len() > self.max_memos {
                    self.values.clear();
                }
                self.forest.forget_sums_over(self.max_memos);
                let value = self.value_of(land);
                self.trees.push(value);
            } else {
                large.push(land);
                whole.add(traits);
            }
        }
        if self.trees.iter().fold(0, |stars, value| stars ^ value) % 2 == 1 {
            keys.push(STAR, Traits { lives: 2, ..Traits::default() });
        }
        self.trees.retain_mut(|value| {
            *value &= !1;
            *value != 0
        });
        self.trees.sort_unstable();
        large.sort_unstable();
        for tree in self.trees.iter().map(|&value| self.forest.tree(value)) {
            whole.lives += tree.height;
            whole.moves += tree.options.len() as f32;
        }
        let lands = large.iter().flat_map(|land| [land.len() as u32].into_iter().chain(land.iter().copied()));
        keys.push(
            [self.trees.len() as u32].into_iter().chain(self.trees.iter().copied()).chain(lands),
            whole,
        );
        self.generator.work += STATE_WORK;
    }

    /// Adds each child of a state to `keys`, and calls `visit` after each.
    pub(crate) fn children(
        &mut self,
        generator: &mut Generator,
        key: &[u32],
        keys: &mut Keys,
        visit: &mut impl Visit,
    ) -> ControlFlow<()> {
        if key == STAR {
            let first = keys.len();
            return visit(keys, first);
        }

        let ((trees, land_keys), [mut lands, mut child]) = (parts(key), <[Keys; 2]>::default());
        self.forest.catch_up(trees.last().copied().unwrap_or(0));

        land_keys.for_each(|land| lands.push(land.iter().copied(), generator.traits(land)));

        for index in (0..trees.len()).filter(|&index| index == 0 || trees[index] != trees[index - 1]) {
            for &option in self.forest.tree(trees[index]).options.clone().iter() {
                let (first, others) = (keys.len(), trees[..index].iter().chain(&trees[index + 1..]));
                self.add_state(others.copied().chain([option]), lands.iter(), keys);
                visit(keys, first)?;
            }
        }
        for index in
            (0..lands.len()).filter(|&index| index == 0 || lands.get(index).0 != lands.get(index - 1).0)
        {
            generator.children(lands.get(index).0, &mut child, &mut |child: &mut Keys, _| {
                let (first, others) =
                    (keys.len(), lands.iter().take(index).chain(lands.iter().skip(index + 1)));
                self.add_state(trees.iter().copied(), others.chain(child.iter()), keys);
                child.clear();
                visit(keys, first)
            })?;
        }

        ControlFlow::Continue(())
    }
}
