//! Depth-first proof-number search over *couples*: a land with a Nim heap beside it.
//!
//! The player to move loses a couple exactly when the land's nimber is the heap. In a sum of lands, the
//! nimbers of all but the largest are worked out and put on the heap. All state is in the table, so a search
//! can be dropped at any moment and begun again from the top.

pub(crate) mod estimate;
mod expand;
#[cfg(feature = "cluster")]
mod review;
mod scratch;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::table::{Allowance, Costs, Full, Id, Table, read_child_head};
use estimate::{LOST, WON, bounded};
pub(crate) use expand::known_nimber;
pub(crate) use scratch::{Scratch, Visit};

/// A child is searched until it looks this many times dearer than the next best, to save switching.
const PATIENCE: f32 = 1.12;

/// The same for the heap being tried on a smaller land, against its costs when it was taken up.
const SIDE_PATIENCE: f32 = 1.27;

/// A win costs this many times the cheapest child's loss, which favours shallow proofs.
const DEPTH_TOLL: f32 = 1.01;

/// A loss costs the dearest child's win, and this many times those of the other children: in normal play, and in misère.
const BREADTH_TOLLS: [f32; 2] = [1.2, 1.6];

/// How much dearer a couple looks for each thread that is in it. With more, threads part near the top, where one
/// of them is likely to be searching a move that is never needed.
const CROWDING: f32 = 0.3;

/// The place of a move in the heap, which is in no list of children.
const IN_HEAP: u32 = u32::MAX;

/// Why a search stopped without its answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Halt {
    /// The table needs its upkeep.
    Full,
    /// One land has more children than the memory allows, or the trees of misère play have filled their share.
    TooWide,
    /// The work is spent, the host said stop, or another thread halted.
    Asked,
}

impl From<Full> for Halt {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// What the threads of one search have in common.
pub(crate) struct Shared<'a> {
    pub(crate) expansions: &'a AtomicU64,
    /// The count of expansions at which to halt.
    pub(crate) until: u64,
    /// A thread's count of work at which to halt.
    pub(crate) until_work: u64,
    pub(crate) max_children: usize,
    pub(crate) stop: &'a (dyn Fn() -> bool + Sync),
    pub(crate) halted: AtomicBool,
    pub(crate) is_crowd: bool,
}

impl Shared<'_> {
    fn may_hold(&self, children: usize) -> Result<(), Halt> {
        if children > self.max_children {
            return Err(Halt::TooWide);
        }
        if self.halted.load(Relaxed) || (self.stop)() { Err(Halt::Asked) } else { Ok(()) }
    }
}

/// A child that is not yet known to be a win, and the couple to search next on its behalf.
#[derive(Clone, Copy)]
pub(crate) struct Open {
    pub(crate) costs: Costs,
    /// Its cost to lose, raised if other threads are there.
    rank: f32,
    land: Id,
    heap: u32,
    /// The couple only helps to find the nimber of one of the child's smaller lands.
    is_side: bool,
    /// Where its lands are in the list of children, or `IN_HEAP`.
    place: u32,
}

/// One thread's search.
pub(crate) struct Searcher<'a> {
    table: &'a Table,
    shared: &'a Shared<'a>,
    scratch: &'a mut Scratch,
    allowance: Allowance,
    /// The open children of every couple on the path.
    open: Vec<Open>,
    path: Vec<(Id, u32)>,
    /// The depth at which another thread has settled a couple on the path.
    settled_at: usize,
    expansions: u32,
}

const UNBOUNDED: Costs = Costs { win: f32::INFINITY, lose: f32::INFINITY };

impl<'a> Searcher<'a> {
    pub(crate) fn new(table: &'a Table, shared: &'a Shared<'a>, scratch: &'a mut Scratch) -> Self {
        Self {
            table,
            shared,
            scratch,
            allowance: Allowance::default(),
            open: Vec::new(),
            path: Vec::new(),
            settled_at: usize::MAX,
            expansions: 0,
        }
    }

