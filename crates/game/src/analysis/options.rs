//! The moves of one position, listed a few at a time, as there can be very many.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use sprouts_rules::{Census, Move, Position, Shape};

use crate::engine::oracle;
use crate::model::CHECKED;

/// The most moves that are looked at.
const MAX_MOVES: usize = 10_000;

pub(super) struct Options {
    /// Each move that is listed so far, and whether it wins.
    pub(super) listed: Vec<(Move, Option<bool>)>,
    waiting: std::vec::IntoIter<Move>,
    pub(super) is_cut_short: bool,
    lists_all: bool,
    /// Where the moves are listed, by a hash of their kind. The kinds themselves would take far more memory.
    places: HashMap<u64, Vec<usize>>,
}

/// Moves of one kind lead to the same position but for spot numbers.
fn kind(position: &Position, next: &Move) -> Result<Census, Shape> {
    let after = position.after(next).expect(CHECKED);
    after.lands().map(|lands| lands.census()).ok_or_else(|| after.shape())
}

impl Options {
    /// Every distinct move if `lists_all`, and otherwise one of each kind.
    pub(super) fn new(position: &Position, lists_all: bool) -> Self {
        let mut moves: Vec<Move> = match lists_all {
            true => position.moves().take(MAX_MOVES + 1).collect(),
            false => position.unlike_moves().take(MAX_MOVES + 1).collect(),
        };
        let is_cut_short = moves.len() > MAX_MOVES;
        moves.truncate(MAX_MOVES);
        Self {
            listed: Vec::new(),
            waiting: moves.into_iter(),
            is_cut_short,
            lists_all,
            places: HashMap::new(),
        }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.waiting.len() == 0
    }

    pub(super) fn list_more(&mut self, position: &Position, work: u64) {
        for _ in 0..=work / oracle::handling(position) {
            let Some(next) = self.waiting.next() else { return };
            self.place(position, next);
        }
    }

    /// Where a move or its like is listed. It is added if it is not.
    fn place(&mut self, position: &Position, next: Move) -> usize {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let own = (!self.lists_all).then(|| kind(position, &next));
        let places = self
            .places
            .entry(if self.lists_all { hasher.hash_one(&next) } else { hasher.hash_one(&own) })
            .or_default();
        let is_like = |other: &Move| own.as_ref().map_or(*other == next, |own| *own == kind(position, other));
        places.iter().copied().find(|&place| is_like(&self.listed[place].0)).unwrap_or_else(|| {
            places.push(self.listed.len());
            self.listed.push((next, None));
            self.listed.len() - 1
        })
    }

    /// The same for a move from elsewhere, which may name its ends or its sides the other way round.
    pub(super) fn place_like(&mut self, position: &Position, next: Move) -> usize {
        let ends = |next: &Move| [next.from().min(next.to()), next.from().max(next.to())];
        let (own, mut ours) =
            (kind(position, &next), self.listed.iter().map(|(made, _)| made).chain(self.waiting.as_slice()));
        let like = ours.find(|other| ends(other) == ends(&next) && kind(position, other) == own).cloned();
        self.place(position, like.unwrap_or(next))
    }
}
