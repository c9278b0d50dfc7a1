//! Handing out jobs, and passing on what they find.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use sprouts_rules::Lands;

use super::facts::Fact;
use super::top::{Choice, Marks, couples};
use super::trees::{self, Glossary};
use super::{ClusterError, Job, Report, decode, encode};
use crate::effort::{NEVER, Stop};
use crate::misere::Value;
use crate::packed::Keys;
use crate::search::{self, Halt};
use crate::table::{Allowance, Id, Table};
use crate::{Effort, Solver, Unsolved};

/// A worker for which this much news is waiting has stalled, and is given up.
const MAX_UNSENT_BYTES: usize = 512 << 20;

/// A job is what the search has taken so far, spread over this many rounds of all workers.
const ROUNDS: u64 = 32;
const LEAST_JOB: u64 = 100;

/// A couple is heavy after the work of this many jobs.
const HEAVY_JOBS: u32 = 4;

/// Facts that are ready to be sent, and the trees that they name.
struct Batch {
    bytes: Vec<u8>,
    trees: Vec<Value>,
}

impl Batch {
    fn new(solver: &Solver, facts: &[Fact]) -> Arc<Self> {
        Arc::new(Self { bytes: encode(&facts), trees: trees::named(solver, facts) })
    }
}

/// What the coordinator knows of one worker.
#[derive(Default)]
struct Line {
    glossary: Glossary,
    unsent: Vec<Arc<Batch>>,
    unsent_bytes: usize,
    jobs: u64,
    /// From the root to the couple of the job that it has.
    path: Vec<Fact>,
    last_path: Vec<Fact>,
}

/// Solves one position with workers, which the host numbers as it likes.
///
/// Every call takes the same [`Solver`]. It comes to know each nimber that a worker finds, so between calls it can
/// write a database, and in the end it answers and proves.
pub struct Coordinator {
    /// What the search makes of the position, unless the book has filled the memory.
    lands: Result<Keys, Unsolved>,
    of_nimber: bool,
    job_size: u32,
    expansions_before: u64,
    lines: BTreeMap<usize, Line>,
}

impl Coordinator {
    /// Sets out to find who wins `position`, or its nimber, in jobs of up to `job_size` expansions.
    pub fn new(solver: &mut Solver, position: &Lands, of_nimber: bool, job_size: u32) -> Self {
        let lands = solver.begin(position, Effort::unlimited());
        Self {
            lands,
            of_nimber,
            job_size: job_size.max(1),
            expansions_before: solver.expansions.load(Relaxed),
            lines: BTreeMap::new(),
        }
    }

    /// Whether the solver knows the answer, so that no job is needed.
    pub fn is_solved(&self, solver: &mut Solver) -> Result<bool, Unsolved> {
        self.is_solved_until(solver, NEVER)
    }