    /// Whether the player to move wins the couple.
    pub(crate) fn solve(&mut self, land: Id, heap: u32) -> Result<bool, Halt> {
        loop {
            if let Some(wins) = self.table.outcome(land, heap) {
                return Ok(wins);
            }
            self.search(land, heap, UNBOUNDED)?;
        }
    }

    /// Works on a couple until it is settled or one of its costs reaches `bounds`. It always takes at least
    /// one step down, so the search moves on however stale the costs are.
    fn search(&mut self, land: Id, heap: u32, bounds: Costs) -> Result<(), Halt> {
        let before = self.expansions;
        let result = self.visit(land, heap, bounds);
        let work = self.expansions.wrapping_sub(before);
        self.table.add_toil(land, work);
        if let Some(journal) = &mut self.scratch.journal {
            journal.push(Visit { land, heap, work });
        }
        result
    }

    /// The record of a couple, with its children made, unless it is settled.
    fn enter(&mut self, land: Id, heap: u32) -> Result<Option<Id>, Halt> {
        let table = self.table;
        if table.outcome(land, heap).is_some() {
            return Ok(None);
        }
        if table.children(land).is_none() {
            self.pay()?;
            if self.expand(land, heap)? {
                table.set_win(&mut self.allowance, land, heap)?;
                return Ok(None);
            }
        }
        Ok(Some(table.add_couple(&mut self.allowance, land, heap, table.guess(land))?))
    }

    fn visit(&mut self, land: Id, heap: u32, bounds: Costs) -> Result<(), Halt> {
        let table = self.table;
        let is_new = table.couple(land, heap).is_none();
        // 1. Make the children.
        let Some(couple) = self.enter(land, heap)? else { return Ok(()) };
        let base = self.open.len();
        table.visitors(couple).fetch_add(1, Relaxed);
        self.path.push((land, heap));
        let result = self.descend(land, heap, couple, bounds, is_new);
        self.path.pop();
        table.visitors(couple).fetch_sub(1, Relaxed);
        self.open.truncate(base);
        if self.settled_at >= self.path.len() {
            self.settled_at = usize::MAX;
        }
        result
    }

    fn descend(
        &mut self,
        land: Id,
        heap: u32,
        couple: Id,
        bounds: Costs,
        mut has_worked: bool,
    ) -> Result<(), Halt> {
        let (table, base) = (self.table, self.open.len());
        // The wins that stand for the children left out of the list were noted before the list was.
        let Some(children) = table.children(land).filter(|_| table.outcome(land, heap).is_none()) else {
            return Ok(());
        };
        // 2. Take stock of the children: the moves in the heap, then those in the land.
        for smaller in 0..heap {
            self.open.extend(
                Some(assess(table, [land].into_iter(), smaller, IN_HEAP)).filter(|open| open.costs.win > 0.0),
            );
        }
        let mut rest = children.clone();
        self.scratch.mover.generator.add_work(children.len() as u64 / 2);
        while let Some((count, beside)) = rest.next().map(read_child_head) {
            let place = (children.len() - rest.len() - 1) as u32;
            let open = assess(table, rest.by_ref().take(count), heap ^ beside, place);
            if open.costs.lose == 0.0 {
                return Ok(table.set_win(&mut self.allowance, land, heap)?);
            }
            self.open.extend(Some(open).filter(|open| open.costs.win > 0.0));
        }
        let breadth_toll = BREADTH_TOLLS[usize::from(self.scratch.mover.misere.is_some())];
        loop {
            // 3. One lost child wins the couple, and it is lost once every child is won.
            let (mut best, mut second, mut costs, mut most) = (base, f32::INFINITY, LOST, 0.0f32);
            for (index, open) in self.open.iter().enumerate().skip(base) {
                costs = Costs { win: costs.win.min(open.costs.lose), lose: costs.lose + open.costs.win };
                most = most.max(open.costs.win);
                if index > base {
                    second = second.min(open.rank.max(self.open[best].rank));
                    best = if open.rank < self.open[best].rank { index } else { best };
                }
            }
            if self.open.len() == base {
                table.set_nimber(land, heap);
                return Ok(());
            }
            if costs.win == 0.0 {
                return Ok(table.set_win(&mut self.allowance, land, heap)?);
            }
            let costs = Costs {
                win: bounded(costs.win * DEPTH_TOLL),
                lose: bounded(most + breadth_toll * (costs.lose - most)),
            };
            table.set_costs(couple, costs);
            if self.settled_at != usize::MAX
                || (has_worked && (costs.win >= bounds.win || costs.lose >= bounds.lose))
            {
                return Ok(());
            }

            // 4. Search the child that looks cheapest to lose, until another looks clearly cheaper.
            let child = self.open[best];
            let lose = (second * PATIENCE).min(bounds.win / DEPTH_TOLL);
            let win = bounds.lose - costs.lose + child.costs.win;
            let inner = if child.is_side {
                let (own, _) = estimate::costs(table, child.land, child.heap);
                let slack = (lose - child.costs.lose).min(win - child.costs.win);
                let level = (own.win.min(own.lose) + slack).max(own.win.max(own.lose) * SIDE_PATIENCE);
                Costs { win: level, lose: level }
            } else {
                Costs { win, lose }
            };
            self.search(child.land, child.heap, inner)?;
            has_worked = true;
            let after = match child.place {
                IN_HEAP => assess(table, [land].into_iter(), child.heap, child.place),
                place => {
                    let mut lands = children.clone().skip(place as usize);
                    let (count, beside) = read_child_head(lands.next().unwrap_or(0));
                    assess(table, lands.take(count), heap ^ beside, place)
                }
            };
            if after.costs.win == 0.0 {
                self.open.swap_remove(best);
            } else {
                self.open[best] = after;
            }
        }
    }

