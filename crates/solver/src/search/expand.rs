//! Making the children of a land.

use std::ops::ControlFlow;

use super::estimate::guess;
use super::{Halt, Scratch, Searcher};
use crate::misere::Misere;
use crate::packed;
use crate::table::{Id, Table};

/// A land with more children than this is checked for a halt while they are made, and its keys are put in
/// the table as they come.
const BATCH: usize = 4096;

/// The nimber of a sum of lands, if all are known.
pub(crate) fn sum(table: &Table, lands: impl IntoIterator<Item = Option<Id>>) -> Option<u32> {
    lands.into_iter().try_fold(0, |sum, land| Some(sum ^ table.nimber(land?)?))
}

impl Searcher<'_> {
    /// Stores the children of `land`, unless one of them shows at once that it wins with `heap`.
    /// Says whether one did.
    pub(super) fn expand(&mut self, land: Id, heap: u32) -> Result<bool, Halt> {
        let Self { table, scratch, shared, allowance, .. } = self;
        let (table, scratch) = (*table, &mut **scratch);
        let Scratch { mover, keys, key, found, ends, list, order, .. } = scratch;
        key.clear();
        key.extend(table.key(land));
        keys.clear();
        found.clear();
        ends.clear();

        // Most lands are won at once, so children are only looked up until it is clear that they are needed.
        let (mut stored, mut result) = (0, Ok(true));
        let mut store = |keys: &mut packed::Keys, found: &mut [Option<Id>]| {
            for (index, land) in found.iter_mut().enumerate().filter(|(_, land)| land.is_none()) {
                let (key, traits) = keys.get(index);
                *land = Some(table.intern(allowance, key, traits.lives, || guess(traits))?);
            }
            keys.clear();
            Ok(())
        };
        let flow = mover.children(key, keys, &mut |keys: &mut packed::Keys, first| {
            found.extend((first..keys.len()).map(|index| table.find(keys.get(index).0)));
            ends.push(found.len());
            if sum(table, found[stored + first..].iter().copied()) == Some(heap) {
                return ControlFlow::Break(());
            }
            if keys.len() >= BATCH {
                if let Err(halt) =
                    shared.may_hold(found.len()).and_then(|()| store(keys, &mut found[stored..]))
                {
                    result = Err(halt);
                    return ControlFlow::Break(());
                }
                stored = found.len();
            }
            ControlFlow::Continue(())
        });
        if mover.misere.as_ref().is_some_and(Misere::is_full) {
            return Err(Halt::TooWide);
        }
        if flow.is_break() {
            return result;
        }
        store(keys, &mut found[stored..])?;

        order.clear();
        let mut start = 0;
        for &end in ends.iter() {
            if end - start > 1 {
                found[start..end].sort_unstable_by_key(|land| land.map(|land| (table.lives(land), land)));
            }
            order.push(start..end);
            start = end;
        }
        order.sort_unstable_by(|a, b| found[a.clone()].cmp(&found[b.clone()]));
        order.dedup_by(|a, b| found[a.clone()] == found[b.clone()]);
        list.clear();
        for child in order.iter() {
            list.push(child.len() as u32);
            list.extend(found[child.clone()].iter().flatten());
        }
        table.set_children(allowance, land, list)?;
        Ok(false)
    }
}
