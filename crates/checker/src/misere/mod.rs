//! Proofs of misère play.
//!
//! A proof is a list of sums that are claimed to be lost. A sum is lost if it has a move and each of its children
//! is a win. A child is a win if it has no move, or a move to a loss, or is itself one move from a loss.
//! Small lands are replaced by trees that are worked out here. A tree that the file defines is just another game.

mod sums;
mod trees;

use std::collections::{BTreeSet, HashMap, HashSet};

use sprouts_rules::{Lands, Loss, MisereLine, TreeName};
use sums::{Sum, Sums};
use trees::{EMPTY, STAR};

use crate::{Rejection, Stop, Verdict};

/// A proof of misère play, and how much of it has been checked.
pub struct MisereChecker {
    sums: Sums,
    claims: Vec<(Loss, Sum)>,
    /// The claim for each sum of large lands and trees. It can be lost beside one heap only.
    places: HashMap<Vec<usize>, HashMap<Vec<usize>, usize>>,
    checked: HashSet<usize>,
}

impl MisereChecker {
    /// Takes a proof.
    pub fn new(proof: impl IntoIterator<Item = MisereLine>) -> Result<Self, Rejection> {
        let mut checker =
            Self { sums: Sums::new(), claims: Vec::new(), places: HashMap::new(), checked: HashSet::new() };
        let mut defined = vec![EMPTY];
        for line in proof {
            let trees = &mut checker.sums.trees;
            let mut tree = |name: &TreeName| {
                let tree = defined.get(name.number).copied().unwrap_or(EMPTY);
                trees.sum(tree, if name.has_star { STAR } else { EMPTY })
            };
            match line {
                MisereLine::TreeLives(lives) => {
                    checker.sums.tree_lives = lives.min(MisereLine::MAX_TREE_LIVES)
                }
                MisereLine::Tree { options, .. } => {
                    let options: BTreeSet<_> = options.iter().map(tree).collect();
                    defined.push(checker.sums.trees.simplest(options));
                }
                MisereLine::Loss(loss) => {
                    let trees: Vec<_> = loss.trees.iter().map(&mut tree).collect();
                    let lands = checker.sums.of(&loss.lands, loss.heap);
                    let sum = trees.into_iter().fold(lands, |sum, tree| checker.sums.with_tree(&sum, tree));
                    checker.add(loss, sum)?;
                }
            }
        }
        Ok(checker)
    }

    fn add(&mut self, loss: Loss, sum: Sum) -> Result<(), Rejection> {
        let place = *self
            .places
            .entry(sum.lands.clone())
            .or_default()
            .entry(sum.trees.clone())
            .or_insert(self.claims.len());
        match self.claims.get(place) {
            None => self.claims.push((loss, sum)),
            Some((_, earlier)) if earlier.heap == sum.heap => {}
            Some((earlier, _)) => {
                return Err(reject(&loss, format!("is lost beside another heap on line {}", earlier.line)));
            }
        }
        Ok(())
    }

    /// The claim about this sum with whatever heap, and whether it is about this heap.
    fn find(&self, sum: &Sum) -> Option<(usize, bool)> {
        let place = *self.places.get(&sum.lands)?.get(&sum.trees)?;
        Some((place, self.claims[place].1.heap == sum.heap))
    }

    /// Whether the sum is a win, and the claim that says so, if one is needed.
    fn outcome(&mut self, sum: &Sum) -> Option<(bool, Option<usize>)> {
        // A loss beside another heap is a move away from this sum, or has this sum as a child.
        if let Some((place, is_lost)) = self.find(sum) {
            return Some((!is_lost, Some(place)));
        }
        // Of the lone Nim heaps, only that of one is lost.
        if sum.is_heap() { Some((sum.heap != 1, None)) } else { self.win_by_move(sum) }
    }

    fn win_by_move(&mut self, sum: &Sum) -> Option<(bool, Option<usize>)> {
        let children = self.sums.children(sum, |lands| lands.is_empty() || self.places.contains_key(lands));
        if children.is_empty() && sum.is_heap()
            || children.iter().any(|child| child.is_heap() && child.heap == 1)
        {
            return Some((true, None));
        }
        let (place, _) =
            children.iter().find_map(|child| self.find(child).filter(|&(_, is_lost)| is_lost))?;
        Some((true, Some(place)))
    }

    /// Checks what the proof says of `position`.
    pub fn verify(&mut self, position: &Lands) -> Result<Verdict, Rejection> {
        self.verify_until(position, &|| false).map(|verdict| verdict.expect("nothing stops it"))
    }

    /// The same, but gives up with `None` once `stop` says so. It is asked before each claim.
    pub fn verify_until(&mut self, position: &Lands, stop: &Stop) -> Result<Option<Verdict>, Rejection> {
        let sum = self.sums.of(position, 0);
        let (wins, grounds) = self.outcome(&sum).ok_or_else(|| Rejection {
            line: None,
            position: position.to_string(),
            cause: "is not lost in the proof, and has no move to a position that is".into(),
        })?;
        // A claim counts as checked only once all that it leans on is.
        let (mut next, mut checked) = (Vec::from_iter(grounds), self.checked.clone());
        while let Some(place) = next.pop() {
            if stop() {
                return Ok(None);
            } else if checked.insert(place) {
                next.extend(self.check(place)?);
            }
        }
        self.checked = checked;
        Ok(Some(Verdict { wins, nimber: None, checked: self.checked.len() }))
    }

    /// Returns the claims that this one leans on.
    fn check(&mut self, place: usize) -> Result<Vec<usize>, Rejection> {
        let (loss, sum) = self.claims[place].clone();
        let children = BTreeSet::from_iter(self.sums.children(&sum, |_| true));
        if children.is_empty() {
            return Err(reject(&loss, "is given as lost, but has no move, which is a win in misère".into()));
        }
        let mut grounds = Vec::new();
        for child in &children {
            // With a smaller heap the claim would speak for itself, so there a move must show the win.
            let is_itself = (&child.lands, &child.trees) == (&sum.lands, &sum.trees);
            let outcome = if is_itself { self.win_by_move(child) } else { self.outcome(child) };
            let text = || self.sums.text(child);
            match outcome {
                Some((true, claim)) => grounds.extend(claim),
                Some((false, _)) => {
                    return Err(reject(&loss, format!("is given as lost, but so is its child {}", text())));
                }
                None => {
                    return Err(reject(
                        &loss,
                        format!("is given as lost, but nothing shows a win for its child {}", text()),
                    ));
                }
            }
        }
        Ok(grounds)
    }
}

fn reject(loss: &Loss, cause: String) -> Rejection {
    Rejection { line: Some(loss.line), position: loss.lands.to_string(), cause }
}
