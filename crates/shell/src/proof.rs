//! A proof on disk, and its checker.

use std::io::Read;
use std::path::Path;

use sprouts_checker::{MisereChecker, NormalChecker, Rejection, Verdict};
use sprouts_rules::{Lands, LineError, MisereFile, MisereLine, NimberFile};

use crate::watcher::watched;
use crate::{Failure, Watcher, input, setup};

/// The most lines in a proof, all of which are held in memory.
const MAX_LINES: usize = 5_000_000;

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
            Self { claims, checker: Checker::Misere(MisereChecker::new(lines).map_err(rejected)?.into()) }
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
        let verdict = match &mut self.checker {
            Checker::Normal(checker) => checker.verify_until(position, &stop),
            Checker::Misere(checker) => checker.verify_until(position, &stop),
        };
        verdict.transpose().filter(|_| !stop()).ok_or_else(Failure::interrupted)?.map_err(rejected)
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
