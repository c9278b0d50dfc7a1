//! Doing jobs.

use std::sync::atomic::Ordering::Relaxed;

use super::facts::{Fact, State};
use super::top::Marks;
use super::trees::{self, Glossary};
use super::{ClusterError, Job, Report, decode, encode};
use crate::effort::NEVER;
use crate::search::Halt;
use crate::{Effort, Solver, Unsolved};

/// A couple that took fewer expansions in a job is cheaper to find again than to tell. This saves five sixths of the bytes.
/// After short jobs workers soon come where others have been, so those tell more.
const LEAST_WORK: u64 = 8;
const JOB_PER_WORK: u64 = 500;

/// A solver that works for a [`Coordinator`](super::Coordinator).
pub struct Worker {
    solver: Solver,
    glossary: Glossary,
    next_job: u64,
}

impl Worker {
    /// `solver` must play the same way as the coordinator's, with the same tree lives. It needs no book.
    pub fn new(mut solver: Solver) -> Self {
        solver.scratches.iter_mut().for_each(|scratch| scratch.journal = Some(Vec::new()));
        Self { solver, glossary: Glossary::default(), next_job: 0 }
    }

    /// How far its own solver has come.
    pub fn progress(&self) -> crate::Progress {
        self.solver.progress()
    }

    /// Takes in the news that come with a job, does it, and returns the report.
    pub fn work(&mut self, job: &[u8]) -> Result<Vec<u8>, ClusterError> {
        let Job { number, trees, news, mut couple, mut taken, expansions } = decode(job)?;
        if number == 0 {
            self.glossary = Glossary::default();
        } else if number != self.next_job {
            return Err(ClusterError::OutOfStep);
        }
        self.next_job = number + 1;
        self.glossary.hear(&mut self.solver, &trees)?;
        for batch in news {
            for mut fact in decode::<Vec<Fact>>(batch)? {
                self.glossary.translate(&self.solver, &mut fact)?;
                self.solver.learn_fact(&fact, NEVER)?;
            }
        }
        taken
            .iter_mut()
            .chain([&mut couple])
            .try_for_each(|fact| self.glossary.translate(&self.solver, fact))?;

        let before = self.solver.expansions.load(Relaxed);
        let facts = self.search(&couple, &taken, Effort::expansions(expansions))?;
        let trees = trees::named(&self.solver, &facts);
        let trees = self.glossary.tell(&mut self.solver, trees);
        Ok(encode(&Report {
            number,
            trees,
            facts,
            expansions: self.solver.expansions.load(Relaxed) - before,
        }))
    }

    fn search(&mut self, couple: &Fact, taken: &[Fact], effort: Effort) -> Result<Vec<Fact>, Unsolved> {
        let (solver, mut facts) = (&mut self.solver, Vec::new());
        solver.allow(effort)?;
        loop {
            let land = solver.with_space(effort.stop, |solver| couple.land(&solver.table))?;
            let marks = Marks::new(&solver.table, taken);
            let result = solver.run(land, couple.heap, None, effort);
            marks.clear(&solver.table);
            // The journals name lands by id, so they are read before any upkeep.
            facts.extend(read_journals(
                solver,
                (effort.expansions / JOB_PER_WORK).clamp(1, LEAST_WORK) as u32,
            ));
            match result {
                Err(Halt::Full) => solver.table.make_space(effort.stop)?,
                Err(Halt::TooWide) => return Err(Unsolved::OutOfMemory),
                Ok(_) | Err(Halt::Asked) => {
                    facts.push(Fact::of(&solver.table, land, couple.heap, 0));
                    return Ok(facts);
                }
            }
        }
    }
}

/// Every nimber that was found, as proofs are made of them, and whatever else would take a while to find again.
fn read_journals(solver: &mut Solver, least_work: u32) -> Vec<Fact> {
    let journals = solver.scratches.iter_mut().filter_map(|scratch| scratch.journal.as_mut());
    let mut visits: Vec<_> = journals.flat_map(|journal| journal.drain(..)).collect();
    visits.sort_unstable();
    let couples = visits.chunk_by(|a, b| (a.land, a.heap) == (b.land, b.heap)).filter_map(|visits| {
        let work = visits.iter().map(|visit| visit.work).sum();
        let fact = Fact::of(&solver.table, visits[0].land, visits[0].heap, work);
        (work >= least_work || matches!(fact.state, State::Lost)).then_some(fact)
    });
    couples.collect()
}
