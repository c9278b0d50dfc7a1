//! Positions.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use sprouts_rules::Lands;
use sprouts_shell::{Asked, Failure};

use crate::task;

/// The most moves whose positions are listed.
const MAX_CHILDREN: usize = 100_000;

#[pyclass(frozen, eq, hash)]
pub(crate) struct Position(pub(crate) Asked);

impl From<Lands> for Position {
    fn from(lands: Lands) -> Self {
        Self(lands.into())
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.0.lands.census() == other.0.lands.census()
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.lands.census().hash(state);
    }
}

#[pymethods]
impl Position {
    #[new]
    fn new(text: &str, start_lines: u8) -> PyResult<Self> {
        Asked::read(text, start_lines).map(Self).map_err(task::exception)
    }

    fn text(&self) -> String {
        format!("{:#}", self.0.lands)
    }

    fn lives(&self) -> usize {
        self.0.lands.lives()
    }

    fn lands(&self) -> Vec<Self> {
        self.0.lands.apart().map(Self::from).collect()
    }

    fn children(&self, py: Python) -> PyResult<Vec<Self>> {
        task::run(py, |watcher| {
            let too_many = || Failure::Limit(format!("{} has more than {MAX_CHILDREN} moves", self.0.name));
            let (children, mut seen) =
                (self.0.lands.children(MAX_CHILDREN).ok_or_else(too_many)?, HashSet::new());
            let children = children.take_while(|_| !watcher.is_interrupted());
            Ok(children.filter(|child| seen.insert(child.census())).map(Self::from).collect())
        })
    }
}
