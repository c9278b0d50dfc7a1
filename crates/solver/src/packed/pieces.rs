//! Which pieces are equal in normal play. The idea is Andrew Shue's.
//!
//! A piece P equals a simpler one, Q, beside a heap h if both leave the same nimber when they are cut off, P has every
//! option of Q beside h, and each of its other options is Q beside another heap or can be answered by a move back.
//! By induction on the rest of the land, P then gives every land the nimber that Q and h give it.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use foldhash::HashMap;

use super::canonical::{FewKinds, Packer, few};
use super::keys::Keys;
use super::layout::Layout;
use super::moves::{Made, Moves};
use super::order::Order;
use super::piece::{PORT, Piece};
use super::spelling::add_own_text;

/// The pieces that get tokens, with `x` for the spot that they hang by. Every option of one is among those before it.
/// Nearly every larger piece that equals a simpler one at all equals one of these.
const SIMPLEST: [&str; 14] = [
    "x2",
    "AB|ABx",
    "xA|A2",
    "ABx|AB2",
    "AB|ABx.2",
    "ABxBA2",
    "ABC|ABCx",
    "x.21",
    "x21",
    "x1.2",
    "ABx|A2|B2",
    "ABC|ABx|C2",
    "ABx|AB1",
    "ABC|DABCDx",
];

/// While a piece is played by itself, these bits of a heap tell what has become of its port.
const USED: u32 = 1 << 31;
const STRANDED: u32 = 1 << 30;
const CUT_OFF: u32 = 1 << 29;

/// A class of pieces, and a heap beside it. The first classes have tokens, and are numbered by them.
type Value = (u32, u32);

/// The class of a spot that has been used, and of one with nothing behind it. They are the kinds of such spots.
const DEAD: u32 = 0;
const BARE: u32 = 1;

#[derive(Clone, Default)]
struct Class {
    cut_off: u32,
    stranded: u32,
    /// In order.
    options: Vec<Value>,
}

/// The pieces that have tokens, from [`PORT`] on, and their classes.
pub(super) struct Catalogue {
    pub(super) pieces: Vec<Piece>,
    classes: Vec<Class>,
}

pub(super) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let port = Piece { cut_off: USED, stranded: STRANDED, options: vec![(0, CUT_OFF)], ..Piece::default() };
    let (mut pieces, mut keys) = (vec![port], Keys::default());
    let mut classifier = Classifier::with(&pieces, vec![Class::default(); usize::from(PORT) + 1], usize::MAX);
    SIMPLEST.iter().for_each(|text| add_own_text(text, &mut keys));
    for (key, lives) in keys.iter() {
        let count = classifier.classes.len();
        classifier.value(key, &pieces[..1]);
        for &Class { cut_off, stranded, ref options } in &classifier.classes[count..] {
            let options = options.iter().map(|&(kind, heap)| (kind as u8, heap)).collect();
            pieces.push(Piece { lives: lives as u8, cut_off, stranded, options, key: key.into() });
        }
    }
    Catalogue { pieces, classes: classifier.classes }
});

/// Works out the classes of pieces from the rules, and remembers them.
pub(super) struct Classifier {
    moves: Box<Moves>,
    packer: Packer,
    classes: Vec<Class>,
    /// The classes that have tokens end here. No piece is compared with the others.
    listed: usize,
    /// A land with no port is of class [`DEAD`], with its nimber as the heap.
    values: HashMap<Box<[u32]>, Value>,
    pub(super) work: u64,
}

impl Classifier {
    pub(super) fn new(catalogue: &Catalogue) -> Self {
        Self::with(&catalogue.pieces, catalogue.classes.clone(), catalogue.classes.len())
    }

    fn with(pieces: &[Piece], classes: Vec<Class>, listed: usize) -> Self {
        let (moves, values) = Default::default();
        Self { moves, packer: Packer::new(pieces), classes, listed, values, work: 0 }
    }

    /// The token of the piece that equals these regions, and the heap beside it.
    pub(super) fn token(&mut self, layout: &Layout, kinds: &FewKinds, regions: u64) -> Option<(u8, u32)> {
        let mut keys = Keys::default();
        self.packer.pack(layout, kinds, regions, &mut keys);
        let (class, heap) = self.value(keys.get(0).0, &CATALOGUE.pieces);
        ((class as usize) < self.listed).then_some((class as u8, heap))
    }

    fn value(&mut self, key: &[u32], pieces: &[Piece]) -> Value {
        if let Some(&value) = self.values.get(key) {
            return value;
        }
        let (mut lands, mut children) = (Keys::default(), Vec::new());
        let _ = self.moves.each(key, pieces, Order::Any, &mut |Made { layout, kinds, heap, .. }: Made| {
            let first = lands.len();
            self.packer.pack(layout, few(kinds), layout.all_regions(), &mut lands);
            self.work += layout.corner_count as u64 + super::CHILD_WORK;
            children.push((first..lands.len(), heap));
            ControlFlow::Continue(())
        });
        let (mut options, mut cut_off) = (Vec::new(), None);
        for (child, heap) in children {
            let start = (if heap & STRANDED == 0 { DEAD } else { BARE }, heap & !(USED | STRANDED | CUT_OFF));
            // Only one land can have the port.
            let option = child.fold(start, |(class, heap), index| {
                let value = self.value(lands.get(index).0, pieces);
                (class | value.0, heap ^ value.1)
            });
            if heap & CUT_OFF == 0 { options.push(option) } else { cut_off = Some(option.1) }
        }
        options.sort_unstable();
        options.dedup();
        let alone = |&(class, heap): &Value| self.classes[class as usize].stranded ^ heap;
        let stranded =
            (0..).find(|&nimber| options.iter().all(|option| alone(option) != nimber)).unwrap_or(0);
        let value = match cut_off {
            None => (DEAD, stranded),
            Some(cut_off) => self.simplest(Class { cut_off, stranded, options }),
        };
        self.values.insert(key.into(), value);
        value
    }

    fn simplest(&mut self, piece: Class) -> Value {
        let has = |class: &Class, option: Value| class.options.binary_search(&option).is_ok();
        let as_equal = |name: u32| {
            let simpler = &self.classes[name as usize];
            let heap = piece.cut_off ^ simpler.cut_off;
            let is_harmless = |&(class, other): &Value| {
                has(simpler, (class, other ^ heap))
                    || (class == name && other != heap)
                    || has(&self.classes[class as usize], (name, other ^ heap))
            };
            (simpler.options.iter().all(|&(class, other)| has(&piece, (class, other ^ heap)))
                && (0..heap).all(|smaller| has(&piece, (name, smaller)))
                && piece.options.iter().all(is_harmless))
            .then_some((name, heap))
        };
        let known = (u32::from(PORT) + 1..self.classes.len().min(self.listed) as u32).find_map(as_equal);
        known.unwrap_or_else(|| {
            self.classes.push(piece);
            (self.classes.len() as u32 - 1, 0)
        })
    }
}

#[test]
fn each_of_the_simplest_pieces_is_a_class_of_its_own_whose_options_come_before_it() {
    assert_eq!(CATALOGUE.pieces.len(), 1 + SIMPLEST.len());
    for (token, piece) in (PORT..).zip(&CATALOGUE.pieces) {
        assert!(piece.options.iter().all(|&(option, _)| option < token));
    }
}
