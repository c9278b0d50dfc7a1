//! The costs of a couple as the search goes on. Like the [first estimates](crate::guess), they only steer it.

use std::sync::atomic::Ordering::Relaxed;

use crate::table::{Costs, Id, Table};

pub(super) const WON: Costs = Costs { win: 0.0, lose: f32::INFINITY };
pub(super) const LOST: Costs = Costs { win: f32::INFINITY, lose: 0.0 };

/// An estimate stays clear of 0 and of infinity, which stand for proofs.
pub(super) fn bounded(cost: f32) -> f32 {
    cost.clamp(1e-20, 1e30)
}

/// The costs of a couple as they stand, and how many threads are in it.
#[inline]
pub(crate) fn costs(table: &Table, land: Id, heap: u32) -> (Costs, u32) {
    if let Some(wins) = table.outcome(land, heap) {
        return (if wins { WON } else { LOST }, 0);
    }
    if let Some(couple) = table.couple(land, heap) {
        return (table.costs(couple), table.visitors(couple).load(Relaxed));
    }
    let (Costs { win, lose }, size) = (table.guess(land), if heap > 1 { heap as f32 } else { 0.0 });
    // A land that is known to be won with another heap has had its children looked at, and has one nimber fewer to be.
    let (win, lose) = if table.has_wins(land) { (0.9 * win, 0.55 * lose) } else { (win, lose) };
    (Costs { win: win * (1.0 + 0.25 * size), lose: lose * (1.0 + 0.23 * size) * (1.0 + 0.08 * size) }, 0)
}

/// What it may cost to find a land's nimber, given the costs of the heap that is being tried.
pub(super) fn nimber_cost(trial: Costs) -> f32 {
    bounded(2.6 * trial.win.min(trial.lose) + 0.43 * trial.lose)
}
