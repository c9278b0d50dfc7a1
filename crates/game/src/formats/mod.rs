//! Saved games, records, links, reports and settings, and their versions. `docs/formats.md` describes them.

pub(crate) mod archive;
pub(crate) mod envelope;
mod import;
pub(crate) mod link;
mod notes;
mod offer;
mod open_error;
mod record;
mod report;
mod saved;
mod settings;
mod string;

pub use import::Import;
pub(crate) use import::PAPER_ASPECT;
pub(crate) use offer::Offer;
pub use open_error::OpenError;
pub(crate) use open_error::{Damage, Unreadable};
pub use report::Report;
pub(crate) use saved::{SavedGame, SavedMove, Summary};
pub use settings::Settings;
pub(crate) use string::start_of;
