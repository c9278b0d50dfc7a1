//! Restoring a backup.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

use super::contents::{
    BackupError, Contents, FIRST, FORMAT, LAST, Label, MAX_BYTES, MAX_FILES, VERSION, failed, limit_of,
};
use crate::database::{self, DatabaseError};
use crate::{calendar, chance, disk};

const MAX_LABEL: u64 = 1024;

/// In seconds. Windows holds no date that is much later.
const MAX_DATE: u64 = 1 << 37;

/// Brings back from a backup whatever a data folder lacks, and mends a damaged database. It replaces nothing that can be
/// read, and a server may be using the folder. With no backup it keeps what can be read. Gives what the backup holds.
pub fn restore(backup: Option<&Path>, data: &Path) -> Result<Contents, BackupError> {
    if backup.is_none() && !data.join(database::FILE).exists() && !data.join("games").exists() {
        return Err(BackupError::BadInput(data.into(), "there is no data folder of Sprouts here".into()));
    }
    let file = backup.map(|path| open(path).map(|file| (path, file))).transpose()?;
    fs::create_dir_all(data).map_err(failed(data))?;
    // Nothing is touched until all of the backup has been found sound.
    let scratch = tempfile::Builder::new().prefix("restoring-").tempdir_in(data).map_err(failed(data))?;
    let names = file.map_or(Ok(Vec::new()), |(path, file)| unpack(path, file, scratch.path()))?;
    let copy = scratch.path().join(database::FILE);
    let census = database::examine(&copy).map_err(|cause| match (cause, backup) {
        (cause @ DatabaseError::Disk(_), _) | (cause, None) => {
            BackupError::Failed(data.into(), cause.to_string())
        }
        (cause @ DatabaseError::Newer(_), Some(path)) => {
            BackupError::BadInput(path.into(), cause.to_string())
        }
        (_, Some(path)) => BackupError::BadInput(path.into(), "its rooms.sqlite is damaged".into()),
    })?;
    database::restore(data, &copy).map_err(|cause| BackupError::Failed(data.into(), cause.to_string()))?;
    for name in &names {
        let path = data.join(name);
        bring_back(&scratch.path().join(name), &path, data).map_err(failed(&path))?;
    }
    Ok(Contents { rooms: census.rooms, classes: census.classes, files: names.len() as u64 })
}

fn open(path: &Path) -> Result<File, BackupError> {
    let bad = |cause: String| BackupError::BadInput(path.into(), cause);
    match fs::metadata(path).map_err(|cause| bad(cause.to_string()))? {
        about if !about.is_file() => Err(bad("it is not a plain file".into())),
        about if about.len() > MAX_BYTES => Err(bad(format!("it is over {} GiB", MAX_BYTES >> 30))),
        _ => File::open(path).map_err(|cause| bad(cause.to_string())),
    }
}

/// Gives the names of the files, but for the database.
fn unpack(path: &Path, file: File, scratch: &Path) -> Result<Vec<String>, BackupError> {
    let bad = |cause: &str| BackupError::BadInput(path.into(), cause.into());
    let cut_short = || bad("the backup is cut short or damaged");
    let (mut archive, mut digest, mut names) =
        (tar::Archive::new(BufReader::new(file)), Sha256::new(), Vec::new());
    // Raw, so that no header can make the library read a long name or a sparse file.
    let mut entries = archive.entries().map_err(|_| cut_short())?.raw(true);

    let first = entries.next().and_then(Result::ok).filter(|entry| *entry.path_bytes() == *FIRST.as_bytes());
    let text = first.and_then(short_text).unwrap_or_default();
    match serde_json::from_slice(&text) {
        Ok(Label { format, version }) if format == FORMAT && version <= VERSION => digest.update(text),
        Ok(Label { format, version }) if format == FORMAT => {
            return Err(bad(&format!("it has format version {version}, which needs a newer Sprouts")));
        }
        _ => return Err(bad("it is not a backup of Sprouts")),
    }

    let mut buffer = vec![0; 1 << 16];
    for entry in entries {
        let mut entry = entry.map_err(|_| cut_short())?;
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        if name == LAST {
            let is_whole = short_text(entry) == Some(chance::hexadecimal(&digest.finalize()).into());
            return if is_whole { Ok(names) } else { Err(cut_short()) };
        }
        let limit = limit_of(&name).filter(|_| entry.header().entry_type().is_file());
        let limit = limit.ok_or_else(|| bad(&format!("{name:?} is no file of a data folder")))?;
        if entry.size() > limit {
            return Err(bad(&format!("{name} is over {} MiB", limit >> 20)));
        } else if names.len() as u64 >= MAX_FILES {
            return Err(bad(&format!("it has over {MAX_FILES} files")));
        }
        let copy = scratch.join(&name);
        let mut file = match fs::create_dir_all(disk::parent(&copy)).and_then(|()| create(&copy)) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                return Err(bad(&format!("it has {name} twice")));
            }
            file => file.map_err(failed(&copy))?,
        };
        while let read @ 1.. = entry.read(&mut buffer).map_err(|_| cut_short())? {
            digest.update(&buffer[..read]);
            file.write_all(&buffer[..read]).map_err(failed(&copy))?;
        }
        // A game's date is that of its file.
        let date = calendar::time_of(1000 * entry.header().mtime().map_err(|_| cut_short())?.min(MAX_DATE));
        file.set_modified(date).and_then(|()| file.sync_all()).map_err(failed(&copy))?;
        names.extend(Some(name).filter(|name| name != database::FILE));
    }
    Err(cut_short())
}

/// Only its owner may read it, as with the files that the server writes.
fn create(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

fn short_text(entry: impl Read) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    entry.take(MAX_LABEL).read_to_end(&mut text).ok().map(|_| text)
}

fn bring_back(copy: &Path, path: &Path, data: &Path) -> io::Result<()> {
    fs::create_dir_all(disk::parent(path))?;
    let lock = disk::write_lock(data)?;
    if !path.try_exists()? {
        disk::patiently(|| fs::rename(copy, path))?;
        drop(lock);
        disk::sync_folder(disk::parent(path));
    }
    Ok(())
}
