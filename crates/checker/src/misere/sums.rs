//! Sums of large lands, trees and a Nim heap.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

use foldhash::HashMap;
use sprouts_rules::{Land, Likeness};

use super::trees::{EMPTY, Tree, Trees};
use crate::Stop;
use crate::audit::Halt;

/// A position in the form in which a proof's lines are compared with it. Its large lands are spelled out, or numbered.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Sum<L> {
    /// In order.
    pub(super) lands: Vec<L>,
    /// In order. None is empty, or has a heap of one to spare.
    pub(super) trees: Vec<Tree>,
    pub(super) heap: usize,
}

impl<L: Clone + Ord> Sum<L> {
    pub(super) fn heap(heap: usize) -> Self {
        Self { lands: Vec::new(), trees: Vec::new(), heap }
    }

    pub(super) fn is_heap(&self) -> bool {
        self.lands.is_empty() && self.trees.is_empty()
    }

    pub(super) fn with_lands(mut self, lands: impl IntoIterator<Item = L>) -> Self {
        self.lands.extend(lands);
        self.lands.sort_unstable();
        self
    }
}

pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The trees of small lands, which all threads work out together. No lock is held while moves are made.
pub(super) struct Sums {
    /// A land with at most this many lives is small.
    pub(super) tree_lives: usize,
    pub(super) trees: Mutex<Trees>,
    known: RwLock<HashMap<Likeness, Tree>>,
}

impl Sums {
    pub(super) fn new() -> Self {
        Self { tree_lives: 0, trees: Trees::new().into(), known: RwLock::default() }
    }

    /// The small lands, and the large ones as GLOP would have them.
    pub(super) fn part(&self, lands: impl IntoIterator<Item = Land>) -> (Vec<Land>, Vec<Land>) {
        lands
            .into_iter()
            .map(|land| land.simplified().unwrap_or(land))
            .partition(|land| land.lives() <= self.tree_lives)
    }

    pub(super) fn known_tree(&self, land: &Likeness) -> Option<Tree> {
        self.known.read().unwrap_or_else(PoisonError::into_inner).get(land).copied()
    }

    fn tree_of(&self, land: &Land, stop: &Stop) -> Result<Tree, Halt> {
        let likeness = Likeness::of(land);
        if let Some(tree) = self.known_tree(&likeness) {
            return Ok(tree);
        }
        let tree = self.grow(land, stop)?;
        self.known.write().unwrap_or_else(PoisonError::into_inner).insert(likeness, tree);
        Ok(tree)
    }

    fn grow(&self, land: &Land, stop: &Stop) -> Result<Tree, Halt> {
        if stop() {
            return Err(Halt::Stopped);
        }
        let mut options = BTreeSet::new();
        for child in land.children() {
            let mut trees = self.part(child).0.into_iter().map(|land| self.tree_of(&land, stop));
            let first = trees.next().unwrap_or(Ok(EMPTY))?;
            options.insert(
                trees.try_fold(first, |sum, tree| tree.map(|tree| lock(&self.trees).sum(sum, tree)))?,
            );
        }
        Ok(lock(&self.trees).simplest(options))
    }

    pub(super) fn with_tree<L>(&self, mut sum: Sum<L>, tree: Tree) -> Sum<L> {
        // A heap of one adds to any heap as it does in normal play.
        let less = lock(&self.trees).without_star(tree);
        sum.heap ^= usize::from(less.is_some());
        sum.trees.extend(Some(less.unwrap_or(tree)).filter(|&tree| tree != EMPTY));
        sum.trees.sort_unstable();
        sum
    }

    pub(super) fn with_small<L>(&self, sum: Sum<L>, small: &[Land], stop: &Stop) -> Result<Sum<L>, Halt> {
        small.iter().try_fold(sum, |sum, land| Ok(self.with_tree(sum, self.tree_of(land, stop)?)))
    }

    pub(super) fn plus(
        &self,
        sum: Sum<Land>,
        lands: impl IntoIterator<Item = Land>,
        stop: &Stop,
    ) -> Result<Sum<Land>, Halt> {
        let (small, large) = self.part(lands);
        self.with_small(sum.with_lands(large), &small, stop)
    }

    /// The children by a move in the heap or in a tree.
    pub(super) fn children_beside_lands<L: Clone>(&self, sum: &Sum<L>) -> Vec<Sum<L>> {
        let mut children = Vec::from_iter((0..sum.heap).map(|heap| Sum { heap, ..sum.clone() }));
        for index in 0..sum.trees.len() {
            let mut rest = sum.clone();
            let options = lock(&self.trees).options(rest.trees.remove(index)).clone();
            children.extend(options.into_iter().map(|option| self.with_tree(rest.clone(), option)));
        }
        children
    }

    pub(super) fn children(&self, sum: &Sum<Land>, stop: &Stop) -> Result<Vec<Sum<Land>>, Halt> {
        let mut children = self.children_beside_lands(sum);
        for index in 0..sum.lands.len() {
            let mut rest = sum.clone();
            for child in rest.lands.remove(index).children() {
                children.push(self.plus(rest.clone(), child, stop)?);
            }
        }
        Ok(children)
    }
}

/// The sum as far as a position string can state it.
pub(super) fn text(sum: &Sum<Land>) -> String {
    let lands: Vec<String> = sum.lands.iter().map(Land::to_string).collect();
    let lands = if lands.is_empty() { "!".into() } else { lands.join("+") };
    match sum.trees.len() {
        0 => format!("{lands} *{}", sum.heap),
        1 => format!("{lands} *{} with a tree", sum.heap),
        trees => format!("{lands} *{} with {trees} trees", sum.heap),
    }
}
