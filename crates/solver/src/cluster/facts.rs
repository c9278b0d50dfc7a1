//! What one table tells another of a couple.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::effort::Stop;
use crate::search::estimate;
use crate::table::{Allowance, Costs, Full, Id, Table};
use crate::{Solver, Unsolved};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Fact {
    #[serde(with = "words")]
    pub(super) key: SmallVec<[u32; 12]>,
    lives: u16,
    pub(super) heap: u32,
    pub(super) state: State,
}

/// A table needs a first guess only for a land whose nimber it does not know.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum State {
    Lost,
    Won { guess: Costs },
    Open { guess: Costs, costs: Costs, work: u32 },
}

/// Keys use all their bits, so they go as plain bytes.
mod words {
    use serde::{Deserialize, Deserializer, Serializer};
    use smallvec::SmallVec;

    pub(super) fn serialize<S: Serializer>(key: &[u32], out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(&key.iter().flat_map(|word| word.to_le_bytes()).collect::<SmallVec<[u8; 64]>>())
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(input: D) -> Result<SmallVec<[u32; 12]>, D::Error> {
        Ok(<&[u8]>::deserialize(input)?.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
    }
}

impl Fact {
    /// How a couple stands after `work` more expansions under it. If its land has a nimber, that is told instead.
    pub(super) fn of(table: &Table, land: Id, heap: u32, work: u32) -> Self {
        let guess = table.guess(land);
        let (heap, state) = match (table.nimber(land), table.outcome(land, heap)) {
            (Some(nimber), _) => (nimber, State::Lost),
            (None, Some(_)) => (heap, State::Won { guess }),
            (None, None) => (heap, State::Open { guess, costs: estimate::costs(table, land, heap).0, work }),
        };
        Self { key: table.key(land).collect(), lives: table.lives(land) as u16, heap, state }
    }

    /// All that is worth telling a newcomer.
    pub(super) fn all(table: &Table) -> impl Iterator<Item = Self> {
        table
            .lands()
            .flat_map(move |land| table.known_heaps(land).map(move |heap| Self::of(table, land, heap, 0)))
    }

    /// The land in this table, which is added if it is new.
    pub(super) fn land(&self, table: &Table) -> Result<Id, Full> {
        table.intern(&mut Allowance::exact(), &self.key, self.lives, || match self.state {
            State::Lost => Costs::UNUSED,
            State::Won { guess } | State::Open { guess, .. } => guess,
        })
    }

    /// Returns what the table knew already: whether the couple is won.
    fn enter(&self, table: &Table) -> Result<Option<bool>, Full> {
        let (land, allowance) = (self.land(table)?, &mut Allowance::exact());
        if let Some(wins) = table.outcome(land, self.heap) {
            return Ok(Some(wins));
        }
        match self.state {
            State::Lost => table.set_nimber(land, self.heap),
            State::Won { .. } => table.set_win(allowance, land, self.heap)?,
            State::Open { costs, work, .. } => {
                let couple = table.add_couple(allowance, land, self.heap, costs)?;
                table.set_costs(couple, costs);
                table.add_work(couple, work);
            }
        }
        Ok(None)
    }
}

impl Solver {
    /// Takes a fact into the table, and says whether it was news.
    pub(super) fn learn_fact(&mut self, fact: &Fact, stop: &Stop) -> Result<bool, Unsolved> {
        match (self.with_space(stop, |solver| fact.enter(&solver.table))?, fact.state) {
            (Some(true), State::Lost) | (Some(false), State::Won { .. }) => {
                Err(Unsolved::Contradiction(self.text(&fact.key)))
            }
            (known, _) => Ok(known.is_none()),
        }
    }
}
