//! Solving and verifying.

use std::path::PathBuf;
use std::sync::{Mutex, TryLockError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use sprouts_shell::{Failure, Graph, ProofFile, Watcher};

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
}

/// A question, and the files to write for it. Its time runs from when it is made.
#[pyclass(frozen)]
pub(crate) struct Question {
    asked: sprouts_shell::Question,
    proof: Option<PathBuf>,
    graph: Option<Graph>,
}

#[pymethods]
impl Question {
    /// Fails if it makes no sense for a solver with this setup.
    #[new]
    fn new(
        setup: &Setup,
        nimber: bool,
        grundy: bool,
        seconds: Option<f64>,
        proof: Option<PathBuf>,
        graph: Option<PathBuf>,
        depth: usize,
    ) -> PyResult<Self> {
        let mut asked = sprouts_shell::Question::default();
        (asked.nimber, asked.grundy, asked.began) = (nimber, grundy, Some(Instant::now()));
        asked.time_limit = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or_default());
        sprouts_shell::Session::check(&setup.0, asked, proof.as_deref()).map_err(task::exception)?;
        let graph = graph.map(|path| Graph::new(path, depth, &[setup.0.db.as_deref(), proof.as_deref()]));
        Ok(Self { asked, graph: graph.transpose().map_err(task::exception)?, proof })
    }

    pub(crate) fn is_overdue(&self) -> bool {
        self.asked.began.zip(self.asked.time_limit).is_some_and(|(began, limit)| began.elapsed() >= limit)
    }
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
    fn new(py: Python, setup: &Setup, first: Option<&Question>) -> PyResult<Self> {
        let first = first.map(|question| question.asked).unwrap_or_default();
        task::run(py, |watcher| {
            Ok(Self(Some(sprouts_shell::Session::open_for(&setup.0, first, watcher)?).into()))
        })
    }

    /// As `sprouts solve --json` prints it.
    fn solve(
        &self,
        py: Python,
        position: &Position,
        question: &Question,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<String> {
        let (asked, &Question { asked: question, ref proof, ref graph }) = (&position.0, question);
        self.run(py, progress, |session, watcher| {
            let (solution, ended) = session.solve(asked, question, watcher);
            ended?;
            if let Some(path) = proof {
                session.prove(std::slice::from_ref(&asked.lands), question, path, watcher)?;
            }
            if let Some(graph) = graph {
                session.draw(&asked.lands, question, graph, watcher)?;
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
    graph: Option<PathBuf>,
    depth: usize,
    progress: Option<Py<PyAny>>,
) -> PyResult<(bool, Option<usize>, usize)> {
    task::watch(py, progress, |watcher| {
        let graph = graph.map(|path| Graph::new(path, depth, &[Some(&proof)])).transpose()?;
        let mut proof = ProofFile::open(&proof, misere, watcher)?;
        let verdict = proof.verify(&position.0.lands, watcher)?;
        graph.map_or(Ok(()), |graph| proof.draw(&position.0.lands, &graph))?;
        Ok((verdict.wins, verdict.nimber, verdict.checked))
    })
}

#[pyfunction]
pub(crate) fn merge(py: Python, databases: Vec<PathBuf>, out: PathBuf) -> PyResult<usize> {
    task::run(py, |watcher| sprouts_shell::merge(&databases, &out, watcher))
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
