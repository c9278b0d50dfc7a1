//! What a backup may hold.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sprouts_game::Import;

use crate::database;

/// The first file says what the archive is, and the last that it is whole.
pub(super) const FIRST: &str = "sprouts-backup.json";
pub(super) const LAST: &str = "sprouts-backup.sha256";

pub(super) const FORMAT: &str = "sprouts-backup";
pub(super) const VERSION: u32 = 1;

pub(super) const MAX_BYTES: u64 = 256 << 30;
pub(super) const MAX_FILES: u64 = 10_000_000;

#[derive(Serialize, Deserialize)]
pub(super) struct Label {
    pub(super) format: String,
    pub(super) version: u32,
}

/// What a backup holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contents {
    /// Rooms, with the boards of classes.
    pub rooms: u64,
    /// Classes.
    pub classes: u64,
    /// Saved games, settings and progress, of the owner and of visitors.
    pub files: u64,
}

/// Why a backup was not made or restored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BackupError {
    /// The file is no sound backup, or the folder no data folder. Nothing has been changed.
    #[error("{path}: {1}", path = .0.display())]
    BadInput(PathBuf, String),
    /// This could not be read or written.
    #[error("{path}: {1}", path = .0.display())]
    Failed(PathBuf, String),
}

pub(super) fn failed(path: &Path) -> impl Fn(io::Error) -> BackupError {
    move |cause| BackupError::Failed(path.into(), cause.to_string())
}

/// The most bytes that the file of this name may have, if it is one that Sprouts keeps. No such name leads out of the
/// folder, means something else on Windows, or differs from another only in its case.
pub(super) fn limit_of(name: &str) -> Option<u64> {
    let is_hex = |text: &str, length| {
        text.len() == length && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
    };
    let parts: Vec<&str> = name.split('/').collect();
    let own = match &parts[..] {
        [database::FILE] => return Some(MAX_BYTES),
        ["visitors", visitor, own @ ..] if is_hex(visitor, 64) => own,
        own => own,
    };
    let is_kept = match own {
        ["games", game] => game.strip_suffix(".json").is_some_and(|id| is_hex(id, 16)),
        ["settings.json" | "progress.json" | "place.json"] => true,
        [aside] => aside.strip_suffix(".unreadable").is_some_and(|stem| {
            let (stem, number) = stem.split_once('-').unwrap_or((stem, "1"));
            matches!(stem, "settings" | "progress") && number.len() < 7 && number.parse::<u32>().is_ok()
        }),
        _ => false,
    };
    is_kept.then_some(Import::MAX_TEXT as u64)
}

#[test]
fn only_the_names_of_a_data_folder_are_taken() {
    let visitor = format!("visitors/{}", "a".repeat(64));
    for name in ["settings.json", "games/00000000000000aa.json", "progress-2.unreadable"] {
        assert!(limit_of(name).is_some() && limit_of(&format!("{visitor}/{name}")).is_some(), "{name}");
    }
    let nested = format!("{visitor}/rooms.sqlite");
    for name in
        ["../place.json", "/place.json", "games\\..\\place.json", "nul.unreadable", "C:place.json", &nested]
    {
        assert_eq!(limit_of(name), None, "{name}");
    }
}
