//! Keys as position strings.

use std::fmt::Write;

use smallvec::SmallVec;

use super::piece::{PORT, piece};
use super::pieces::CATALOGUE;
use super::sketch::{REGION_CELL, Sketch, WALK_CELL};
use super::*;

/// Sketches a key with its pieces drawn in full.
fn unfold(key: &[u32], sketch: &mut Sketch, kinds: &mut Kinds) {
    let own = sketch.add_key(key, kinds, 0);
    let mut spots = own;
    for port in 0..own {
        if kinds[port] >= FIRST_PIECE {
            let (first, token) = (sketch.length, std::mem::replace(&mut kinds[port], 1));
            spots = sketch.add_key(&piece(&CATALOGUE.pieces, token).key, kinds, spots);
            let cells = sketch.cells.0[first..sketch.length].iter_mut();
            cells.filter(|cell| **cell < WALK_CELL && kinds[**cell] == PORT).for_each(|cell| *cell = port);
        }
    }
}

/// The position string of a key.
pub(crate) fn text(key: &[u32]) -> String {
    let (mut sketch, mut lives) = (Sketch::default(), Kinds::default());
    unfold(key, &mut sketch, &mut lives);
    let (all, mut text, mut shared) = (sketch.cells(), String::with_capacity(64), Names::new());
    for region in all.split_inclusive(|&cell| cell >= REGION_CELL) {
        let Some((end, walks)) = region.split_last() else { continue };
        match end - REGION_CELL {
            0 => {}
            1 => text.push_str("0."),
            count => _ = write!(text, "0*{count}."),
        }
        for walk in walks.split(|&cell| cell == WALK_CELL).filter(|walk| !walk.is_empty()) {
            let mut local = Names::new();
            for &spot in walk {
                let met = |spots: &[u16]| spots.iter().filter(|&&other| other == spot).count();
                match (lives[spot], met(walk), met(all)) {
                    (_, _, 3) => letter(&mut text, &mut shared, spot, [b'x', b'x']),
                    (2, _, 2) => letter(&mut text, &mut shared, spot, [b'y', b'y']),
                    (_, 2, _) => letter(&mut text, &mut local, spot, [b'a', b'm']),
                    (_, _, 2) => letter(&mut text, &mut shared, spot, [b'A', b'Z']),
                    (lives, ..) => text.push(['3', '2', '1', 'z', 'w'][usize::from(lives)]),
                }
            }
            text.push('.');
        }
        text.pop();
        text.push('|');
    }
    text.pop();
    text
}

type Names = SmallVec<[u16; 32]>;

/// Writes a spot's letter, or from `last` on that letter with a number.
fn letter(text: &mut String, named: &mut Names, spot: u16, [first, last]: [u8; 2]) {
    let name = named.iter().position(|&other| other == spot).unwrap_or_else(|| {
        named.push(spot);
        named.len() - 1
    });
    match (first..last).nth(name) {
        Some(letter) => text.push(letter.into()),
        None => _ = write!(text, "{}({})", char::from(last), name + 1),
    }
}
