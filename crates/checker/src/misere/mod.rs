//! Proofs of misère play.
//!
//! A proof is a list of sums that are claimed to be lost. A sum is lost if it has a move and each of its children
//! is a win. A child is a win if it has no move, or a move to a loss, or is itself one move from a loss.
//! Small lands are replaced by trees that are worked out here. A tree that the file defines is just another game.

mod sums;
mod trees;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;
use sprouts_rules::{Land, Lands, Likeness, Loss, MisereLine, TreeName};
use sums::{Sum, Sums, lock, text};
use trees::{EMPTY, STAR, Tree};

use crate::audit::{Claims, Finding, Grounds, Halt};
use crate::{Rejection, Stop};

/// The moves of this many lands are remembered, which bounds the memory.
const MAX_KNOWN: usize = 1 << 20;

/// A land's child whose large lands are all in claims.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Child {
    large: SmallVec<[u32; 4]>,
    /// Its small lands: the trees that are known, and the others, which are slow to work out and may not be needed.
    trees: SmallVec<[u32; 4]>,
    small: Box<[Land]>,
}

/// Whether a sum is a win, and the claim that says so, if one is needed.
type Outcome = (bool, Option<usize>);

pub(crate) struct Losses {
    sums: Sums,
    claims: Vec<(Loss, Sum<Land>)>,
    /// A number for each large land in the claims.
    numbers: HashMap<Likeness, usize>,
    /// The claim for each sum of large lands and trees. It can be lost beside one heap only.
    places: HashMap<Vec<usize>, HashMap<Vec<Tree>, usize>>,
    children: Mutex<HashMap<Likeness, Arc<[Child]>>>,
}

fn reject(loss: &Loss, cause: String) -> Rejection {
    Rejection { line: Some(loss.line), position: loss.lands.to_string(), cause }
}

impl Losses {
    pub(crate) fn new(proof: impl IntoIterator<Item = MisereLine>) -> Result<Self, Rejection> {
        let (claims, numbers, places, children) = Default::default();
        let (mut losses, mut defined) =
            (Self { sums: Sums::new(), claims, numbers, places, children }, vec![EMPTY]);
        for line in proof {
            let sums = &mut losses.sums;
            let tree = |sums: &Sums, name: &TreeName| {
                let tree = defined.get(name.number).copied().unwrap_or(EMPTY);
                lock(&sums.trees).sum(tree, if name.has_star { STAR } else { EMPTY })
            };
            match line {
                MisereLine::TreeLives(lives) => sums.tree_lives = lives.min(MisereLine::MAX_TREE_LIVES),
                MisereLine::Tree { options, .. } => {
                    let options: BTreeSet<_> = options.iter().map(|name| tree(sums, name)).collect();
                    defined.push(lock(&sums.trees).simplest(options));
                }
                MisereLine::Loss(loss) => {
                    let trees = loss
                        .trees
                        .iter()
                        .fold(Sum::heap(loss.heap), |sum, name| sums.with_tree(sum, tree(sums, name)));
                    if let Ok(sum) = sums.plus(trees, loss.lands.clone(), &|| false) {
                        losses.add(loss, sum)?;
                    }
                }
            }
        }
        Ok(losses)
    }

    fn add(&mut self, loss: Loss, sum: Sum<Land>) -> Result<(), Rejection> {
        let number = |land| {
            let next = self.numbers.len();
            *self.numbers.entry(Likeness::of(land)).or_insert(next)
        };
        let lands = Sum::heap(0).with_lands(sum.lands.iter().map(number)).lands;
        let place =
            *self.places.entry(lands).or_default().entry(sum.trees.clone()).or_insert(self.claims.len());
        match self.claims.get(place) {
            None => self.claims.push((loss, sum)),
            Some((_, earlier)) if earlier.heap == sum.heap => {}
            Some((earlier, _)) => {
                return Err(reject(&loss, format!("is lost beside another heap on line {}", earlier.line)));
            }
        }
        Ok(())
    }

    fn number(&self, land: &Land) -> Option<usize> {
        self.numbers.get(&Likeness::of(land)).copied()
    }

    /// The claim about this sum with whatever heap, and whether it is about this heap.
    fn claim(&self, sum: &Sum<usize>) -> Option<(usize, bool)> {
        let place = *self.places.get(&sum.lands)?.get(&sum.trees)?;
        Some((place, self.claims[place].1.heap == sum.heap))
    }

