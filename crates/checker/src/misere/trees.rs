//! Game trees in their simplest misère form, kept as plain sets of options.

use std::collections::BTreeSet;

use foldhash::HashMap;

/// A tree's number. Options have lower numbers than their parents.
pub(super) type Tree = usize;

/// The game with no move, and the Nim heap of one.
pub(super) const EMPTY: Tree = 0;
pub(super) const STAR: Tree = 1;

pub(super) struct Trees {
    options: Vec<BTreeSet<Tree>>,
    /// Whether the player to move wins each.
    wins: Vec<bool>,
    simplest: HashMap<BTreeSet<Tree>, Tree>,
    sums: HashMap<[Tree; 2], Tree>,
}

impl Trees {
    pub(super) fn new() -> Self {
        let options = vec![BTreeSet::new(), BTreeSet::from([EMPTY])];
        let simplest = options.iter().cloned().zip(0..).collect();
        Self { options, wins: vec![true, false], simplest, sums: HashMap::default() }
    }

    pub(super) fn options(&self, tree: Tree) -> &BTreeSet<Tree> {
        &self.options[tree]
    }

    /// The simplest tree that can stand in any sum for a game with these options.
    ///
    /// By Conway's theorem (*On Numbers and Games*, chapter 12), G can be replaced by H if G has every option of
    /// H, each other option of G has H as an option, and G is a win in case H is empty.
    pub(super) fn simplest(&mut self, options: BTreeSet<Tree>) -> Tree {
        if let Some(&tree) = self.simplest.get(&options) {
            return tree;
        }
        let wins = options.iter().any(|&option| !self.wins[option]);
        let can_replace = |&simpler: &Tree| {
            let own = &self.options[simpler];
            own.is_subset(&options)
                && options.difference(own).all(|&extra| self.options[extra].contains(&simpler))
                && (simpler != EMPTY || wins)
        };
        let simpler = options.iter().flat_map(|&option| &self.options[option]).copied().find(can_replace);
        let tree = simpler.unwrap_or_else(|| {
            self.options.push(options.clone());
            self.wins.push(wins);
            self.options.len() - 1
        });
        self.simplest.insert(options, tree);
        tree
    }

    pub(super) fn sum(&mut self, a: Tree, b: Tree) -> Tree {
        let pair = [a.min(b), a.max(b)];
        if let Some(&tree) = self.sums.get(&pair) {
            return tree;
        }
        let mut options = BTreeSet::new();
        for (moved, other) in [(a, b), (b, a)] {
            options.extend(self.options[moved].clone().into_iter().map(|option| self.sum(option, other)));
        }
        let tree = self.simplest(options);
        self.sums.insert(pair, tree);
        tree
    }

    /// The option that makes this tree when a heap of one is put beside it, if there is one.
    pub(super) fn without_star(&mut self, tree: Tree) -> Option<Tree> {
        let sum = self.sum(tree, STAR);
        self.options[tree].contains(&sum).then_some(sum)
    }
}
