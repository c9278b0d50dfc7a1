//! How much a call may do, how much has been done, and why a call stopped.

/// Says whether to stop. It is asked often, from any thread.
pub(crate) type Stop<'a> = dyn Fn() -> bool + Sync + 'a;

pub(crate) const NEVER: &Stop = &|| false;

/// A [`Stop`] has said so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stopped;

/// How long a call may work. A call that stops loses nothing: the same call again carries on.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    pub(crate) expansions: u64,
    pub(crate) work: u64,
    pub(crate) stop: &'a Stop<'a>,
}

impl<'a> Effort<'a> {
    /// As long as it takes.
    pub fn unlimited() -> Self {
        Self::expansions(u64::MAX)
    }

    /// Up to this many expansions, each making the children of one land.
    pub fn expansions(expansions: u64) -> Self {
        Self { expansions, work: u64::MAX, stop: NEVER }
    }

    /// Up to this much [work](Progress::work), and the rest of the expansion that is then under way.
    pub fn work(work: u64) -> Self {
        Self { work, ..Self::unlimited() }
    }

    /// Also stops once `stop` says so. It is asked about a thousand times a second, from any thread, and must not take
    /// its word back during the call.
    pub fn until(self, stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { stop, ..self }
    }
}

/// Why a question has no answer yet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// The [`Effort`] is spent.
    #[error("the search was stopped")]
    Paused,
    /// What must be kept no longer fits in the memory allowed.
    #[error("the memory limit was reached")]
    OutOfMemory,
    /// A result that the solver was [told](crate::Solver::read_database) is wrong: this position's, or one under it.
    #[error("the results given for {0} and the positions after it contradict each other")]
    Contradiction(String),
}

impl From<Stopped> for Unsolved {
    fn from(_: Stopped) -> Self {
        Self::Paused
    }
}

/// How far a solver has come, over all its calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Times that the children of a land were made.
    pub expansions: u64,
    /// The busiest thread's work, which follows time more closely than expansions do and is still the same on every
    /// machine. A second has some tens of millions.
    pub work: u64,
    /// Lands whose nimber is known, or in misère positions that are known to be lost.
    pub nimbers: usize,
    /// The size of the table.
    pub bytes: usize,
    /// Times that the memory was full, so that the solver forgot some of what it can work out again.
    pub thinnings: usize,
}
