//! The database on disk.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use sprouts_solver::{DatabaseError, Solver};

use crate::output::{beside, replace};
use crate::watcher::watched;
use crate::{Failure, Watcher, input};

/// Saves are at least this far apart, and take at most one part in `SAVE_SHARE` of the time.
const SAVE_GAP: Duration = Duration::from_secs(2);
const SAVE_SHARE: u32 = 30;

pub(crate) struct Database {
    path: PathBuf,
    /// How many nimbers the file holds.
    saved: usize,
    due: Instant,
    /// Keeps a second solver from overwriting what this one saves.
    _lock: Option<File>,
}

impl Database {
    /// Teaches `solver` what the file holds, if it exists.
    pub(crate) fn open(path: &Path, solver: &mut Solver, watcher: &dyn Watcher) -> Result<Self, Failure> {
        // A database in a folder that cannot be written can still be read.
        let lock = File::create(beside(path, ".lock")).ok();
        if lock.as_ref().is_some_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock))) {
            return Err(Failure::failed(format!("another solver is using {}", path.display())));
        }
        // A file that turns out to be no database gets no lock left beside it.
        Self::load(path, solver, watcher).inspect_err(|_| drop(fs::remove_file(beside(path, ".lock"))))?;
        Ok(Self {
            path: path.into(),
            saved: solver.progress().nimbers,
            due: Instant::now() + SAVE_GAP,
            _lock: lock,
        })
    }

    fn load(path: &Path, solver: &mut Solver, watcher: &dyn Watcher) -> Result<(), Failure> {
        if !path.exists() {
            return replace(path, |out| solver.write_database(out));
        }
        solver.read_database(watched(input::open(path)?, watcher)).map_err(|error| match error {
            DatabaseError::OutOfMemory(_) => Failure::Limit(format!("{}: {error}", path.display())),
            _ => Failure::bad_file(path, error),
        })
    }

    pub(crate) fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    pub(crate) fn save(&mut self, solver: &Solver) -> Result<(), Failure> {
        let (began, nimbers) = (Instant::now(), solver.progress().nimbers);
        if nimbers != self.saved {
            replace(&self.path, |out| solver.write_database(out))?;
        }
        (self.saved, self.due) = (nimbers, Instant::now() + SAVE_GAP.max(began.elapsed() * SAVE_SHARE));
        Ok(())
    }
}
