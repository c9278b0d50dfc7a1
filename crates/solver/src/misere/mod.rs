//! Misère play, made to look like normal play to the search.
//!
//! Lands cannot be solved apart in misère, so a whole position is one *state*: its large lands, and the reduced
//! tree of each small one. Two facts carry over. A state is lost beside exactly one Nim heap, the least that no
//! child is lost beside; and a `*1` can go on that heap. So the search treats a state as a land with that
//! heap as its nimber. The empty state is won, and is lost beside a `*1`: it has no key, and counts as a heap of 1.

mod forest;
mod grower;
mod state;
mod text;

use std::ops::ControlFlow;

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::effort::{Stop, Stopped};
use crate::packed::{Generator, Keys, Order};
use forest::Forest;
pub(crate) use forest::Value;
use grower::Grower;
use state::Adder;
pub(crate) use state::parts;
#[cfg(feature = "cluster")]
pub(crate) use state::trees_mut;
pub(crate) use text::text;

/// The work of building one state, beside that of its lands.
const STATE_WORK: u64 = 8;

/// Lands of up to this many lives become trees. More pays only in searches of a minute or so.
const USUAL_TREE_LIVES: u16 = 11;

/// About the bytes that it takes to remember a land's children, beside their words.
const BYTES_PER_LAND: usize = 100;

/// A land with more words of children than this is too rare to remember.
const MAX_WORDS: usize = 1 << 14;

/// One thread's means of making states.
pub(crate) struct Misere {
    pub(crate) tree_lives: u16,
    grower: Grower,
    max_tree_bytes: usize,
    adder: Adder,
    /// The children of large lands, each a sum after its length. One land is as a rule in several states.
    known: HashMap<Box<[u32]>, Box<[u32]>>,
    known_bytes: usize,
    max_known_bytes: usize,
    /// What a move leaves as it is, and the children so far of the land that it is made in.
    rest: Vec<u32>,
    children: Vec<u32>,
    work: u64,
}

impl Misere {
    /// One for each thread. They share their trees, and hold at most about `bytes` between them.
    pub(crate) fn team(threads: usize, bytes: usize) -> Vec<Self> {
        let forest = Forest::new();
        (0..threads).map(|_| Self::with_forest(forest.share(), bytes / 2 / threads, bytes / 2)).collect()
    }

    fn with_forest(forest: Forest, memo_bytes: usize, max_tree_bytes: usize) -> Self {
        Self {
            tree_lives: USUAL_TREE_LIVES,
            grower: Grower::new(forest, memo_bytes / 2),
            max_tree_bytes,
            adder: Adder::default(),
            known: HashMap::default(),
            known_bytes: 0,
            max_known_bytes: memo_bytes / 2,
            rest: Vec::new(),
            children: Vec::new(),
            work: 0,
        }
    }

    pub(crate) fn work(&self) -> u64 {
        self.work + self.grower.work()
    }

    /// Whether the trees, which cannot be forgotten, have outgrown their share of the memory.
    pub(crate) fn is_full(&self) -> bool {
        self.grower.forest.bytes() > self.max_tree_bytes
    }

    pub(crate) fn is_half_full(&self) -> bool {
        2 * self.grower.forest.bytes() > self.max_tree_bytes
    }

    /// The value of a game with these options.
    pub(crate) fn value_with(&mut self, mut options: Vec<Value>) -> Value {
        self.grower.forest.value(&mut options)
    }

    /// The height of a tree that this thread has met, and how many options it has.
    pub(crate) fn size(&self, tree: Value) -> (u16, usize) {
        let tree = self.grower.forest.tree(tree);
        (tree.height, tree.options.len())
    }

    /// The options of a tree that any thread has made.
    #[cfg(feature = "cluster")]
    pub(crate) fn options(&mut self, tree: Value) -> Vec<Value> {
        self.grower.forest.catch_up(tree);
        self.grower.forest.tree(tree).options.to_vec()
    }

