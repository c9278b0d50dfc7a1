//! The packed move generator, against published counts and against the plain rules.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;

use sprouts_rules::{Dice, Lands, Position, Rules, Variations};

use super::{Generator, Keys, Order, add_own_text, text};

type Sum = Vec<Vec<u32>>;

fn sum_of(keys: &Keys) -> Sum {
    let mut sum: Sum = keys.iter().map(|(key, _)| key.into()).collect();
    sum.sort();
    sum
}

fn pack(generator: &mut Generator, lands: &Lands) -> Sum {
    let mut keys = Keys::default();
    lands.iter().for_each(|land| keys.append(generator.land(land).plain()));
    sum_of(&keys)
}

fn children(generator: &mut Generator, key: &[u32]) -> BTreeSet<Sum> {
    let mut children = BTreeSet::new();
    let _ = generator.children(key, Order::Likeliest, |child| {
        children.insert(sum_of(child.plain()));
        ControlFlow::Continue(())
    });
    children
}

#[derive(Default)]
struct Forest {
    generator: Generator,
    tree_of_land: HashMap<Vec<u32>, u32>,
    tree_of_pair: HashMap<(u32, u32), u32>,
    names: HashMap<Vec<u32>, u32>,
    branches: Vec<Vec<u32>>,
}

impl Forest {
    fn name(&mut self, branches: BTreeSet<u32>) -> u32 {
        *self.names.entry(Vec::from_iter(branches)).or_insert_with_key(|branches| {
            self.branches.push(branches.clone());
            self.branches.len() as u32 - 1
        })
    }

    fn pair(&mut self, a: u32, b: u32) -> u32 {
        if let Some(&tree) = self.tree_of_pair.get(&(a.min(b), a.max(b))) {
            return tree;
        }
        let moves = [(a, b), (b, a)].map(|(moved, other)| (self.branches[moved as usize].clone(), other));
        let branches = moves.iter().flat_map(|(its, other)| its.iter().map(move |&branch| (branch, *other)));
        let branches = branches.map(|(branch, other)| self.pair(branch, other)).collect();
        let tree = self.name(branches);
        self.tree_of_pair.insert((a.min(b), a.max(b)), tree);
        tree
    }

    fn sum(&mut self, sum: &Sum) -> u32 {
        let empty = self.name(BTreeSet::new());
        sum.iter().fold(empty, |so_far, key| {
            let land = self.tree_of_land.get(key).copied().unwrap_or_else(|| {
                let branches =
                    children(&mut self.generator, key).iter().map(|child| self.sum(child)).collect();
                let tree = self.name(branches);
                self.tree_of_land.insert(key.clone(), tree);
                tree
            });
            self.pair(so_far, land)
        })
    }

    fn tree(&mut self, lands: &Lands) -> u32 {
        let sum = pack(&mut self.generator, lands);
        self.sum(&sum)
    }
}

#[test]
fn two_to_six_spots_give_the_published_tree_counts() {
    for (spots, count) in [(2, 10), (3, 55), (4, 713), (5, 10_461), (6, 150_147)] {
        let mut forest = Forest::default();
        let (mut waiting, mut reached) =
            (vec![forest.tree(&format!("0*{spots}").parse().unwrap())], BTreeSet::new());
        while let Some(tree) = waiting.pop() {
            waiting.extend(
                reached.insert(tree).then_some(&forest.branches[tree as usize]).into_iter().flatten(),
            );
        }
        assert_eq!(reached.len(), count);
    }
}

fn random_positions(spots: usize, seed: u64) -> impl Iterator<Item = Lands> {
    let mut variations = Variations::standard(spots);
    variations.start_lines = if seed % 4 == 3 { 4 } else { 3 };
    let (mut position, mut dice) = (Position::start(Rules::new(variations).unwrap()), Dice::new(seed));
    std::iter::from_fn(move || {
        position.play(&position.sample_move(&mut dice)?).unwrap();
        position.lands()
    })
}

fn unpack(sum: &Sum) -> Lands {
    format!("{}!", sum.iter().map(|key| text(key)).collect::<Vec<_>>().join("+")).parse().unwrap()
}

