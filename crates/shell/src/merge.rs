//! Joining databases on disk.

use std::path::{Path, PathBuf};

use sprouts_rules::NIMBER_HEADER;
use sprouts_solver::{Effort, Merger};

use crate::database::{Lock, annex, failure};
use crate::input::open_database;
use crate::{Failure, Question, Setup, Watcher, output};

/// Writes all results of `databases` to `out`, which may be one of them, and returns how many there are. If two lines
/// contradict each other, it writes nothing.
pub fn merge(databases: &[PathBuf], out: &Path, watcher: &dyn Watcher) -> Result<usize, Failure> {
    if out == Path::new("-") {
        return Err(Failure::bad_input("a database is written to a file, not to -"));
    }
    output::try_writing(out)?;
    let lock = Lock::take(out)?;
    let merged = join(databases, watcher)
        .and_then(|merger| output::replace(out, |out| write!(out, "{merger}")).map(|()| merger.results()));
    lock.remove(out);
    merged
}

fn join(databases: &[PathBuf], watcher: &dyn Watcher) -> Result<Merger, Failure> {
    let (clock, mut merger) = (Question::default().clock(watcher), None);
    let new = |misere| {
        Setup { misere, no_book: true, threads: Some(1), ..Setup::default() }.solver().map(Merger::new)
    };
    let mut waiting = Vec::from_iter(databases.iter().rev().cloned());
    while let Some(path) = waiting.pop() {
        let (file, name) = (open_database(&path)?, path.display().to_string());
        watcher.show(&name);
        waiting.extend(annex(&path, file.header).filter(|annex| annex.exists()));
        // The first header says which way of playing it is.
        if let (None, Some(header)) = (&merger, file.header) {
            merger = Some(new(header != NIMBER_HEADER)?);
        }
        let add =
            |merger: &mut Merger| merger.add(&name, file.text, Effort::unlimited().until(&|| clock.is_up()));
        let added = if let Some(merger) = &mut merger { add(merger) } else { add(&mut new(false)?) };
        added.map_err(|error| failure(&path, error, &clock))?;
    }
    merger.map_or_else(|| new(false), Ok)
}
