//! A solver at work: in slices, between which progress is shown and the database is saved.

use std::path::Path;
use std::time::{Duration, Instant};

use sprouts_rules::Lands;
use sprouts_solver::{Effort, Solver, Unsolved};

use crate::database::Database;
use crate::{Asked, Failure, Setup, Solution, Watcher, output};

/// Slices are counted in work and not in time, so that one thread does the same on every run.
const SLICE: u64 = 40_000;

/// What is asked of a position, beside who wins it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Question {
    /// Its nimber too.
    pub nimber: bool,
    /// When to give up.
    pub time_limit: Option<Duration>,
}

/// A solver, and the database that it keeps.
pub struct Session {
    solver: Solver,
    is_misere: bool,
    database: Option<Database>,
}

/// One question's turn with the solver.
struct Attempt<'a> {
    session: &'a mut Session,
    watcher: &'a dyn Watcher,
    time_limit: Option<Duration>,
    began: Instant,
    expansions_before: u64,
}

impl Session {
    /// Makes the solver, and reads or creates its database.
    pub fn open(setup: &Setup, watcher: &dyn Watcher) -> Result<Self, Failure> {
        let mut solver = setup.solver()?;
        let database =
            setup.db.as_deref().map(|path| Database::open(path, &mut solver, watcher)).transpose()?;
        Ok(Self { solver, is_misere: setup.misere, database })
    }

    /// Fails now, and not after hours of search, if a question makes no sense or its proof could not be written.
    pub fn check(setup: &Setup, question: Question, proof: Option<&Path>) -> Result<(), Failure> {
        let place = |path| std::fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
        match (&setup.db, proof) {
            _ if setup.misere && question.nimber => {
                Err(Failure::bad_input("nimbers do not apply to misère play"))
            }
            (_, Some(proof)) if proof == Path::new("-") => {
                Err(Failure::bad_input("a proof is written to a file, not to -"))
            }
            (Some(db), Some(proof)) if place(db.as_path()) == place(proof) => Err(Failure::bad_input(
                "the proof would overwrite the database, so give them different files",
            )),
            _ => proof.map_or(Ok(()), output::try_writing),
        }
    }

    /// The solver, for a host that drives it itself.
    pub fn solver(&mut self) -> &mut Solver {
        &mut self.solver
    }

    /// Saves the database, if there is one. Unless `at_once`, it waits until that takes a small share of the time.
    pub fn save(&mut self, at_once: bool) -> Result<(), Failure> {
        let database = self.database.as_mut().filter(|database| at_once || database.is_due());
        database.map_or(Ok(()), |database| database.save(&self.solver))
    }

    /// What was found, even if a limit stopped the rest, and how it ended.
    pub fn solve(
        &mut self,
        asked: &Asked,
        question: Question,
        watcher: &dyn Watcher,
    ) -> (Solution, Result<(), Failure>) {
        let mut solution = Solution::unknown(&asked.name, question.nimber);
        let mut attempt = self.attempt(question, watcher);
        let answered = attempt.answer(&asked.lands, &mut solution);
        let (expansions, time) = attempt.cost();
        (solution.expansions, solution.seconds) = (expansions, (time.as_secs_f64() * 1e6).round() / 1e6);
        (solution, self.save(true).and(answered))
    }

    /// Only whether the player to move wins.
    pub fn wins(
        &mut self,
        lands: &Lands,
        question: Question,
        watcher: &dyn Watcher,
    ) -> Result<bool, Failure> {
        let wins = self.attempt(question, watcher).ask(|solver, effort| solver.wins(lands, effort));
        self.save(true).and(wins)
    }

    /// Writes one proof for all of `positions`.
    pub fn prove(
        &mut self,
        positions: &[Lands],
        question: Question,
        path: &Path,
        watcher: &dyn Watcher,
    ) -> Result<(), Failure> {
        let proof = self
            .attempt(question, watcher)
            .ask(|solver, effort| solver.prove(positions, question.nimber, effort));
        let written = proof.and_then(|proof| output::replace(path, |out| write!(out, "{proof}")));
        self.save(true).and(written)
    }

    fn attempt<'a>(
        &'a mut self,
        Question { time_limit, .. }: Question,
        watcher: &'a dyn Watcher,
    ) -> Attempt<'a> {
        let expansions_before = self.solver.progress().expansions;
        Attempt { session: self, watcher, time_limit, began: Instant::now(), expansions_before }
    }
}

impl Attempt<'_> {
    fn answer(&mut self, lands: &Lands, solution: &mut Solution) -> Result<(), Failure> {
        let child = self.ask(|solver, effort| solver.winning_child(lands, effort))?;
        // In misère, a player with no move has won already.
        solution.wins = Some(child.is_some() || (self.session.is_misere && lands.is_empty()));
        solution.winning_child = child.map(|child| format!("{child:#}"));
        if let Some(nimber) = &mut solution.nimber {
            *nimber = Some(self.ask(|solver, effort| solver.nimber(lands, effort))?);
        }
        Ok(())
    }

    /// Asks until there is an answer, or a limit is reached.
    fn ask<T>(
        &mut self,
        mut question: impl FnMut(&mut Solver, Effort) -> Result<T, Unsolved>,
    ) -> Result<T, Failure> {
        let Self { watcher, began, time_limit, .. } = *self;
        let stop = || watcher.is_interrupted() || time_limit.is_some_and(|limit| began.elapsed() >= limit);
        loop {
            match question(&mut self.session.solver, Effort::expansions(SLICE).until(&stop)) {
                Err(Unsolved::Paused) if watcher.is_interrupted() => return Err(Failure::interrupted()),
                Err(Unsolved::Paused) if stop() => {
                    return Err(Failure::Limit("the time limit was reached".into()));
                }
                Err(Unsolved::Paused) => self.between_slices()?,
                answer => return Ok(answer?),
            }
        }
    }

    fn cost(&self) -> (u64, Duration) {
        (self.session.solver.progress().expansions - self.expansions_before, self.began.elapsed())
    }

    fn between_slices(&mut self) -> Result<(), Failure> {
        let (progress, (expansions, time)) = (self.session.solver.progress(), self.cost());
        let (rate, solved, mebibytes) =
            (expansions as f64 / time.as_secs_f64(), progress.nimbers, progress.bytes >> 20);
        self.watcher
            .show(&format!("{expansions} expansions ({rate:.0}/s), {solved} solved, {mebibytes} MiB"));
        self.session.save(false)
    }
}
