//! Cutting what the table knows down to a proof.
//!
//! A line `land nimber` has *needs*: no child has that nimber, and some child has each lower one. A need
//! can be met in several *ways*, each a set of smaller lines. Lines are taken from the largest down, and one
//! is kept only if some need has no way left without it. So no line of the result can be spared.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt;
use std::ops::ControlFlow;

use sprouts_rules::{Lands, Likeness};

use crate::mover::Mover;
use crate::packed::Keys;
use crate::search::sum;
use crate::solver::{Packed, unload, unpack};
use crate::table::{Id, Table};
use crate::{Effort, Solver, Unsolved};

/// About the bytes that it takes to keep a line, and to note one line of one way.
const BYTES_PER_LINE: usize = 1024;
const BYTES_PER_MENTION: usize = 48;

/// The lines that prove a result. It prints as a file for the checker, largest position first.
#[derive(Clone, Debug)]
pub struct Proof {
    text: String,
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

type Way = Vec<Id>;

/// A need that the table cannot meet, because a database gave a nimber without all that is under it.
enum Gap {
    SumIsNot(Vec<Packed>, u32),
    HasChild(Vec<u32>, u32),
}

struct Pruner<'a> {
    table: &'a Table,
    mover: &'a mut Mover,
    /// The ways that are left for each need.
    needs: Vec<Vec<Way>>,
    /// The lines still to be judged, smallest first, and the needs that mention each.
    waiting: BTreeMap<(u32, Id), Vec<usize>>,
    /// The known children of a land that have a given nimber.
    witnesses: HashMap<(Box<[u32]>, u32), Vec<Way>>,
    gaps: Vec<Gap>,
    bytes: usize,
}

impl Solver {
    /// One proof of who wins each of `positions`, or with `of_nimber` of their nimbers. It solves whatever is
    /// missing.
    ///
    /// Picking the lines is not counted in expansions or work, and starts again if it is stopped.
    pub fn prove(&mut self, positions: &[Lands], of_nimber: bool, effort: Effort) -> Result<Proof, Unsolved> {
        let sums: Vec<_> = positions.iter().map(|position| self.begin(position, effort)).collect();
        let mut goals = Vec::new();
        for lands in sums {
            let is_exact = of_nimber || !self.sum_wins(&lands, 0, effort)?;
            if is_exact {
                self.sum_nimber(&lands, effort)?;
            }
            goals.push((lands, is_exact));
        }
        let mut gaps_before = None;
        loop {
            if self.table.bytes() > self.memory / 2 {
                self.table.shrink();
            }
            let space = self.memory.saturating_sub(self.table.bytes());
            let (table, mover) = (&self.table, &mut self.scratches[0].mover);
            let mut pruner = Pruner {
                table,
                mover,
                needs: vec![],
                waiting: BTreeMap::new(),
                witnesses: HashMap::new(),
                gaps: vec![],
                bytes: 0,
            };
            for (lands, is_exact) in &goals {
                if *is_exact {
                    pruner.need(vec![lands.iter().filter_map(|land| table.find(&land.key)).collect()]);
                } else {
                    pruner.need_sum_is_not(lands.clone(), 0);
                }
            }
            let (lines, gaps) = (pruner.run(space, effort)?, pruner.gaps);
            if gaps.is_empty() {
                let mut text = Vec::new();
                mover.write(lines.iter().cloned(), &mut text).expect("writing to memory does not fail");
                return Ok(Proof { text: String::from_utf8_lossy(&text).into() });
            }
            if gaps_before.replace(table.solved()) == Some(table.solved()) {
                let names: Vec<String> = positions.iter().map(Lands::to_string).collect();
                return Err(Unsolved::Contradiction(names.join(", ")));
            }
            gaps.into_iter().try_for_each(|gap| self.fill(gap, effort))?;
        }
    }

    fn fill(&mut self, gap: Gap, effort: Effort) -> Result<(), Unsolved> {
        match gap {
            Gap::SumIsNot(lands, heap) => {
                if self.winning_move(&lands, heap, effort)?.is_none()
                    && self.sum_nimber(&lands, effort)? == heap
                {
                    let texts: Vec<String> = lands.iter().map(|land| self.text(&land.key)).collect();
                    return Err(Unsolved::Contradiction(format!("a parent of {}!", texts.join("+"))));
                }
            }
            Gap::HasChild(key, nimber) => {
                self.child_with_nimber(
                    &Packed { key: key.into(), traits: Default::default() },
                    nimber,
                    effort,
                )?;
            }
        }
        Ok(())
    }
}

