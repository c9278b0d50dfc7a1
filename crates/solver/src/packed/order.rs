//! Trying the likeliest moves first. Two lands in three are won at once by a child that is known, and as a rule by
//! the same sort of move as won their neighbours in the search. This halves the children that are made for them.

use super::line::{IN_PIECE, Move};
use super::mix;
use super::parent::{Parent, Region};
use super::sketch::WALK_CELL;

/// Moves are put in order this many at a time.
pub(super) const BATCH: usize = 1024;

const SORTS: usize = 1 << 14;

/// A move is of one sort by its shape, of one by its shape and its region's size, and of one by its very place in its
/// region. The narrower a sort, the sooner it forgets: this is the logarithm of the tries that it remembers.
const MEMORIES: [u32; 3] = [4, 3, 2];

/// The merit of a sort that always wins, and of one that has not been tried.
const BEST: u16 = 1 << 14;
const UNTRIED: u16 = BEST / 8;

/// In which order children are made.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Any,
    /// Moves like those at which earlier visits have broken off come first.
    Likeliest,
}

#[derive(Default)]
pub(super) struct History {
    /// How often each sort has won lately. It is empty until it is needed.
    merits: Vec<u16>,
    /// The sorts of each move of the batch.
    sorts: Vec<[u16; MEMORIES.len()]>,
    /// In order: the demerit of each move, above its place in the batch.
    ranks: Vec<u32>,
}

/// Tells apart the kinds of spot, and the ways in which one is met twice.
fn look(parent: &Parent, corner: u16) -> u32 {
    let twin = parent.twins[corner];
    let elsewhere =
        if parent.walk_of[twin] == parent.walk_of[corner] { 4 } else { 8 + parent.walk(twin).len().min(4) };
    u32::from(parent.kind(corner)) + if twin == corner { 0 } else { elsewhere.into() }
}

/// What the ends of a move look like, and about what it leaves on each side.
fn shape(parent: &Parent, region: Region, next: Move) -> u32 {
    let either_way = |[a, b]: [u32; 2]| a.min(b) << 9 | a.max(b);
    if next.to == IN_PIECE {
        return look(parent, next.from) | u32::from(next.left) << 8 | 1 << 30;
    }
    let ends = [next.from, next.to];
    if !next.splits(parent) {
        return either_way(ends.map(|end| look(parent, end) | u32::from(parent.walk(end).len().min(4)) << 6));
    }
    let (arc, others) = (next.to - next.from, region.walks().len() - usize::from(next.from < parent.lone));
    let side = |arc: u16, untouched: u16, is_bare: bool| {
        u32::from(arc.min(3) << 3 | untouched.min(3) << 1 | u16::from(is_bare))
    };
    let sides = [
        side(arc, next.left, next.sides == 0),
        side(
            parent.walk(next.from).len() - arc,
            region.untouched - next.left,
            next.sides.count_ones() as usize == others,
        ),
    ];
    either_way(ends.map(|end| look(parent, end))) | either_way(sides) << 16 | 1 << 31
}

fn spelling(parent: &Parent, region: Region) -> u32 {
    let cell =
        |cell| if parent.spot(cell) < WALK_CELL { look(parent, cell) } else { parent.spot(cell).into() };
    (region.start..region.end)
        .map(cell)
        .fold(0, |hash: u32, cell| (hash.rotate_left(7) ^ cell).wrapping_mul(0x9e37_79b1))
}

impl History {
    pub(super) fn rank(&mut self, parent: &Parent, moves: &[Move]) {
        self.merits.resize(SORTS, UNTRIED);
        self.sorts.clear();
        self.ranks.clear();
        for moves in moves.chunk_by(|a, b| a.region == b.region) {
            let region = parent.regions[usize::from(moves[0].region)];
            let size = u32::from(region.end - region.start + 32 * region.untouched.min(3));
            let spelling = spelling(parent, region);
            let place = |end: u16| {
                u32::from(if end < parent.lone {
                    end - region.start
                } else {
                    0xff - (end - parent.lone).min(2)
                })
            };
            for &next in moves {
                let shape = mix(shape(parent, region, next));
                let exact = place(next.from)
                    ^ place(next.to) << 8
                    ^ u32::from(next.left) << 16
                    ^ (next.sides as u32) << 24;
                let sorts = [shape, mix(shape ^ size), spelling >> 8 ^ mix(exact)]
                    .map(|sort| (sort as usize % SORTS) as u16);
                let demerit: u32 = sorts.iter().map(|&sort| u32::from(!self.merits[usize::from(sort)])).sum();
                self.ranks.push(demerit * BATCH as u32 + self.sorts.len() as u32);
                self.sorts.push(sorts);
            }
        }
        self.ranks.sort_unstable();
    }

    /// The place in the batch of the move to try at this turn.
    pub(super) fn pick(&self, turn: usize) -> usize {
        self.ranks[turn] as usize % BATCH
    }

    /// The move of this turn has won, where those before it did not.
    pub(super) fn reward(&mut self, turn: usize) {
        for tried in 0..=turn {
            for (sort, memory) in self.sorts[self.pick(tried)].into_iter().zip(MEMORIES) {
                let merit = &mut self.merits[usize::from(sort)];
                *merit = *merit - (*merit >> memory) + if tried == turn { BEST >> memory } else { 0 };
            }
        }
    }
}
