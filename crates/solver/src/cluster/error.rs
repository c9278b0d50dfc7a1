//! What can go wrong between a coordinator and its workers.

use crate::Unsolved;

/// Why a job or a report was not taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClusterError {
    /// It does not follow from those before it, as when a worker has been restarted. Tell
    /// [`Coordinator::forget`](super::Coordinator::forget).
    #[error("a worker and its coordinator are out of step")]
    OutOfStep,
    /// The search cannot go on.
    #[error(transparent)]
    Unsolved(#[from] Unsolved),
}