    /// Counts an expansion, and looks whether to stop or to go back up the path.
    fn pay(&mut self) -> Result<(), Halt> {
        let count = self.shared.expansions.load(Relaxed);
        if count >= self.shared.until
            || self.scratch.mover.work() >= self.shared.until_work
            || self.shared.halted.load(Relaxed)
            || (count.is_multiple_of(64) && (self.shared.stop)())
        {
            return Err(Halt::Asked);
        }
        self.shared.expansions.fetch_add(1, Relaxed);
        self.expansions = self.expansions.wrapping_add(1);
        if self.shared.is_crowd {
            let settled = self.path.iter().position(|&(land, heap)| self.table.outcome(land, heap).is_some());
            self.settled_at = settled.unwrap_or(usize::MAX);
        }
        Ok(())
    }
}

/// How a sum of lands, smallest first, stands with a heap beside it.
#[inline]
fn assess(table: &Table, lands: impl Iterator<Item = Id>, mut heap: u32, place: u32) -> Open {
    let (mut last, mut side, mut side_cost) = (None, None, 0.0);
    for land in lands {
        if let Some(nimber) = table.nimber(land) {
            heap ^= nimber;
        } else if let Some(smaller) = last.replace(land) {
            let trial = (0..).find(|&trial| table.outcome(smaller, trial) != Some(true)).unwrap_or(0);
            let (costs, visitors) = estimate::costs(table, smaller, trial);
            side_cost += estimate::nimber_cost(costs);
            side = side.or(Some((smaller, trial, visitors)));
        }
    }
    let Some(land) = last else {
        return Open {
            costs: if heap == 0 { LOST } else { WON },
            rank: 0.0,
            land: 0,
            heap,
            is_side: false,
            place,
        };
    };
    let (costs, land, heap, visitors) = match side {
        None => {
            let (costs, visitors) = estimate::costs(table, land, heap);
            (costs, land, heap, visitors)
        }
        // Until the heap is known, nothing can be said of the largest land but its size.
        Some((smaller, trial, visitors)) => {
            let guess = table.guess(land);
            (Costs { win: guess.win + side_cost, lose: guess.lose + side_cost }, smaller, trial, visitors)
        }
    };
    Open {
        costs,
        rank: costs.lose * (1.0 + CROWDING * visitors as f32),
        land,
        heap,
        is_side: side.is_some(),
        place,
    }
}
