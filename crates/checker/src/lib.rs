//! Checks proofs with the plain rules. It uses none of the solver's code.
//!
//! Every line that is used is checked in turn, and children have fewer lives than their parents, so nothing is
//! taken on trust and no argument can run in a circle.
//!
//! ```
//! use sprouts_checker::NormalChecker;
//! use sprouts_rules::NimberFile;
//!
//! let proof = NimberFile::new("[Positions+Nimber]\n0 0\n".as_bytes()).collect::<Result<_, _>>()?;
//! let verdict = NormalChecker::new(proof, 1)?.verify(&"0".parse()?)?;
//! assert_eq!((verdict.wins, verdict.nimber), (false, Some(0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod checkers;
mod misere;
mod normal;

pub use checkers::{MisereChecker, NormalChecker};

type Stop<'a> = dyn Fn() -> bool + Sync + 'a;
type Report<'a> = dyn Fn(usize) + 'a;

/// What a proof shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the player to move wins.
    pub wins: bool,
    /// The position's nimber, if the proof goes that far.
    pub nimber: Option<usize>,
    /// How many claims have been used, and so checked, for this position and those before it.
    pub checked: usize,
}

/// A part of a proof's outline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The line of the claim, or `None` for the position asked about.
    pub line: Option<usize>,
    /// The position, and on a second line what is claimed of it.
    pub text: String,
    /// The lines that it leans on, unless the outline is cut here.
    pub grounds: Option<Vec<usize>>,
}

/// Why a proof does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{position} {cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct Rejection {
    /// The line of the claim that fails, or `None` for the position asked about.
    pub line: Option<usize>,
    /// The position that is not proved.
    pub position: String,
    /// What is wrong or missing.
    pub cause: String,
}