    fn children_of(&self, land: &Land) -> Arc<[Child]> {
        let likeness = Likeness::of(land);
        if let Some(children) = lock(&self.children).get(&likeness) {
            return children.clone();
        }
        let children = BTreeSet::from_iter(land.children().filter_map(|child| {
            let ((mut small, large), mut trees) = (self.sums.part(child), SmallVec::new());
            let large = large.iter().map(|land| Some(self.number(land)? as u32)).collect::<Option<_>>()?;
            small.retain(|land| {
                self.sums.known_tree(&Likeness::of(land)).map(|tree| trees.push(tree as u32)).is_none()
            });
            Some(Child { large, trees, small: small.into() })
        }));
        let children = Arc::from_iter(children);
        let mut known = lock(&self.children);
        if known.len() >= MAX_KNOWN {
            known.clear();
        }
        known.insert(likeness, Arc::clone(&children));
        children
    }

    /// `parent` is the claim that is being checked, which may not speak for itself.
    fn outcome(&self, sum: &Sum<Land>, parent: Option<usize>, stop: &Stop) -> Result<Option<Outcome>, Halt> {
        let numbers = Vec::from_iter(sum.lands.iter().map(|land| self.number(land)));
        let without = |index: usize| {
            let lands =
                numbers.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, &number)| number);
            let lands: Vec<usize> = lands.collect::<Option<_>>()?;
            Some(Sum { trees: sum.trees.clone(), ..Sum::heap(sum.heap).with_lands(lands) })
        };
        let whole = without(usize::MAX);
        // A loss beside another heap is a move away from this sum, or has this sum as a child.
        if let Some((place, is_lost)) =
            whole.as_ref().and_then(|whole| self.claim(whole)).filter(|&(place, _)| Some(place) != parent)
        {
            return Ok(Some((!is_lost, Some(place))));
        }
        // Of the lone Nim heaps, only that of one is lost.
        if sum.is_heap() {
            return Ok(Some((sum.heap != 1, None)));
        }
        let is_wanted = |sum: &Sum<usize>| sum.lands.is_empty() || self.places.contains_key(&sum.lands);
        let mut children =
            whole.filter(is_wanted).map_or(Vec::new(), |whole| self.sums.children_beside_lands(&whole));
        for (land, rest) in
            sum.lands.iter().enumerate().filter_map(|(index, land)| Some((land, without(index)?)))
        {
            for Child { large, trees, small } in self.children_of(land).iter() {
                let child = rest.clone().with_lands(large.iter().map(|&number| number as usize));
                if is_wanted(&child) {
                    let child = trees.iter().fold(child, |sum, &tree| self.sums.with_tree(sum, tree as Tree));
                    children.push(self.sums.with_small(child, small, stop)?);
                }
            }
        }
        if children.iter().any(|child| child.is_heap() && child.heap == 1) {
            return Ok(Some((true, None)));
        }
        let lost = children.iter().filter_map(|child| self.claim(child)).filter(|&(_, is_lost)| is_lost);
        Ok(lost.min().map(|(place, _)| (true, Some(place))))
    }
}

impl Claims for Losses {
    fn find(&self, position: &Lands, stop: &Stop) -> Result<Finding, Halt> {
        let sum = self.sums.plus(Sum::heap(0), position.clone(), stop)?;
        let (wins, claim) = self.outcome(&sum, None, stop)?.ok_or_else(|| {
            let cause = "is not lost in the proof, and has no move to a position that is".into();
            Halt::Rejected(Rejection { line: None, position: position.to_string(), cause })
        })?;
        Ok(Finding { wins, nimber: None, grounds: Vec::from_iter(claim) })
    }

    fn check(&self, place: usize, stop: &Stop) -> Result<Grounds, Halt> {
        let (loss, sum) = &self.claims[place];
        let children = HashSet::<_>::from_iter(self.sums.children(sum, stop)?);
        let (mut grounds, mut faults) = (BTreeSet::new(), BTreeSet::new());
        faults.extend(children.is_empty().then(|| "has no move, which is a win in misère".into()));
        for child in &children {
            match self.outcome(child, Some(place), stop)? {
                Some((true, claim)) => grounds.extend(claim),
                Some((false, _)) => _ = faults.insert(format!("so is its child {}", text(child))),
                None => _ = faults.insert(format!("nothing shows a win for its child {}", text(child))),
            }
        }
        // Trees are numbered as threads come to them, so the children have no order that lasts.
        match faults.pop_last() {
            Some(fault) => Err(Halt::Rejected(reject(loss, format!("is given as lost, but {fault}")))),
            None => Ok(grounds.into_iter().collect()),
        }
    }

    fn line(&self, place: usize) -> usize {
        self.claims[place].0.line
    }

    fn text(&self, place: usize) -> String {
        let Loss { lands, trees, heap, .. } = &self.claims[place].0;
        let trees =
            trees.iter().map(|name| format!(" t{}{}", name.number, if name.has_star { "'" } else { "" }));
        format!("{lands}{} *{heap}\nlost", String::from_iter(trees))
    }
}
