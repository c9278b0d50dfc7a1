//! Writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::Failure;

pub(crate) fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

pub(crate) fn are_one_file(a: &Path, b: &Path) -> bool {
    let place = |path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    place(a) == place(b)
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::failed(format!("cannot write {}, which is left as it was: {error}", path.display()))
}

/// Replaces a file whole or not at all. The draft has a fixed name, so one that a killed run left is reused.
pub fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let target = fs::canonicalize(path).unwrap_or(path.into());
    if target.exists() && !target.is_file() {
        return Err(unwritable(path, &io::Error::other("it is not a plain file")));
    }
    let draft = beside(&target, ".partial");
    let written = File::create(&draft).and_then(|file| {
        if let Ok(old) = fs::metadata(&target) {
            // Not every file system has permissions.
            let _ = file.set_permissions(old.permissions());
        }
        let mut out = BufWriter::with_capacity(1 << 18, file);
        fill(&mut out)?;
        out.into_inner()?.sync_data()?;
        fs::rename(&draft, &target)
    });
    written.map_err(|error| {
        let _ = fs::remove_file(&draft);
        unwritable(path, &error)
    })
}

/// Fails now, and not after hours of search, if `path` cannot be written.
pub fn try_writing(path: &Path) -> Result<(), Failure> {
    let draft = beside(path, ".partial");
    File::create(&draft).and_then(|_| fs::remove_file(&draft)).map_err(|error| unwritable(path, &error))
}
