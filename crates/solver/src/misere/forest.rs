//! Reduced canonical trees: the simplest game that plays like a given one in every misère sum.
//!
//! Each is kept as a tree that has no `*1` to spare, and a bit for a `*1` beside it, since two of those cancel.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

/// Twice the number of a tree, plus 1 for a `*1` beside it. 0 is the game with no move.
pub(crate) type Value = u32;

/// About the bytes that a tree takes, beside its options.
const BYTES_PER_TREE: usize = 112;

pub(super) struct Tree {
    /// In order. A tree's options are older than it.
    pub(super) options: Arc<[Value]>,
    /// The length of its longest game.
    pub(super) height: u16,
    /// Whether the player to move loses it alone, and with a `*1`.
    loses: [bool; 2],
}

/// Every tree that any thread has made.
struct Nursery {
    trees: Vec<Arc<Tree>>,
    names: HashMap<Arc<[Value]>, Value>,
    bytes: usize,
}

/// One thread's way to the trees. It takes the lock only to name one, or to catch up with the others.
pub(super) struct Forest {
    nursery: Arc<Mutex<Nursery>>,
    trees: Vec<Arc<Tree>>,
    bytes: usize,
    sums: HashMap<[Value; 2], Value>,
}

impl Forest {
    pub(super) fn new() -> Self {
        let trees = vec![Arc::new(Tree { options: [].into(), height: 0, loses: [false, true] })];
        let nursery = Nursery { trees: trees.clone(), names: HashMap::default(), bytes: 0 };
        Self { nursery: Arc::new(nursery.into()), trees, bytes: 0, sums: HashMap::default() }
    }

    /// Another way to the same trees.
    pub(super) fn share(&self) -> Self {
        Self {
            nursery: self.nursery.clone(),
            trees: self.trees.clone(),
            bytes: self.bytes,
            sums: HashMap::default(),
        }
    }

    /// Learns the trees that other threads have made, if `value` is one of them.
    pub(super) fn catch_up(&mut self, value: Value) {
        if value as usize / 2 >= self.trees.len() {
            let nursery = self.nursery.lock().unwrap_or_else(PoisonError::into_inner);
            self.trees.extend_from_slice(&nursery.trees[self.trees.len()..]);
            self.bytes = nursery.bytes;
        }
    }

    /// The size of the trees, which can never be forgotten.
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn forget_sums_over(&mut self, most: usize) {
        if self.sums.len() > most {
            self.sums.clear();
        }
    }

    pub(super) fn tree(&self, value: Value) -> &Tree {
        &self.trees[value as usize / 2]
    }

    fn height(&self, value: Value) -> u16 {
        self.tree(value).height + (value % 2) as u16
    }

    fn loses(&self, value: Value) -> bool {
        self.tree(value).loses[value as usize % 2]
    }

    fn options(&self, value: Value) -> impl Iterator<Item = Value> {
        let star = value % 2;
        self.tree(value).options.iter().map(move |option| option ^ star).chain((star == 1).then(|| value - 1))
    }

    fn has_option(&self, value: Value, option: Value) -> bool {
        let star = value % 2;
        (star == 1 && option == value - 1) || self.tree(value).options.binary_search(&(option ^ star)).is_ok()
    }

    /// The value of a game with these options.
    pub(super) fn value(&mut self, options: &mut Vec<Value>) -> Value {
        options.sort_unstable();
        options.dedup();
        let Some(&tallest) = options.iter().max_by_key(|&&option| self.height(option)) else { return 0 };
        let has = |option: Value| options.binary_search(&option).is_ok();
        // Conway's rule: a game is a simpler one if it has all that one's options, and each of its others can be
        // answered by a move to that one. If that one is empty, the game must also be a win, as it is.
        let is_same = |&simpler: &Value| {
            self.options(simpler).all(has)
                && options
                    .iter()
                    .all(|&option| self.has_option(simpler, option) || self.has_option(option, simpler))
                && (simpler != 0 || options.iter().any(|&option| self.loses(option)))
        };
        let is_this_less_a_star = |&&tree: &&Value| {
            tree % 2 == 0
                && self.tree(tree).options.len() + 1 == options.len()
                && self.options(tree + 1).all(has)
        };
        let known = self
            .options(tallest)
            .find(is_same)
            .or_else(|| Some(options.iter().find(is_this_less_a_star)? + 1));
        known.unwrap_or_else(|| self.name(options, self.height(tallest) + 1))
    }

    fn name(&mut self, options: &[Value], height: u16) -> Value {
        let alone = !options.iter().any(|&option| self.loses(option));
        let loses = [alone, !alone && !options.iter().any(|&option| self.loses(option ^ 1))];
        let mut nursery = self.nursery.lock().unwrap_or_else(PoisonError::into_inner);
        let value = nursery.names.get(options).copied().unwrap_or_else(|| {
            let (value, options) = (2 * nursery.trees.len() as Value, Arc::<[Value]>::from(options));
            nursery.bytes += BYTES_PER_TREE + size_of_val(&*options);
            nursery.names.insert(options.clone(), value);
            nursery.trees.push(Arc::new(Tree { options, height, loses }));
            value
        });
        drop(nursery);
        self.catch_up(value);
        value
    }

    /// The value of two games side by side.
    pub(super) fn sum(&mut self, a: Value, b: Value) -> Value {
        let (star, pair @ [low, high]) = ((a ^ b) % 2, [a.min(b) & !1, a.max(b) & !1]);
        if low == 0 {
            return high ^ star;
        }
        if let Some(value) = self.sums.get(&pair) {
            return value ^ star;
        }
        let mut options = Vec::new();
        for (moved, other) in [(low, high), (high, low)] {
            options.extend(self.tree(moved).options.clone().iter().map(|&option| self.sum(option, other)));
        }
        let value = self.value(&mut options);
        self.sums.insert(pair, value);
        value ^ star
    }
}
