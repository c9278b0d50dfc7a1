//! What visitors may keep on the disk, and for how long.

use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sprouts_game::host::internal::StoreError;

use crate::{calendar, limits};

#[derive(Clone, Copy)]
pub(crate) struct Quota {
    visitors: usize,
    mebibytes: u64,
    age: Duration,
}

fn entries(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

pub(crate) fn folder_of(data: &Path, visitor: &str) -> PathBuf {
    data.join("visitors").join(visitor)
}

impl Quota {
    pub(crate) const USUAL: Self =
        Self { visitors: limits::VISITORS, mebibytes: limits::VISITOR_MIB, age: limits::VISITOR_AGE };

    /// Whether there is space for a visitor's folder, and for `path` to hold this many bytes.
    pub(crate) fn admit(self, folder: &Path, path: &Path, bytes: usize) -> Result<(), StoreError> {
        let others = entries(&folder.join("games")).filter(|entry| entry.path() != path);
        let stored: u64 = others.filter_map(|entry| Some(entry.metadata().ok()?.len())).sum();
        if stored + bytes as u64 > self.mebibytes << 20 {
            Err(StoreError::QuotaFull { mebibytes: self.mebibytes })
        } else if !folder.exists() && folder.parent().is_some_and(|all| entries(all).count() >= self.visitors)
        {
            Err(StoreError::TooManyVisitors)
        } else {
            Ok(())
        }
    }

    /// Removes the folders of visitors who had changed nothing for a long time by this date, and counts them.
    pub(crate) fn expire(self, data: &Path, today: u64) -> usize {
        let is_fresh = |path: &PathBuf| {
            let changed = fs::metadata(path).and_then(|about| about.modified()).map(calendar::milliseconds);
            changed.is_ok_and(|date| Duration::from_millis(today.saturating_sub(date)) < self.age)
        };
        // A folder has the system's date, which may have been wrong, and a file has the calendar's.
        let is_old = |folder: &PathBuf| {
            let files = entries(folder).chain(entries(&folder.join("games")));
            !is_fresh(folder) && !files.map(|file| file.path()).any(|file| is_fresh(&file))
        };
        let visitors = entries(&folder_of(data, "")).map(|visitor| visitor.path());
        visitors.filter(is_old).filter(|folder| fs::remove_dir_all(folder).is_ok()).count()
    }
}

#[test]
fn visitors_are_held_to_their_number_size_and_age() {
    let (data, quota) = (tempfile::tempdir().unwrap(), Quota { visitors: 2, mebibytes: 1, ..Quota::USUAL });
    let [ann, bob, eve] = ["ann", "bob", "eve"].map(|name| folder_of(data.path(), name));
    let admit = |folder: &Path, name, bytes| quota.admit(folder, &folder.join("games").join(name), bytes);
    admit(&ann, "first", 1 << 20).unwrap();
    fs::create_dir_all(ann.join("games")).unwrap();
    fs::write(ann.join("games/first"), vec![0; 1 << 20]).unwrap();
    admit(&ann, "first", 1 << 20).unwrap();
    assert_eq!(admit(&ann, "second", 1), Err(StoreError::QuotaFull { mebibytes: 1 }));
    admit(&bob, "first", 1).unwrap();
    fs::create_dir_all(&bob).unwrap();
    assert_eq!(admit(&eve, "first", 1), Err(StoreError::TooManyVisitors));

    let today = calendar::milliseconds(std::time::SystemTime::now());
    quota.expire(data.path(), today);
    assert!(ann.exists());
    Quota { age: Duration::ZERO, ..quota }.expire(data.path(), today);
    assert!(!ann.exists() && !bob.exists());
}
