//! A proof on disk, and its checker.

use std::cell::Cell;
use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use sprouts_checker::{MisereChecker, NormalChecker, Rejection, Step, Verdict};
use sprouts_rules::{Lands, LineError, MisereFile, MisereLine, NimberFile};

use crate::graph::Node;
use crate::watcher::watched;
use crate::{Failure, Graph, Watcher, input, setup};

/// The most lines in a proof, all of which are held in memory.
const MAX_LINES: usize = 5_000_000;

const REPORT_GAP: Duration = Duration::from_millis(500);

enum Checker {
    Normal(NormalChecker),
    Misere(Box<MisereChecker>),
}

/// A proof that has been read, of normal or of misère play.
pub struct ProofFile {
    checker: Checker,
    claims: usize,
}

fn rejected(rejection: Rejection) -> Failure {
    Failure::Rejected(rejection.to_string())
}

impl ProofFile {
    /// Reads a file, or standard input for `-`.
    pub fn open(path: &Path, is_misere: bool, watcher: &dyn Watcher) -> Result<Self, Failure> {
        Self::read(input::open(path)?, path, is_misere, watcher)
    }

    /// Reads a proof that goes by `name` in messages.
    pub fn read(
        source: impl Read,
        name: &Path,
        is_misere: bool,
        watcher: &dyn Watcher,
    ) -> Result<Self, Failure> {
        let source = watched(source, watcher);
        Ok(if is_misere {
            let lines = lines(MisereFile::new(source), name)?;
            let claims = lines.iter().filter(|line| matches!(line, MisereLine::Loss(_))).count();
            let lines = lines.into_iter().take_while(|_| !watcher.is_interrupted());
            Self {
                claims,
                checker: Checker::Misere(
                    MisereChecker::new(lines).map_err(rejected)?.with_threads(setup::cores()).into(),
                ),
            }
        } else {
            let lines = lines(NimberFile::new(source), name)?;
            let claims = lines.len();
            Self {
                claims,
                checker: Checker::Normal(NormalChecker::new(lines, setup::cores()).map_err(rejected)?),
            }
        })
    }

    /// How many nimbers or losses it claims.
    pub fn claims(&self) -> usize {
        self.claims
    }

    /// Checks what it says of a position.
    pub fn verify(&mut self, position: &Lands, watcher: &dyn Watcher) -> Result<Verdict, Failure> {
        let stop = || watcher.is_interrupted();
        let (claims, shown) = (self.claims, Cell::new(Instant::now()));
        let report = |checked: usize| {
            if shown.get().elapsed() >= REPORT_GAP {
                shown.set(Instant::now());
                watcher.show(&format!("{checked} of {claims} lines checked"));
            }
        };
        let verdict = match &mut self.checker {
            Checker::Normal(checker) => checker.verify_reporting(position, &stop, &report),
            Checker::Misere(checker) => checker.verify_reporting(position, &stop, &report),
        };
        verdict.transpose().filter(|_| !stop()).ok_or_else(Failure::interrupted)?.map_err(rejected)
    }

    /// Draws the lines that a [verified](Self::verify) position rests on, each with arrows to those that it rests on.
    pub fn draw(&self, position: &Lands, graph: &Graph) -> Result<(), Failure> {
        let (depth, most) = (graph.depth - 1, Graph::MAX_NODES + 1);
        let steps = match &self.checker {
            Checker::Normal(checker) => checker.outline(position, depth, most),
            Checker::Misere(checker) => checker.outline(position, depth, most),
        };
        let node = |Step { line, text, grounds, .. }| Node {
            name: line.unwrap_or(0),
            label: line.map_or(text.clone(), |line| format!("line {line}: {text}")),
            is_shaded: line.is_some(),
            next: grounds,
        };
        graph.write(&Vec::from_iter(steps.map_err(rejected)?.into_iter().map(node)))
    }
}

fn lines<T>(lines: impl Iterator<Item = Result<T, LineError>>, name: &Path) -> Result<Vec<T>, Failure> {
    let lines = lines.take(MAX_LINES + 1).collect::<Result<Vec<_>, _>>();
    match lines.map_err(|error| Failure::bad_file(name, error))? {
        lines if lines.len() > MAX_LINES => {
            Err(Failure::bad_file(name, format_args!("a proof has at most {MAX_LINES} lines")))
        }
        lines => Ok(lines),
    }
}