    #[doc(hidden)]
    pub fn is_solved_until(&self, solver: &mut Solver, stop: &Stop) -> Result<bool, Unsolved> {
        // A database holds no wins, but one look at the children shows them.
        while let Some((land, heap)) = self.root(solver, stop)? {
            let root = Fact::of(&solver.table, land, heap, 0);
            if !at_the_top(solver, stop, |table, search| search.review(root.land(table)?, heap))?.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The next job for a worker that has none, or `None` once the position is solved.
    pub fn job(&mut self, solver: &mut Solver, worker: usize) -> Result<Option<Vec<u8>>, Unsolved> {
        self.job_until(solver, worker, NEVER)
    }

    #[doc(hidden)]
    pub fn job_until(
        &mut self,
        solver: &mut Solver,
        worker: usize,
        stop: &Stop,
    ) -> Result<Option<Vec<u8>>, Unsolved> {
        if self.lines.get(&worker).is_some_and(|line| !line.path.is_empty()) {
            self.forget(worker);
        }
        let size = self.next_size(solver);
        let path = self.choose(solver, worker, size, stop)?;
        let Some(couple) = path.last().cloned() else { return Ok(None) };
        let is_here = |fact: &Fact| (&fact.key, fact.heap) == (&couple.key, couple.heap);
        let under = self.lines.values().filter(|line| line.path.iter().any(is_here));
        let taken: Vec<Fact> = under.filter_map(|line| line.path.last().cloned()).collect();

        let line = self.lines.entry(worker).or_insert_with(|| Line {
            unsent: vec![Batch::new(solver, &Vec::from_iter(Fact::all(&solver.table)))],
            ..Line::default()
        });
        let batches = std::mem::take(&mut line.unsent);
        let mut trees = trees::named(solver, taken.iter().chain([&couple]));
        trees.extend(batches.iter().flat_map(|batch| &batch.trees));
        let job = Job {
            number: line.jobs,
            trees: line.glossary.tell(solver, trees),
            news: batches.iter().map(|batch| serde_bytes::Bytes::new(&batch.bytes)).collect(),
            couple,
            taken,
            expansions: size.into(),
        };
        (line.jobs, line.path, line.unsent_bytes) = (line.jobs + 1, path, 0);
        Ok(Some(encode(&job)))
    }

    /// Takes a worker's report on its job.
    pub fn take(&mut self, solver: &mut Solver, worker: usize, report: &[u8]) -> Result<(), ClusterError> {
        self.take_until(solver, worker, report, NEVER)
    }

    /// If it is stopped, the rest of the report is lost, and the worker is to be [forgotten](Self::forget).
    #[doc(hidden)]
    pub fn take_until(
        &mut self,
        solver: &mut Solver,
        worker: usize,
        report: &[u8],
        stop: &Stop,
    ) -> Result<(), ClusterError> {
        let Report { number, trees, facts, expansions } = decode(report)?;
        let line = self.lines.get_mut(&worker).filter(|line| line.jobs == number + 1);
        let line = line.ok_or(ClusterError::OutOfStep)?;
        solver.table.resume(stop).map_err(Unsolved::from)?;
        line.glossary.hear(solver, &trees)?;
        solver.expansions.fetch_add(expansions, Relaxed);
        let mut news = Vec::with_capacity(facts.len());
        for mut fact in facts {
            line.glossary.translate(solver, &mut fact)?;
            if solver.learn_fact(&fact, stop)? {
                news.push(fact);
            }
        }
        line.last_path = std::mem::take(&mut line.path);
        let path = &line.last_path;
        let top = at_the_top(solver, stop, |table, search| {
            let review = |fact: &Fact| {
                let land = fact.land(table)?;
                search.review(land, fact.heap).map(|_| Fact::of(table, land, fact.heap, 0))
            };
            path.iter().rev().skip(1).map(review).collect::<Result<Vec<_>, _>>()
        })?;
        self.spread(Batch::new(solver, &news), Some(worker));
        self.spread(Batch::new(solver, &top), None);
        Ok(())
    }

    /// Gives up a worker's job. If it comes back, its next job brings all that is known.
    pub fn forget(&mut self, worker: usize) {
        self.lines.remove(&worker);
    }

    fn spread(&mut self, batch: Arc<Batch>, author: Option<usize>) {
        for (_, line) in self.lines.iter_mut().filter(|(worker, _)| Some(**worker) != author) {
            line.unsent_bytes += batch.bytes.len();
            line.unsent.push(batch.clone());
        }
        self.lines.retain(|_, line| line.unsent_bytes <= MAX_UNSENT_BYTES);
    }

    /// The couple that the question now hangs on. The nimbers of all lands but the largest come first.
    fn root(&self, solver: &mut Solver, stop: &Stop) -> Result<Option<(Id, u32)>, Unsolved> {
        solver.table.resume(stop)?;
        let (unknown, heap) = solver.unknown_lands(self.lands.as_ref().map_err(Clone::clone)?);
        let Some(&(key, lives)) = unknown.first() else { return Ok(None) };
        let (land, table) = (solver.intern((key, lives), stop)?, &solver.table);
        if unknown.len() == 1 && !self.of_nimber {
            return Ok(table.outcome(land, heap).is_none().then_some((land, heap)));
        }
        let trial = (0..lives.into()).find(|&heap| table.outcome(land, heap).is_none());
        Ok(Some((land, trial.ok_or_else(|| Unsolved::Contradiction(solver.text(key)))?)))
    }

    /// While there are few couples to choose from, long jobs are mostly wasted. So jobs grow with the search.
    fn next_size(&self, solver: &Solver) -> u32 {
        let share = solver.expansions.load(Relaxed).saturating_sub(self.expansions_before)
            / (ROUNDS * self.lines.len().max(1) as u64);
        share.max(LEAST_JOB).min(self.job_size.into()) as u32
    }

    fn choose(
        &self,
        solver: &mut Solver,
        worker: usize,
        size: u32,
        stop: &Stop,
    ) -> Result<Vec<Fact>, Unsolved> {
        let paths = || self.lines.values().map(|line| &line.path);
        while let Some((land, heap)) = self.root(solver, stop)? {
            let root = Fact::of(&solver.table, land, heap, 0);
            let path = at_the_top(solver, stop, |table, search| {
                let choice = Choice {
                    taken: couples(table, paths().filter_map(|path| path.last())),
                    last: couples(
                        table,
                        self.lines.get(&worker).into_iter().flat_map(|line| &line.last_path),
                    ),
                    heavy: size.saturating_mul(HEAVY_JOBS),
                };
                let (root, marks) = ((root.land(table)?, heap), Marks::new(table, paths().flatten()));
                let path = choice.path(search, table, root);
                marks.clear(table);
                let path = path?;
                // A job is marked on its couple's record.
                if let Some(&(land, heap)) = path.last() {
                    table.add_couple(
                        &mut Allowance::exact(),
                        land,
                        heap,
                        search::estimate::costs(table, land, heap).0,
                    )?;
                }
                Ok(Vec::from_iter(path.into_iter().map(|(land, heap)| Fact::of(table, land, heap, 0))))
            })?;
            if !path.is_empty() {
                return Ok(path);
            }
        }
        Ok(Vec::new())
    }
}

/// Does a step on the coordinator's own table, again from its start if the table needs upkeep.
fn at_the_top<T>(
    solver: &mut Solver,
    stop: &Stop,
    mut step: impl FnMut(&Table, &mut search::Searcher) -> Result<T, Halt>,
) -> Result<T, Unsolved> {
    loop {
        let shared = search::Shared::alone(&solver.expansions, solver.max_children(), stop);
        match step(
            &solver.table,
            &mut search::Searcher::new(&solver.table, &shared, &mut solver.scratches[0]).thrifty(),
        ) {
            Ok(result) => return Ok(result),
            Err(Halt::Full) => solver.table.make_space(stop)?,
            Err(Halt::TooWide) => return Err(Unsolved::OutOfMemory),
            Err(Halt::Asked) => return Err(Unsolved::Paused),
        }
    }
}
