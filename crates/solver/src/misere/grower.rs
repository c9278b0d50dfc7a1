//! The reduced trees of small lands.

use std::ops::ControlFlow;

use foldhash::HashMap;

use super::forest::{Forest, Value};
use crate::effort::{Stop, Stopped};
use crate::packed::{Generator, Keys, Order};

/// About the bytes that it takes to remember a small land's tree, or a sum of two trees.
const BYTES_PER_MEMO: usize = 160;

/// Lands that are worked out between two looks at whether to stop.
const LANDS_PER_LOOK: usize = 64;

pub(super) struct Grower {
    pub(super) forest: Forest,
    /// It works out trees while another generator is in the middle of a land.
    generator: Generator,
    values: HashMap<Box<[u32]>, Value>,
    max_memos: usize,
    /// Working space, one for each land on the way down.
    spare: Vec<Children>,
}

#[derive(Default)]
struct Children {
    /// The lands whose trees were not known when they were met.
    unknown: Keys,
    /// For each child: the sum of its known trees, and where its unknown lands end.
    sums: Vec<(Value, usize)>,
    options: Vec<Value>,
}

impl Grower {
    pub(super) fn new(forest: Forest, bytes: usize) -> Self {
        let (generator, values, spare) = Default::default();
        Self { forest, generator, values, max_memos: bytes / BYTES_PER_MEMO, spare }
    }

    pub(super) fn work(&self) -> u64 {
        self.generator.work()
    }

    #[inline]
    pub(super) fn value_of(&mut self, land: &[u32], stop: &Stop) -> Result<Value, Stopped> {
        if let Some(&value) = self.values.get(land) {
            return Ok(value);
        }
        // Forgetting in the middle of a tree could take exponential time, so it is done between them.
        if self.values.len() > self.max_memos {
            self.values.clear();
        }
        self.forest.forget_sums_over(self.max_memos);
        self.grow(land, stop)
    }

    fn grow(&mut self, land: &[u32], stop: &Stop) -> Result<Value, Stopped> {
        if self.values.len() % LANDS_PER_LOOK == LANDS_PER_LOOK - 1 && stop() {
            return Err(Stopped);
        }
        let mut children = self.spare.pop().unwrap_or_default();
        let Children { unknown, sums, options } = &mut children;
        unknown.clear();
        sums.clear();
        options.clear();
        let _ = self.generator.children(land, Order::Any, |child| {
            let mut sum = 0;
            for (key, lives) in child.plain().iter() {
                match self.values.get(key) {
                    Some(&value) => sum = self.forest.sum(sum, value),
                    None => unknown.push(key, lives),
                }
            }
            sums.push((sum, unknown.len()));
            ControlFlow::Continue(())
        });
        let mut start = 0;
        for &(mut sum, end) in sums.iter() {
            for (key, _) in (start..end).map(|index| unknown.get(index)) {
                let value = self.values.get(key).copied().map_or_else(|| self.grow(key, stop), Ok)?;
                sum = self.forest.sum(sum, value);
            }
            options.push(sum);
            start = end;
        }
        let value = self.forest.value(options);
        self.values.insert(land.into(), value);
        self.spare.push(children);
        Ok(value)
    }
}
