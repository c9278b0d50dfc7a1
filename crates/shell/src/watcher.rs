//! Whoever waits for a long task.

use std::io::{self, BufRead, BufReader, Read};

/// Shows how a task is going, and can stop it.
pub trait Watcher: Sync {
    /// Whether to stop. It is asked often, from any thread, and once it says yes it must keep to that.
    fn is_interrupted(&self) -> bool {
        false
    }

    /// Takes a line about the progress of a search, about once a second.
    fn show(&self, _progress: &str) {}
}

/// A [`Watcher`] that shows nothing and never stops.
#[derive(Clone, Copy, Debug)]
pub struct Unwatched;

impl Watcher for Unwatched {}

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
