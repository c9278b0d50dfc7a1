//! Running Rust with the interpreter released, until Ctrl-C.

use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, ThreadId};
use std::time::Instant;

use pyo3::exceptions::PyRuntimeWarning;
use pyo3::import_exception;
use pyo3::prelude::*;
use sprouts_shell::{Failure, Watcher};

import_exception!(sprouts.errors, SproutsError);
import_exception!(sprouts.errors, InputError);
import_exception!(sprouts.errors, LimitError);
import_exception!(sprouts.errors, ProofError);

/// Taking the interpreter back can mean waiting for another thread, so signals are looked at no oftener than this.
const MILLISECONDS_BETWEEN_LOOKS: u64 = 50;

pub(crate) fn exception(failure: Failure) -> PyErr {
    let message = failure.to_string();
    match failure {
        Failure::BadInput(_) => InputError::new_err(message),
        Failure::Limit(_) => LimitError::new_err(message),
        Failure::Rejected(_) => ProofError::new_err(message),
        _ => SproutsError::new_err(message),
    }
}

struct Caller {
    thread: ThreadId,
    began: Instant,
    next_look: AtomicU64,
    progress: Option<Py<PyAny>>,
    /// What a signal's handler or `progress` raised.
    raised: OnceLock<PyErr>,
}

impl Caller {
    fn call(&self, python: impl FnOnce(Python) -> PyResult<()>) {
        if let Err(error) = Python::attach(python) {
            let _ = self.raised.set(error);
        }
    }
}

impl Watcher for Caller {
    fn is_interrupted(&self) -> bool {
        let now = self.began.elapsed().as_millis() as u64;
        if now >= self.next_look.load(Ordering::Relaxed) && thread::current().id() == self.thread {
            self.next_look.store(now + MILLISECONDS_BETWEEN_LOOKS, Ordering::Relaxed);
            self.call(|py| py.check_signals());
        }
        self.raised.get().is_some()
    }

    fn show(&self, line: &str) {
        if let Some(progress) = &self.progress {
            self.call(|py| progress.call1(py, (line,)).map(drop));
        }
    }

    fn warn(&self, message: &str) {
        self.call(|py| PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(message)?, 1));
    }
}

/// Runs `task`, which tells `progress` how it is going. Whatever interrupted it is raised in place of its result.
pub(crate) fn watch<T: Send>(
    py: Python,
    progress: Option<Py<PyAny>>,
    task: impl FnOnce(&dyn Watcher) -> Result<T, Failure> + Send,
) -> PyResult<T> {
    let caller = Caller {
        thread: thread::current().id(),
        began: Instant::now(),
        next_look: MILLISECONDS_BETWEEN_LOOKS.into(),
        progress,
        raised: OnceLock::new(),
    };
    let result = py.detach(|| catch_unwind(AssertUnwindSafe(|| task(&caller))));
    let result = result.unwrap_or_else(|_| Err(Failure::failed("a bug in Sprouts, please report it")));
    caller.raised.into_inner().map_or(result.map_err(exception), Err)
}

pub(crate) fn run<T: Send>(
    py: Python,
    task: impl FnOnce(&dyn Watcher) -> Result<T, Failure> + Send,
) -> PyResult<T> {
    watch(py, None, task)
}
