//! The two ends of a cluster. Ray carries the bytes between them.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use sprouts_shell::Failure;
use sprouts_solver::Effort;
use sprouts_solver::cluster::{self, ClusterError};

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
        let inner = session.get().run(py, None, |session, watcher| {
            // A look that can be stopped reads the book and makes the first trees, which may take seconds.
            let stop = || watcher.is_interrupted() || question.is_overdue();
            if session.solver().wins(&position.0.lands, Effort::expansions(1).until(&stop)).is_err() && stop()
            {
                return Err(Failure::Limit("the time limit was reached".into()));
            }
            Ok(cluster::Coordinator::new(session.solver(), &position.0.lands, nimber, job_size))
        })?;
        Ok(Self { session, inner })
    }

    fn is_solved(&self, py: Python) -> PyResult<bool> {
        self.session.get().run(py, None, |session, _| Ok(self.inner.is_solved(session.solver())?))
    }

    fn job(&mut self, py: Python, worker: usize) -> PyResult<Option<Vec<u8>>> {
        self.session.get().run(py, None, |session, _| Ok(self.inner.job(session.solver(), worker)?))
    }

    fn take(&mut self, py: Python, worker: usize, report: &[u8]) -> PyResult<bool> {
        self.session.get().run(py, None, |session, _| {
            Ok(in_step(self.inner.take(session.solver(), worker, report))?.is_some())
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