impl Pruner<'_> {
    fn run(&mut self, space: usize, effort: Effort) -> Result<Vec<(Vec<u32>, u32)>, Unsolved> {
        let (mut lines, mut kept, mut likenesses) = (Vec::new(), HashSet::new(), HashMap::new());
        while let Some(((_, land), needs)) = self.waiting.pop_last() {
            if needs.iter().any(|&need| self.needs[need].iter().all(|way| way.contains(&land))) {
                if (effort.stop)() {
                    return Err(Unsolved::Paused);
                }
                if self.bytes > space {
                    return Err(Unsolved::OutOfMemory);
                }
                let (key, nimber): (Vec<u32>, _) =
                    (self.table.key(land).collect(), self.table.nimber(land).unwrap_or(0));
                // Now and then a land has two keys. One line serves for both.
                let (trees, lands) = self.mover.parts(&key);
                let number = |land: &[u32]| {
                    let next = likenesses.len();
                    *likenesses.entry(Likeness::of(&unpack([land].into_iter())[0])).or_insert(next)
                };
                let mut lands: Vec<usize> = lands.into_iter().map(number).collect();
                lands.sort_unstable();
                if kept.insert((trees.to_vec(), lands, nimber)) {
                    self.bytes += BYTES_PER_LINE;
                    self.add_needs_of(&key, nimber);
                    lines.push((key, nimber));
                }
            } else {
                needs.into_iter().for_each(|need| self.needs[need].retain(|way| !way.contains(&land)));
            }
        }
        Ok(lines)
    }

    fn add_needs_of(&mut self, key: &[u32], nimber: u32) {
        let mut children = BTreeMap::new();
        let _ = self.mover.children(key, &mut Keys::default(), &mut |keys: &mut Keys, _| {
            let child = unload(keys);
            let mut name: Vec<_> = child.iter().map(|land| land.key.clone()).collect();
            name.sort_unstable();
            children.insert(name, child);
            keys.clear();
            ControlFlow::Continue(())
        });
        children.into_values().for_each(|child| self.need_sum_is_not(child, nimber));
        for lower in 0..nimber {
            let ways = self.children_with_nimber(key, lower);
            if !self.need(ways) {
                self.gaps.push(Gap::HasChild(key.into(), lower));
            }
        }
    }

    /// Either every land has its line, or all but one, which has a move that makes the sum `nimber`.
    fn need_sum_is_not(&mut self, lands: Vec<Packed>, nimber: u32) {
        let (table, mut ways) = (self.table, Vec::new());
        let ids: Vec<Option<Id>> = lands.iter().map(|land| table.find(&land.key)).collect();
        if sum(table, ids.iter().copied()).is_some_and(|sum| sum != nimber) {
            ways.push(ids.iter().flatten().copied().collect());
        }
        for (index, land) in lands.iter().enumerate() {
            let others = || ids[..index].iter().chain(&ids[index + 1..]).copied();
            if let Some(rest) = sum(table, others()) {
                let moves = self.children_with_nimber(&land.key, nimber ^ rest);
                ways.extend(moves.into_iter().map(|way| way.into_iter().chain(others().flatten()).collect()));
            }
        }
        if !self.need(ways) {
            self.gaps.push(Gap::SumIsNot(lands, nimber));
        }
    }

    fn children_with_nimber(&mut self, key: &[u32], nimber: u32) -> Vec<Way> {
        let Self { table, mover, witnesses, bytes, .. } = self;
        let find = || {
            let mut ways = BTreeSet::new();
            let _ = mover.children(key, &mut Keys::default(), &mut |keys: &mut Keys, _| {
                let ids = || (0..keys.len()).map(|index| table.find(keys.get(index).0));
                if sum(table, ids()) == Some(nimber) {
                    ways.insert(ids().flatten().collect::<Way>());
                }
                keys.clear();
                ControlFlow::Continue(())
            });
            *bytes += (4 + ways.len()) * BYTES_PER_MENTION;
            Vec::from_iter(ways)
        };
        witnesses.entry((key.into(), nimber)).or_insert_with(find).clone()
    }

    /// Notes a need, and says whether there is any way to meet it.
    fn need(&mut self, ways: Vec<Way>) -> bool {
        for &land in ways.iter().flatten() {
            self.waiting.entry((self.table.lives(land), land)).or_default().push(self.needs.len());
            self.bytes += BYTES_PER_MENTION;
        }
        let is_met = !ways.is_empty();
        self.needs.push(ways);
        is_met
    }
}
