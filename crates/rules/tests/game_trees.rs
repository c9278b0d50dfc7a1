//! The number of distinct game trees (OEIS A164951) depends on no encoding, so it checks every move.

use std::collections::{BTreeSet, HashMap};

use sprouts_rules::{Land, Lands, Likeness, Position, Rules, Shape, Variations};

#[derive(Default)]
struct Forest {
    tree_of: HashMap<Shape, usize>,
    trees: HashMap<BTreeSet<usize>, usize>,
    /// The nimber of each tree, and whether the player to move wins it in misère.
    values: Vec<(usize, bool)>,
}

impl Forest {
    fn tree(&mut self, position: &Position) -> usize {
        let shape = position.shape();
        if let Some(&tree) = self.tree_of.get(&shape) {
            return tree;
        }
        let children: BTreeSet<usize> =
            position.moves().map(|m| self.tree(&position.after(&m).unwrap())).collect();
        let tree = *self.trees.entry(children).or_insert_with_key(|children| {
            let nimber = (0..).find(|&heap| children.iter().all(|&c| self.values[c].0 != heap)).unwrap();
            let misere = children.is_empty() || children.iter().any(|&c| !self.values[c].1);
            self.values.push((nimber, misere));
            self.values.len() - 1
        });
        self.tree_of.insert(shape, tree);
        tree
    }
}

fn explore(rules: Rules) -> (usize, (usize, bool)) {
    let mut forest = Forest::default();
    let root = forest.tree(&Position::start(rules));
    (forest.trees.len(), forest.values[root])
}

#[test]
fn two_to_four_spots_give_the_published_counts_and_winners() {
    assert_eq!(explore(Rules::standard(2).unwrap()), (10, (0, false)));
    assert_eq!(explore(Rules::standard(3).unwrap()), (55, (1, false)));
    assert_eq!(explore(Rules::standard(4).unwrap()), (713, (1, false)));
}

#[test]
#[ignore = "slow: run by `cargo xtask sweep`"]
fn five_spots_give_the_published_count_and_winners() {
    assert_eq!(explore(Rules::standard(5).unwrap()), (10_461, (1, true)));
}

#[test]
fn four_line_starts_agree_with_a_separate_solver() {
    for (spots, values) in [(1, (1, false)), (2, (0, true)), (3, (0, true))] {
        let mut variations = Variations::standard(spots);
        variations.start_lines = 4;
        assert_eq!(explore(Rules::new(variations).unwrap()).1, values, "{spots} spots");
    }
}

fn tree_of(
    lands: Vec<Land>,
    known: &mut HashMap<Vec<Land>, usize>,
    trees: &mut HashMap<BTreeSet<usize>, usize>,
) -> usize {
    if !known.contains_key(&lands) {
        let position: Lands =
            format!("{}!", Vec::from_iter(lands.iter().map(Land::to_string)).join("+")).parse().unwrap();
        let children =
            position.children(1000).unwrap().map(|child| tree_of(child.to_vec(), known, trees)).collect();
        let next = trees.len();
        known.insert(lands.clone(), *trees.entry(children).or_insert(next));
    }
    known[&lands]
}

#[test]
fn the_reductions_of_glop_keep_the_game_tree() {
    let land = |text: &str| text.parse::<Lands>().unwrap()[0].clone();
    for (text, simpler) in
        [("2a2a", "222!"), ("2aAa|1A", "22A|1A"), ("AaBa|0.A|1B", "2AB|0.A|1B"), ("AB|AB", "22!")]
    {
        assert_eq!(land(text).simplified().as_ref().map(Likeness::of), Some(Likeness::of(&land(simpler))));
    }
    for text in ["1a2a", "2a2a.2", "AB|AB2", "abAba2|A2"] {
        assert_eq!(land(text).simplified(), None, "{text}");
    }
    let (mut known, mut trees) = Default::default();
    tree_of(vec![land("0*3")], &mut known, &mut trees);
    let lands = BTreeSet::from_iter(known.keys().flatten().cloned());
    let pairs = Vec::from_iter(lands.into_iter().filter_map(|land| Some([land.simplified()?, land])));
    assert!(pairs.len() > 5);
    for pair in pairs {
        let [simpler, own] = pair.clone().map(|land| tree_of(vec![land], &mut known, &mut trees));
        assert_eq!(simpler, own, "{}", pair[1]);
    }
}
