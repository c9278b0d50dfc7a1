//! A checker for each way of playing.

use sprouts_rules::{Claim, Lands, MisereLine};

use crate::audit::Audit;
use crate::misere::Losses;
use crate::normal::Nimbers;
use crate::{Rejection, Report, Step, Stop, Verdict};

/// A proof of normal play, and how much of it has been checked.
pub struct NormalChecker(Audit<Nimbers>);

/// A proof of misère play, and how much of it has been checked.
pub struct MisereChecker(Audit<Losses>);

impl NormalChecker {
    /// Takes a proof, to be checked with up to `threads` threads.
    pub fn new(proof: Vec<Claim>, threads: usize) -> Result<Self, Rejection> {
        Ok(Self(Audit::new(Nimbers::new(proof)?, threads)))
    }
}

impl MisereChecker {
    /// Takes a proof, to be checked on one thread.
    pub fn new(proof: impl IntoIterator<Item = MisereLine>) -> Result<Self, Rejection> {
        Ok(Self(Audit::new(Losses::new(proof)?, 1)))
    }

    /// Lets it use up to this many threads.
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.0.threads = threads;
        self
    }
}

macro_rules! questions {
    ($checker:ty) => {
        impl $checker {
            /// Checks what the proof says of `position`.
            pub fn verify(&mut self, position: &Lands) -> Result<Verdict, Rejection> {
                self.verify_until(position, &|| false).map(|verdict| verdict.expect("nothing stops it"))
            }

            /// The same, but gives up with `None` once `stop` says so. It is asked before each claim, from any thread.
            pub fn verify_until(
                &mut self,
                position: &Lands,
                stop: &Stop,
            ) -> Result<Option<Verdict>, Rejection> {
                self.verify_reporting(position, stop, &|_| {})
            }

            /// The same, and it keeps telling `report` how many claims have been checked, from the calling thread.
            pub fn verify_reporting(
                &mut self,
                position: &Lands,
                stop: &Stop,
                report: &Report,
            ) -> Result<Option<Verdict>, Rejection> {
                self.0.verify(position, stop, report)
            }

            /// `position`, the claims about it, and those up to `depth` steps under them: the first `most` of these.
            /// It does not check what lies deeper.
            pub fn outline(
                &self,
                position: &Lands,
                depth: usize,
                most: usize,
            ) -> Result<Vec<Step>, Rejection> {
                self.0.outline(position, depth, most)
            }
        }
    };
}

questions!(NormalChecker);
questions!(MisereChecker);
