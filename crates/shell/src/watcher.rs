//! Whoever waits for a long task.

use std::io::{self, BufRead, BufReader, Read};
use std::time::{Duration, Instant};

use crate::Failure;

/// Shows how a task is going, and can stop it.
pub trait Watcher: Sync {
    /// Whether to stop. It is asked often, from any thread, and once it says yes it must keep to that.
    fn is_interrupted(&self) -> bool {
        false
    }

    /// Takes a line about the progress of a task, about once a second.
    fn show(&self, _progress: &str) {}

    /// Takes a message that the user should see even if progress is not shown.
    fn warn(&self, _message: &str) {}
}

/// A [`Watcher`] that shows nothing and never stops.
#[derive(Clone, Copy, Debug)]
pub struct Unwatched;

impl Watcher for Unwatched {}

/// A watcher, and the time that a task has.
#[derive(Clone, Copy)]
pub(crate) struct Clock<'a> {
    pub(crate) watcher: &'a dyn Watcher,
    pub(crate) began: Instant,
    pub(crate) limit: Option<Duration>,
}

impl Clock<'_> {
    pub(crate) fn is_up(&self) -> bool {
        self.watcher.is_interrupted() || self.limit.is_some_and(|limit| self.began.elapsed() >= limit)
    }

    /// Why it is up.
    pub(crate) fn failure(&self) -> Failure {
        if self.watcher.is_interrupted() {
            Failure::interrupted()
        } else {
            Failure::Limit("the time limit was reached".into())
        }
    }
}

/// `source`, which fails once the watcher is interrupted.
pub(crate) fn watched<'a>(source: impl Read + 'a, watcher: &'a dyn Watcher) -> impl BufRead + 'a {
    struct Watched<'a, R>(R, &'a dyn Watcher);

    impl<R: Read> Read for Watched<'_, R> {
        fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
            if self.1.is_interrupted() { Err(io::Error::other("interrupted")) } else { self.0.read(bytes) }
        }
    }

    BufReader::new(Watched(source, watcher))
}
