//! A whole data folder in one tar file, and the way back. `docs/formats.md` describes the file.

mod contents;
mod making;
mod restoring;

pub use contents::{BackupError, Contents};
pub use making::back_up;
pub use restoring::restore;
