//! Misère keys between processes, each of which numbers its trees in the order that it met them.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::ClusterError;
use super::facts::Fact;
use crate::misere::{self, Value};
use crate::{Solver, Unsolved};

/// A tree and its options, as the sender numbers them.
#[derive(Serialize, Deserialize)]
pub(super) struct Definition(Value, Vec<Value>);

/// One end of the line between a worker and its coordinator. In normal play it has nothing to do.
#[derive(Default)]
pub(super) struct Glossary {
    /// Our trees that the other end has been told.
    told: HashSet<Value>,
    /// Its trees, under our numbers.
    heard: HashMap<Value, Value>,
}

/// The trees that these facts name.
pub(super) fn named<'a>(solver: &Solver, facts: impl IntoIterator<Item = &'a Fact>) -> Vec<Value> {
    let facts = facts.into_iter().take_while(|_| solver.is_misere());
    let trees = HashSet::from_iter(facts.flat_map(|fact| misere::parts(&fact.key).0.iter().copied()));
    trees.into_iter().collect()
}

impl Glossary {
    /// Defines those of `trees` and the trees under them that the other end does not know, oldest first.
    pub(super) fn tell(&mut self, solver: &mut Solver, mut trees: Vec<Value>) -> Vec<Definition> {
        let (Some(misere), mut definitions) = (solver.misere_mover(), Vec::new()) else { return Vec::new() };
        while let Some(tree) = trees.pop() {
            if tree != 0 && self.told.insert(tree) {
                let options = misere.options(tree);
                trees.extend(options.iter().map(|option| option & !1));
                definitions.push(Definition(tree, options));
            }
        }
        definitions.sort_unstable_by_key(|definition| definition.0);
        definitions
    }

    pub(super) fn hear(
        &mut self,
        solver: &mut Solver,
        definitions: &[Definition],
    ) -> Result<(), ClusterError> {
        let Some(misere) = solver.misere_mover() else { return Ok(()) };
        for Definition(tree, options) in definitions {
            let options = options.iter().map(|&option| self.ours(option)).collect::<Result<_, _>>()?;
            self.heard.insert(*tree, misere.value_with(options));
        }
        if misere.is_full() { Err(Unsolved::OutOfMemory.into()) } else { Ok(()) }
    }

    fn ours(&self, theirs: Value) -> Result<Value, ClusterError> {
        let tree = if theirs < 2 { Some(&0) } else { self.heard.get(&(theirs & !1)) };
        Ok(tree.ok_or(ClusterError::OutOfStep)? ^ (theirs % 2))
    }

    /// Puts a fact from the other end into our numbers.
    pub(super) fn translate(&self, solver: &Solver, fact: &mut Fact) -> Result<(), ClusterError> {
        if solver.is_misere() {
            let trees = misere::trees_mut(&mut fact.key).ok_or(ClusterError::OutOfStep)?;
            for tree in trees.iter_mut() {
                *tree = self.ours(*tree)?;
            }
            trees.sort_unstable();
        }
        Ok(())
    }
}
