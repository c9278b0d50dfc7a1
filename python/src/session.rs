//! Solving and verifying.

use std::path::PathBuf;
use std::sync::{Mutex, TryLockError};
use std::time::Duration;

use pyo3::prelude::*;
use sprouts_shell::{Failure, ProofFile, Question, Watcher};

use crate::position::Position;
use crate::task;

#[pyclass(frozen)]
pub(crate) struct Setup(pub(crate) sprouts_shell::Setup);

#[pymethods]
impl Setup {
    #[new]
    fn new(
        misere: bool,
        tree_lives: Option<usize>,
        book: bool,
        threads: Option<usize>,
        memory: Option<&str>,
        db: Option<PathBuf>,
    ) -> PyResult<Self> {
        let memory = memory.map(sprouts_shell::read_memory).transpose();
        let mut setup = sprouts_shell::Setup::default();
        setup.memory =
            memory.map_err(|cause| task::exception(Failure::BadInput(format!("memory: {cause}"))))?;
        (setup.misere, setup.tree_lives, setup.no_book, setup.threads, setup.db) =
            (misere, tree_lives, !book, threads, db);
        setup.check().map_err(task::exception)?;
        Ok(Self(setup))
    }

    fn check(&self, nimber: bool, proof: Option<PathBuf>) -> PyResult<()> {
        sprouts_shell::Session::check(&self.0, question(nimber, None), proof.as_deref())
            .map_err(task::exception)
    }
}

fn question(nimber: bool, seconds: Option<f64>) -> Question {
    let mut question = Question::default();
    question.nimber = nimber;
    question.time_limit = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or_default());
    question
}

/// It is `None` once it is closed.
#[pyclass(frozen)]
pub(crate) struct Session(Mutex<Option<sprouts_shell::Session>>);

impl Session {
    fn lock<T>(
        &self,
        task: impl FnOnce(&mut Option<sprouts_shell::Session>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        match self.0.try_lock() {
            Ok(mut session) => task(&mut session),
            Err(TryLockError::WouldBlock) => Err(Failure::failed("the solver is busy with another question")),
            Err(TryLockError::Poisoned(_)) => {
                Err(Failure::failed("the solver has failed, so make a new one"))
            }
        }
    }

    pub(crate) fn run<T: Send>(
        &self,
        py: Python,
        progress: Option<Py<PyAny>>,
        task: impl FnOnce(&mut sprouts_shell::Session, &dyn Watcher) -> Result<T, Failure> + Send,
    ) -> PyResult<T> {
        task::watch(py, progress, |watcher| {
            self.lock(|session| {
                task(session.as_mut().ok_or(Failure::bad_input("the solver is closed"))?, watcher)
            })
        })
    }
}

#[pymethods]
impl Session {
    #[new]
    fn new(py: Python, setup: &Setup) -> PyResult<Self> {
        task::run(py, |watcher| Ok(Self(Some(sprouts_shell::Session::open(&setup.0, watcher)?).into())))
    }

    /// As `sprouts solve --json` prints it. The proof has a time limit of its own, as it does there.
    fn solve(
        &self,
        py: Python,
        position: &Position,
        nimber: bool,
        seconds: Option<f64>,
        proof: Option<PathBuf>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<String> {
        let (asked, question) = (&position.0, question(nimber, seconds));
        self.run(py, progress, |session, watcher| {
            let (solution, ended) = session.solve(asked, question, watcher);
            ended?;
            if let Some(path) = proof {
                session.prove(std::slice::from_ref(&asked.lands), question, &path, watcher)?;
            }
            serde_json::to_string(&solution).map_err(Failure::failed)
        })
    }

    fn save(&self, py: Python, at_once: bool) -> PyResult<()> {
        self.run(py, None, |session, _| session.save(at_once))
    }

    /// Expansions, solved positions and bytes.
    fn progress(&self, py: Python) -> PyResult<(u64, usize, usize)> {
        let progress = self.run(py, None, |session, _| Ok(session.solver().progress()))?;
        Ok((progress.expansions, progress.nimbers, progress.bytes))
    }

    fn close(&self, py: Python) -> PyResult<()> {
        task::run(py, |_| {
            self.lock(|session| session.take().map_or(Ok(()), |mut session| session.save(true)))
        })
    }
}

/// Whether the player to move wins, the nimber, and how many claims were checked.
#[pyfunction]
pub(crate) fn verify(
    py: Python,
    position: &Position,
    proof: PathBuf,
    misere: bool,
) -> PyResult<(bool, Option<usize>, usize)> {
    let verdict = task::run(py, |watcher| {
        ProofFile::open(&proof, misere, watcher)?.verify(&position.0.lands, watcher)
    })?;
    Ok((verdict.wins, verdict.nimber, verdict.checked))
}

#[pyfunction]
pub(crate) fn read_time(text: &str) -> PyResult<f64> {
    let time =
        sprouts_shell::read_time(text).map_err(|cause| Failure::BadInput(format!("time_limit: {cause}")));
    Ok(time.map_err(task::exception)?.as_secs_f64())
}

#[pyfunction]
pub(crate) fn usual_memory() -> u64 {
    sprouts_shell::usual_memory()
}
