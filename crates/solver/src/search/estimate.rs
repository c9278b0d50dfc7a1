//! Estimates of proof costs. They only steer the search: no result depends on them.
//!
//! The weights here and in the search were fitted together by an evolution strategy, to the expansions that
//! positions of 6 to 11 untouched spots with a few lines drawn take. No start was among them.

use std::sync::atomic::Ordering::Relaxed;

use crate::packed::Traits;
use crate::table::{Costs, Id, Table};

pub(super) const WON: Costs = Costs { win: 0.0, lose: f32::INFINITY };
pub(super) const LOST: Costs = Costs { win: f32::INFINITY, lose: 0.0 };

/// An estimate stays clear of 0 and of infinity, which stand for proofs.
pub(super) fn bounded(cost: f32) -> f32 {
    cost.clamp(1e-20, 1e30)
}

/// The costs of a land with no heap, before any search.
pub(crate) fn guess(traits: &Traits) -> Costs {
    let [lives, untouched, regions, corners] =
        [traits.lives, traits.untouched, traits.regions, traits.corners].map(f32::from);
    let moves = libm::logf(traits.moves + 1.0);
    let win = 0.07 * lives + 0.6 * moves - 0.2 * untouched - 0.07 * regions + 0.08 * corners;
    let lose = 0.076 * lives + 1.19 * moves - 0.066 * untouched + 0.22 * regions + 0.69;
    let [win, lose] = [win, lose].map(|log| libm::expf(log.clamp(-20.0, 50.0)));
    Costs { win, lose }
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
    let (Costs { win, lose }, heap) = (table.guess(land), heap as f32);
    (Costs { win: win * (1.0 + 0.28 * heap), lose: lose * (1.0 + 0.4 * heap) * (1.0 + 0.06 * heap) }, 0)
}

/// What it may cost to find a land's nimber, given the costs of the heap that is being tried.
pub(super) fn nimber_cost(trial: Costs) -> f32 {
    bounded(1.33 * trial.win.min(trial.lose) + 0.27 * trial.lose)
}