    /// The state of these trees and plain lands.
    pub(crate) fn state(&mut self, trees: &[Value], lands: &Keys, stop: &Stop) -> Result<&Keys, Stopped> {
        self.rest.clear();
        state::write(trees, [].into_iter(), &mut self.rest);
        self.children.clear();
        self.add_child(lands, stop)?;
        self.adder.add([&self.rest, &self.children[1..]], &self.grower.forest);
        Ok(&self.adder.state)
    }

    fn add_child(&mut self, lands: &Keys, stop: &Stop) -> Result<(), Stopped> {
        let (mut trees, start) = (SmallVec::<[Value; 8]>::new(), self.children.len());
        for (land, _) in lands.iter().filter(|&(_, lives)| lives <= self.tree_lives) {
            trees.push(self.grower.value_of(land, stop)?);
        }
        self.children.push(0);
        state::write(&trees, lands.iter().filter(|&(_, lives)| lives > self.tree_lives), &mut self.children);
        self.children[start] = (self.children.len() - start) as u32;
        Ok(())
    }

    /// Calls `visit` with each child of a state, and says whether it broke off.
    pub(crate) fn children(
        &mut self,
        generator: &mut Generator,
        key: &[u32],
        order: Order,
        stop: &Stop,
        visit: &mut impl FnMut(&Keys) -> ControlFlow<()>,
    ) -> Result<bool, Stopped> {
        let (trees, lands) = parts(key);
        self.grower.forest.catch_up(trees.last().copied().unwrap_or(0));
        for index in (0..trees.len()).filter(|&index| index == 0 || trees[index] != trees[index - 1]) {
            let others =
                SmallVec::<[Value; 8]>::from_iter(trees[..index].iter().chain(&trees[index + 1..]).copied());
            self.rest.clear();
            state::write(&others, lands.clone(), &mut self.rest);
            for &option in self.grower.forest.tree(trees[index]).options.iter() {
                self.adder.add([&self.rest, &[1, option]], &self.grower.forest);
                self.work += STATE_WORK;
                if visit(&self.adder.state).is_break() {
                    return Ok(true);
                }
            }
        }
        let mut before: &[u32] = &[];
        for (index, (land, _)) in lands.clone().enumerate() {
            self.rest.clear();
            state::write(
                trees,
                lands.clone().take(index).chain(lands.clone().skip(index + 1)),
                &mut self.rest,
            );
            if std::mem::replace(&mut before, land) != land
                && self.moves_in(land, generator, order, stop, visit)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The same for the children by a move in one land, with [`rest`](Self::rest) beside them.
    fn moves_in(
        &mut self,
        land: &[u32],
        generator: &mut Generator,
        order: Order,
        stop: &Stop,
        visit: &mut impl FnMut(&Keys) -> ControlFlow<()>,
    ) -> Result<bool, Stopped> {
        if let Some(children) = self.known.get_mut(land) {
            let mut start = 0;
            while let Some(&length) = children.get(start) {
                let end = start + length as usize;
                self.adder.add([&self.rest, &children[start + 1..end]], &self.grower.forest);
                self.work += STATE_WORK;
                if visit(&self.adder.state).is_break() {
                    // What has won once is likely to win again.
                    children[..end].rotate_left(start);
                    return Ok(true);
                }
                start = end;
            }
            return Ok(false);
        }
        self.children.clear();
        let mut result = Ok(false);
        let _ = generator.children(land, order, |child| {
            self.children.truncate(MAX_WORDS);
            let start = self.children.len();
            result = self.add_child(child.plain(), stop).map(|()| {
                self.adder.add([&self.rest, &self.children[start + 1..]], &self.grower.forest);
                self.work += STATE_WORK;
                visit(&self.adder.state).is_break()
            });
            if result == Ok(false) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if result == Ok(false) && self.children.len() < MAX_WORDS {
            self.remember(land);
        }
        result
    }

    fn remember(&mut self, land: &[u32]) {
        if self.known_bytes > self.max_known_bytes {
            (self.known, self.known_bytes) = Default::default();
        }
        self.known_bytes += BYTES_PER_LAND + size_of_val(&self.children[..]);
        self.known.insert(land.into(), self.children[..].into());
    }
}
