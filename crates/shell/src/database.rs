//! The database on disk, which only ever gains lines.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use sprouts_rules::GLOP_MISERE_HEADER;
use sprouts_solver::{DatabaseError, Effort, Solver};

use crate::input::{Unread, open_database};
use crate::output::{beside, replace};
use crate::watcher::Clock;
use crate::{Failure, lock_file};

/// Saves are at least this far apart, and take at most one part in `SAVE_SHARE` of the time.
const SAVE_GAP: Duration = Duration::from_secs(2);
const SAVE_SHARE: u32 = 30;

/// GLOP cannot read trees, so what its misère file gains is in a second file, whose name ends in this.
const ANNEX: &str = ".sprouts";

pub(crate) struct Database {
    /// The file that gains.
    path: PathBuf,
    /// Its first lines, while it has none.
    heading: Option<Vec<u8>>,
    /// What a save that failed has left.
    unsaved: String,
    due: Instant,
    _lock: Lock,
}

/// Keeps a second solver from overwriting what this one saves.
pub(crate) struct Lock(#[expect(dead_code, reason = "it is only held")] Option<File>);

impl Lock {
    pub(crate) fn take(path: &Path) -> Result<Self, Failure> {
        // A database in a folder that cannot be written can still be read.
        let lock = lock_file(&beside(path, ".lock")).ok();
        if lock.as_ref().is_some_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock))) {
            return Err(Failure::failed(format!("another solver is using {}", path.display())));
        }
        Ok(Self(lock))
    }

    pub(crate) fn remove(self, path: &Path) {
        let _ = fs::remove_file(beside(path, ".lock"));
    }
}

pub(crate) fn failure(path: &Path, error: DatabaseError, clock: &Clock) -> Failure {
    match error {
        DatabaseError::Paused => clock.failure(),
        DatabaseError::OutOfMemory(_) => Failure::Limit(format!("{}: {error}", path.display())),
        _ => Failure::bad_file(path, error),
    }
}

/// The second file of a database, if it has one.
pub(crate) fn annex(path: &Path, header: Option<&str>) -> Option<PathBuf> {
    (header == Some(GLOP_MISERE_HEADER)).then(|| beside(path, ANNEX))
}

impl Database {
    /// Teaches a new `solver` what the file holds, or creates the file.
    pub(crate) fn open(path: &Path, solver: &mut Solver, clock: &Clock) -> Result<Self, Failure> {
        let lock = Lock::take(path)?;
        match Self::load(path, solver, clock) {
            Ok((path, heading)) => Ok(Self {
                path,
                heading,
                unsaved: String::new(),
                due: Instant::now() + SAVE_GAP,
                _lock: lock,
            }),
            // A file that turns out to be no database gets no lock left beside it.
            Err(failure) => {
                lock.remove(path);
                Err(failure)
            }
        }
    }

    /// Returns the file that is to gain, and the heading that it lacks.
    fn load(path: &Path, solver: &mut Solver, clock: &Clock) -> Result<(PathBuf, Option<Vec<u8>>), Failure> {
        let mut heading = Vec::new();
        solver.write_database(&mut heading).map_err(Failure::failed)?;
        if !path.exists() {
            replace(path, |out| out.write_all(&heading))?;
        }
        let mut read = |path: &Path| {
            let Unread { header, text } = open_database(path)?;
            let read = solver.open_database(text, Effort::unlimited().until(&|| clock.is_up()));
            read.map(|()| header).map_err(|error| failure(path, error, clock))
        };
        let mut header = read(path)?;
        let annex = annex(path, header);
        if let Some(annex) = &annex {
            header = if annex.exists() { read(annex)? } else { None };
        }
        Ok((annex.unwrap_or(path.into()), header.is_none().then_some(heading)))
    }

    pub(crate) fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    pub(crate) fn save(&mut self, solver: &mut Solver) -> Result<(), Failure> {
        let began = Instant::now();
        self.unsaved += &solver.news();
        if !self.unsaved.is_empty() {
            replace(&self.path, |out| {
                if self.heading.is_none() || self.path.exists() {
                    copy_lines(&self.path, out)?;
                }
                out.write_all(self.heading.as_deref().unwrap_or_default())?;
                out.write_all(self.unsaved.as_bytes())
            })?;
            (self.heading, self.unsaved) = Default::default();
        }
        self.due = Instant::now() + SAVE_GAP.max(began.elapsed() * SAVE_SHARE);
        Ok(())
    }
}

/// Copies a file, and ends its last line.
fn copy_lines(path: &Path, out: &mut dyn Write) -> io::Result<()> {
    let mut file = File::open(path)?;
    let mut last = [b'\n'];
    if io::copy(&mut file, out)? > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    if last == [b'\n'] { Ok(()) } else { out.write_all(b"\n") }
}
