//! The error of every reader here.

use sprouts_rules::RecordError;

pub(crate) const MAX_TEXT: usize = 256 << 20;

/// Why a stored file, a record or a link cannot be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// It is some other kind of file.
    #[error("it is not a Sprouts file of this kind")]
    Foreign,
    /// It has a later version than this program knows.
    #[error("it has format version {0}, which needs a newer Sprouts")]
    Newer(u32),
    /// It is longer than [`Import::MAX_TEXT`](crate::Import::MAX_TEXT).
    #[error("it is larger than {} MiB", MAX_TEXT >> 20)]
    TooLarge,
    /// It is cut short or wrong at the place named.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// It is no record, or one with a fault.
    #[error(transparent)]
    Record(#[from] RecordError),
}