#[test]
fn packed_and_plain_children_agree_on_random_positions() {
    let (mut generator, mut compared) = (Generator::default(), 0);
    for land in (0..60).flat_map(|seed| random_positions(3 + seed as usize % 11, seed)).flatten() {
        let key = pack(&mut generator, &format!("{land}!").parse().unwrap()).remove(0);
        let packed: Vec<_> =
            children(&mut generator, &key).iter().map(|child| unpack(child).census()).collect();
        let plain: Vec<_> = land.children().map(|child| child.census()).collect();
        assert!(packed.iter().all(|child| plain.contains(child)), "{land} has a packed child too many");
        assert!(plain.iter().all(|child| packed.contains(child)), "{land} lacks a packed child");
        compared += 1;
    }
    assert!(compared > 1500, "{compared}");
}

#[test]
fn our_own_text_is_spelled_back_into_the_same_key() {
    let (mut generator, mut keys) = (Generator::default(), Keys::default());
    for land in [0, 1, 2, 4, 5, 6].into_iter().flat_map(|seed| random_positions(12, seed)).flatten() {
        keys.append(generator.land(&land).plain());
        add_own_text(&text(keys.get(0).0), &mut keys);
        assert_eq!((keys.get(1), usize::from(keys.get(1).1)), (keys.get(0), land.lives()), "{land}");
        keys.clear();
    }
}

#[test]
fn the_largest_positions_survive_packing() {
    let names = |range: std::ops::Range<usize>| range.map(|name| format!("n({name})")).collect::<String>();
    let lobes: Vec<String> = (0..100).map(|name| format!("1{}", names(name..name + 1))).collect();
    let largest =
        ["0*128".into(), format!("{0}|{0}", names(0..384)), format!("{}|{}", names(0..100), lobes.join("|"))];
    let mut generator = Generator::default();
    for lands in largest
        .map(|text| text.parse().unwrap())
        .into_iter()
        .chain(random_positions(100, 1))
        .chain(random_positions(96, 3))
    {
        assert!(unpack(&pack(&mut generator, &lands)).census() == lands.census(), "{lands}");
    }
}

#[derive(Default)]
struct Nimbers {
    generator: Generator,
    known: HashMap<Vec<u32>, u32>,
}

impl Nimbers {
    fn of(&mut self, keys: &Keys, folds: bool) -> u32 {
        keys.iter().fold(keys.heap, |sum, (key, _)| {
            if !self.known.contains_key(key) {
                let mut children = Vec::new();
                let _ = self.generator.children(key, Order::Any, |child| {
                    children.push(if folds { child.folded() } else { child.plain() }.clone());
                    ControlFlow::Continue(())
                });
                let below: Vec<u32> = children.iter().map(|child| self.of(child, folds)).collect();
                self.known.insert(key.into(), (0..).find(|nimber| !below.contains(nimber)).unwrap());
            }
            sum ^ self.known[key]
        })
    }
}

#[test]
fn folding_keeps_every_nimber_and_its_strings_can_be_drawn() {
    let (mut plain, mut folded, mut generator) =
        (Nimbers::default(), Nimbers::default(), Generator::default());
    let lands = (0..200).flat_map(|seed| random_positions(4 + seed as usize % 9, seed)).flatten();
    for land in lands
        .filter(|land| land.lives() <= if land.to_string().contains(['w', 'x', 'y', 'z']) { 9 } else { 13 })
    {
        let nimber = plain.of(generator.land(&land).plain(), false);
        assert_eq!(folded.of(generator.land(&land).folded(), true), nimber, "{land}");
    }
    assert!(
        (2_000..plain.known.len() * 3 / 4).contains(&folded.known.len()),
        "{} of {}",
        folded.known.len(),
        plain.known.len()
    );
    for (key, &nimber) in &folded.known {
        let lands: Lands = format!("{}!", text(key)).parse().unwrap();
        assert_eq!(plain.of(generator.land(&lands[0]).plain(), false), nimber, "{lands}");
    }
}

#[test]
fn moves_that_a_symmetry_repeats_are_made_once() {
    let mut generator = Generator::default();
    for land in ["0*5.AB|0*3.AB", "0.1.a1a1", "0.ab1ba1", "0*4.A1B1|AB.CD|0.CD"] {
        let (key, mut made) = (pack(&mut generator, &land.parse().unwrap()).remove(0), 0);
        let _ = generator.children(&key, Order::Any, |_| {
            made += 1;
            ControlFlow::Continue(())
        });
        assert_eq!(made, children(&mut generator, &key).len(), "{land}");
    }
}
