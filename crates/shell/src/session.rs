//! A solver at work: in slices, between which progress is shown and the database is saved.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressStyle};
use sprouts_solver::{Effort, Solver, Unsolved};

use super::database::Database;
use crate::failure::Failure;

/// Slices are counted in work and not in time, so that one thread does the same on every run.
const SLICE: u64 = 40_000;

static IS_SEARCHING: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(crate) struct Session {
    pub(crate) solver: Solver,
    pub(crate) database: Option<Database>,
    pub(crate) time_limit: Option<Duration>,
}

/// One position's turn with the solver.
pub(crate) struct Attempt<'a> {
    session: &'a mut Session,
    began: Instant,
    expansions_before: u64,
    display: ProgressBar,
}

/// Lets Ctrl-C stop a search cleanly. At any other time, or a second time, there is nothing to wait for.
pub(crate) fn catch_interrupts() {
    let _ = ctrlc::set_handler(|| {
        if IS_INTERRUPTED.swap(true, Ordering::Relaxed) || !IS_SEARCHING.load(Ordering::Relaxed) {
            std::process::exit(3);
        }
    });
}

pub(crate) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

impl Session {
    pub(crate) fn attempt(&mut self, name: &str) -> Attempt<'_> {
        IS_SEARCHING.store(true, Ordering::Relaxed);
        let style = ProgressStyle::with_template("{spinner} {elapsed_precise} {prefix:.24!}  {wide_msg}");
        let display = ProgressBar::new_spinner()
            .with_style(style.unwrap_or(ProgressStyle::default_spinner()))
            .with_prefix(name.to_owned());
        Attempt {
            began: Instant::now(),
            expansions_before: self.solver.progress().expansions,
            session: self,
            display,
        }
    }
}

impl Attempt<'_> {
    /// Asks until there is an answer. Reaching a limit is a [`Failure::Limit`].
    pub(crate) fn ask<T>(
        &mut self,
        mut question: impl FnMut(&mut Solver, Effort) -> Result<T, Unsolved>,
    ) -> Result<T, Failure> {
        let (began, limit) = (self.began, self.session.time_limit);
        let stop = || is_interrupted() || limit.is_some_and(|limit| began.elapsed() >= limit);
        loop {
            match question(&mut self.session.solver, Effort::expansions(SLICE).until(&stop)) {
                Ok(answer) => return Ok(answer),
                Err(Unsolved::Paused) if is_interrupted() => {
                    return Err(Failure::Limit("interrupted".into()));
                }
                Err(Unsolved::Paused) if stop() => {
                    return Err(Failure::Limit("the time limit was reached".into()));
                }
                Err(Unsolved::Paused) => self.between_slices()?,
                Err(limit @ Unsolved::OutOfMemory) => return Err(Failure::Limit(limit.to_string())),
                Err(other) => return Err(Failure::bad_input(other)),
            }
        }
    }

    pub(crate) fn cost(&self) -> (u64, Duration) {
        (self.session.solver.progress().expansions - self.expansions_before, self.began.elapsed())
    }

    fn between_slices(&mut self) -> Result<(), Failure> {
        let (progress, (expansions, time)) = (self.session.solver.progress(), self.cost());
        let [expansions, rate, nimbers] =
            [expansions, (expansions as f64 / time.as_secs_f64()) as u64, progress.nimbers as u64]
                .map(HumanCount);
        let bytes = HumanBytes(progress.bytes as u64);
        self.display.set_message(format!("{expansions} expansions ({rate}/s), {nimbers} solved, {bytes}"));
        self.session.database.as_mut().map_or(Ok(()), |database| database.save_if_due(&self.session.solver))
    }

    /// Clears the display, and saves.
    pub(crate) fn finish(self) -> Result<(), Failure> {
        self.display.finish_and_clear();
        self.session.database.as_mut().map_or(Ok(()), |database| database.save(&self.session.solver))?;
        IS_SEARCHING.store(false, Ordering::Relaxed);
        Ok(())
    }
}
