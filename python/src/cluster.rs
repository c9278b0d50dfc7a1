//! The two ends of a cluster. Ray carries the bytes between them.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use sprouts_shell::Failure;
use sprouts_solver::cluster::{self, ClusterError};
use sprouts_solver::{Effort, Solver, Unsolved};

use crate::position::Position;
use crate::session::{Question, Session, Setup};
use crate::task;

/// `None` if the two ends are out of step, which starting that worker afresh mends.
fn in_step<T>(result: Result<T, ClusterError>) -> Result<Option<T>, Failure> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(ClusterError::Unsolved(cause)) => Err(cause.into()),
        Err(_) => Ok(None),
    }
}

/// Does a step on the coordinator's solver, which gives up at Ctrl-C or once the time of `question` is over.
fn step<T: Send>(
    py: Python,
    session: &Py<Session>,
    question: &Question,
    task: impl FnOnce(&mut Solver, &(dyn Fn() -> bool + Sync)) -> Result<T, Failure> + Send,
) -> PyResult<T> {
    session.get().run(py, None, |session, watcher| {
        let stop = || watcher.is_interrupted() || question.is_overdue();
        let overdue = || Failure::Limit("the time limit was reached".into());
        task(session.solver(), &stop).map_err(|failure| {
            if stop() && matches!(failure, Failure::Limit(_)) { overdue() } else { failure }
        })
    })
}

#[pyclass]
pub(crate) struct Coordinator {
    session: Py<Session>,
    inner: cluster::Coordinator,
}

#[pymethods]
impl Coordinator {
    #[new]
    fn new(
        py: Python,
        session: Py<Session>,
        position: &Position,
        nimber: bool,
        job_size: u32,
        question: &Question,
    ) -> PyResult<Self> {
        let inner = step(py, &session, question, |solver, stop| {
            // A look that can be stopped reads the book and makes the first trees, which may take seconds.
            if solver.wins(&position.0.lands, Effort::expansions(1).until(stop)).is_err() && stop() {
                return Err(Unsolved::Paused.into());
            }
            Ok(cluster::Coordinator::new(solver, &position.0.lands, nimber, job_size))
        })?;
        Ok(Self { session, inner })
    }

    fn is_solved(&self, py: Python, question: &Question) -> PyResult<bool> {
        step(py, &self.session, question, |solver, stop| Ok(self.inner.is_solved_until(solver, stop)?))
    }

    fn job(&mut self, py: Python, worker: usize, question: &Question) -> PyResult<Option<Vec<u8>>> {
        step(py, &self.session, question, |solver, stop| Ok(self.inner.job_until(solver, worker, stop)?))
    }

    fn take(&mut self, py: Python, worker: usize, report: &[u8], question: &Question) -> PyResult<bool> {
        step(py, &self.session, question, |solver, stop| {
            Ok(in_step(self.inner.take_until(solver, worker, report, stop))?.is_some())
        })
    }

    fn forget(&mut self, worker: usize) {
        self.inner.forget(worker);
    }
}

#[pyclass(frozen)]
pub(crate) struct Worker(Mutex<cluster::Worker>);

#[pymethods]
impl Worker {
    #[new]
    fn new(py: Python, setup: &Setup) -> PyResult<Self> {
        task::run(py, |_| Ok(Self(cluster::Worker::new(setup.0.solver()?).into())))
    }

    fn work(&self, py: Python, job: &[u8]) -> PyResult<Option<Vec<u8>>> {
        task::run(py, |_| in_step(self.0.lock().unwrap_or_else(PoisonError::into_inner).work(job)))
    }
}
