//! Making the children of a land.

use std::ops::ControlFlow;

use super::{Halt, Scratch, Searcher};
use crate::guess::guess;
use crate::misere::Misere;
use crate::packed::{Keys, Order};
use crate::table::{Id, Table, child_head};

/// A land with more children than this is checked for a halt while they are made.
const BATCH: usize = 4096;

/// The nimber of a position, if those of all its lands are known.
pub(crate) fn known_nimber(table: &Table, position: &Keys) -> Option<u32> {
    position.iter().try_fold(position.heap, |sum, (key, _)| Some(sum ^ table.nimber(table.find(key)?)?))
}

impl Searcher<'_> {
    /// Stores the children of `land`, unless one of them shows at once that it wins with `heap`.
    /// Says whether one did.
    pub(super) fn expand(&mut self, land: Id, heap: u32) -> Result<bool, Halt> {
        let Self { table, scratch, shared, allowance, .. } = self;
        let (table, scratch) = (*table, &mut **scratch);
        let Scratch { mover, new, key, found, children, list, .. } = scratch;
        key.clear();
        key.extend(table.key(land));
        new.clear();
        found.clear();
        children.clear();

        // Most lands are won at once, so children are only looked up until it is clear that they are needed.
        let (mut wins, mut result) = (0, Ok(true));
        let is_won = mover.children(key, Order::Likeliest, shared.stop, |child| {
            let (first, mut sum) = (found.len(), child.heap);
            for (key, lives) in child.iter() {
                let land = table.find(key);
                match (land, land.and_then(|land| table.nimber(land))) {
                    (_, Some(nimber)) => sum ^= nimber,
                    (Some(land), None) => found.push(land),
                    (None, _) => {
                        found.push(0);
                        new.push(key, lives);
                    }
                }
            }
            // A child whose nimber is known only wins the land with that heap.
            match (found.len() == first, 1u32.checked_shl(sum)) {
                (true, _) if sum == heap => return ControlFlow::Break(()),
                (true, Some(bit)) => wins |= bit,
                _ => children.push((first..found.len(), sum)),
            }
            if found.len() % BATCH < found.len() - first {
                result = shared.may_hold(found.len()).map(|()| true);
            }
            if result.is_err() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if mover.misere.as_ref().is_some_and(Misere::is_full) {
            return Err(Halt::TooWide);
        }
        table.set_wins(land, wins);
        if is_won.map_err(|_| Halt::Asked)? {
            return result;
        }
        for (land, (key, lives)) in found.iter_mut().filter(|land| **land == 0).zip(new.iter()) {
            *land = table.intern(allowance, key, lives, || guess(key, lives, mover.misere.as_ref()))?;
        }

        for (lands, _) in children.iter().filter(|(lands, _)| lands.len() > 1) {
            found[lands.clone()].sort_unstable_by_key(|&land| (table.lives(land), land));
        }
        children.sort_unstable_by(|a, b| (&found[a.0.clone()], a.1).cmp(&(&found[b.0.clone()], b.1)));
        children.dedup_by(|a, b| (&found[a.0.clone()], a.1) == (&found[b.0.clone()], b.1));
        list.clear();
        for (lands, heap) in children.iter() {
            list.push(child_head(lands.len(), *heap));
            list.extend(&found[lands.clone()]);
        }
        table.set_children(allowance, land, list)?;
        Ok(false)
    }
}
