//! The moves of a packed land.

use std::ops::ControlFlow;

use super::layout::Layout;
use super::line::{IN_PIECE, Move};
use super::order::{BATCH, History, Order};
use super::parent::{Parent, Walk};
use super::piece::{Piece, piece};
use super::sketch::Sketch;
use super::symmetry::{Standing, Symmetries};
use super::*;

/// A child, the kinds of its spots, and the heap that pieces have left beside it.
#[derive(Clone, Copy)]
pub(super) struct Made<'a> {
    pub(super) layout: &'a Layout,
    pub(super) kinds: &'a Kinds,
    pub(super) heap: u32,
    /// Whether all its lands are sure to be.
    pub(super) is_standard: bool,
}

pub(super) trait Visit: FnMut(Made) -> ControlFlow<()> {}
impl<F: FnMut(Made) -> ControlFlow<()>> Visit for F {}

/// Working space for making the children of a land.
#[derive(Default)]
pub(super) struct Moves {
    parent: Parent,
    symmetries: Symmetries,
    listed: Vec<Move>,
    history: History,
    sketch: Sketch,
    child: Layout,
}

/// What one call of [`Moves::each`] goes by.
struct Round<'a, V> {
    pieces: &'a [Piece],
    order: Order,
    visit: &'a mut V,
}

impl Moves {
    /// Calls `visit` with each child of `key`. Some come more than once.
    pub(super) fn each(
        &mut self,
        key: &[u32],
        pieces: &[Piece],
        order: Order,
        visit: &mut impl Visit,
    ) -> ControlFlow<()> {
        self.parent.read(key);
        self.symmetries.find(&self.parent);
        self.listed.clear();
        let round = &mut Round { pieces, order, visit };
        (0..self.parent.regions.len() as u16).try_for_each(|region| self.list_moves_in(region, round))?;
        self.make_listed(round)
    }

    fn list_moves_in(&mut self, index: u16, round: &mut Round<impl Visit>) -> ControlFlow<()> {
        let (region, lone) = (self.parent.regions[usize::from(index)], self.parent.lone);
        let line = |from, to| Move { region: index, from, to, left: 0, sides: 0 };
        for walk in region.walks() {
            if self.parent.walks[walk].repeats {
                continue;
            }
            let corners = self.parent.walks[walk].corners();
            for from in corners.clone() {
                // Whatever starts at a corner with an earlier image has an earlier image too.
                if self.symmetries.standing(index, from, from) == Standing::Copy {
                    continue;
                }
                let kind = self.parent.kind(from);
                if kind >= FIRST_PIECE {
                    for left in 0..piece(round.pieces, kind).options.len() as u16 {
                        self.list(Move { left, ..line(from, IN_PIECE) }, round)?;
                    }
                }
                for to in from..corners.end {
                    if self.parent.spot(to) != self.parent.spot(from) || lives_of(kind) > 1 {
                        self.list_splits(line(from, to), round)?;
                    }
                }
                for other in walk + 1..region.end_walk {
                    if !self.parent.walks[other].repeats || other == walk + 1 {
                        for to in self.parent.walks[other].corners() {
                            if self.symmetries.standing(index, from, to) != Standing::Copy {
                                self.list(line(from, to), round)?;
                            }
                        }
                    }
                }
                if region.untouched > 0 {
                    self.list(line(from, lone), round)?;
                }
            }
        }
        if region.untouched > 0 {
            self.list_splits(line(lone, lone), round)?;
        }
        if region.untouched > 1 {
            self.list(line(lone, lone + 1), round)?;
        }
        ControlFlow::Continue(())
    }

    /// Every way to share the other boundaries out between the sides of a line within one boundary.
    fn list_splits(&mut self, mut line: Move, round: &mut Round<impl Visit>) -> ControlFlow<()> {
        let standing = self.symmetries.standing(line.region, line.from, line.to);
        if standing == Standing::Copy {
            return ControlFlow::Continue(());
        }
        let Parent { regions, walk_of, walks, lone, .. } = &self.parent;
        let (region, own) = (regions[usize::from(line.region)], walk_of[line.from]);
        let untouched = region.untouched - u16::from(line.from == *lone);
        let most = |walks: &Slots<Walk>, walk: u16| u64::from(walks[walk].rank + u16::from(walk != own));
        // Both sides of a line also look the same if nothing else is on its boundary. The opposite setting is then no other move.
        let is_bare = walks[own].len() <= 2 && walks[own].len() == line.to - line.from + 1;
        let full = (is_bare || standing == Standing::Balanced).then(|| {
            let wheels = region.walks().filter(|&walk| !walks[walk].repeats);
            wheels.map(|walk| (most(walks, walk) & walks[walk].mask) << walks[walk].shift).sum::<u64>()
        });
        'settings: loop {
            let opposite = full.map_or(u64::MAX, |full| full - line.sides);
            if line.sides > opposite {
                return ControlFlow::Continue(());
            }
            for left in 0..=if line.sides == opposite { untouched / 2 } else { untouched } {
                self.list(Move { left, ..line }, round)?;
            }
            for walk in region.walks() {
                let Walk { repeats, shift, mask, .. } = self.parent.walks[walk];
                if !repeats {
                    if line.sides >> shift & mask < most(&self.parent.walks, walk) {
                        line.sides += 1 << shift;
                        continue 'settings;
                    }
                    line.sides &= !(mask << shift);
                }
            }
            return ControlFlow::Continue(());
        }
    }

    #[inline(always)]
    fn list(&mut self, next: Move, round: &mut Round<impl Visit>) -> ControlFlow<()> {
        self.listed.push(next);
        if self.listed.len() < BATCH { ControlFlow::Continue(()) } else { self.make_listed(round) }
    }

    #[inline(never)]
    fn make_listed(&mut self, round: &mut Round<impl Visit>) -> ControlFlow<()> {
        let is_ranked = round.order == Order::Likeliest;
        if is_ranked {
            self.history.rank(&self.parent, &self.listed);
        }
        for turn in 0..self.listed.len() {
            let place = if is_ranked { self.history.pick(turn) } else { turn };
            if self.make(self.listed[place], round).is_break() {
                if is_ranked {
                    self.history.reward(turn);
                }
                return ControlFlow::Break(());
            }
        }
        self.listed.clear();
        ControlFlow::Continue(())
    }

    fn make(&mut self, next: Move, Round { pieces, visit, .. }: &mut Round<impl Visit>) -> ControlFlow<()> {
        let Self { parent, sketch, child, .. } = self;
        let ends = [next.from, if next.to == IN_PIECE { next.from } else { next.to }]
            .map(|corner| parent.spot(corner));
        let (before, mut heap) = (ends.map(|spot| parent.kinds[spot]), 0);
        if next.to == IN_PIECE {
            (parent.kinds[ends[0]], heap) = piece(pieces, before[0]).options[usize::from(next.left)];
            child.fill(&parent.sketch, &parent.kinds);
        } else {
            for (spot, kind) in ends.into_iter().zip(before) {
                if kind >= FIRST_PIECE {
                    heap ^= piece(pieces, kind).cut_off;
                }
                parent.kinds[spot] = lives_of(parent.kinds[spot]) - 1;
            }
            next.sketch(parent, sketch);
            child.fill(sketch, &parent.kinds);
        }
        child.stranded.iter().for_each(|&kind| heap ^= piece(pieces, kind).stranded);
        let flow = visit(Made { layout: child, kinds: &parent.kinds, heap, is_standard: parent.is_standard });
        [parent.kinds[ends[0]], parent.kinds[ends[1]]] = before;
        flow
    }
}
