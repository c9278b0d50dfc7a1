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
    let is_used =
        data.join(database::FILE).exists() || database::is_missing(data) || data.join("games").exists();
    if backup.is_none() && !is_used {
        return Err(BackupError::BadInput(data.into(), "there is no data folder of Sprouts here".into()));
    }
    let file = backup.map(|path| open(path).map(|file| (path, file))).transpose()?;
    fs::create_dir_all(data).map_err(failed(data))?;
    // Nothing is touched until all of the backup has been found sound.
    let scratch = tempfile::Builder::new().prefix("restoring-").tempdir_in(data).map_err(failed(data))?;
    let Unpacked { names, made } =
        file.map_or(Ok(Unpacked::default()), |(path, file)| unpack(path, file, scratch.path()))?;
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
    warn_of_owner(data, scratch.path());
    if backup.is_some() {
        calendar::begin_at(data, made).map_err(failed(data))?;
    }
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

/// What is restored belongs to whoever restores it, and nobody else may read it.
#[cfg(unix)]
fn warn_of_owner(data: &Path, own: &Path) {
    let owner = |path: &Path| path.metadata().ok().map(|about| std::os::unix::fs::MetadataExt::uid(&about));
    if let Some(user) = owner(data).filter(|&user| Some(user) != owner(own)) {
        tracing::warn!(
            "The folder belongs to another user. For them to serve it, run `chown -R {user}` on it."
        );
    }
}

#[cfg(not(unix))]
fn warn_of_owner(_: &Path, _: &Path) {}

#[derive(Default)]
struct Unpacked {
    /// Of the files, but for the database.
    names: Vec<String>,
    /// When the backup was made, in milliseconds since 1970.
    made: u64,
}

fn unpack(path: &Path, file: File, scratch: &Path) -> Result<Unpacked, BackupError> {
    let bad = |cause: &str| BackupError::BadInput(path.into(), cause.into());
    let cut_short = || bad("the backup is cut short or damaged");
    let (mut archive, mut digest, mut names) =
        (tar::Archive::new(BufReader::new(file)), Sha256::new(), Vec::new());
    // Raw, so that no header can make the library read a long name or a sparse file.
    let mut entries = archive.entries().map_err(|_| cut_short())?.raw(true);

    let first = entries.next().and_then(Result::ok).filter(|entry| *entry.path_bytes() == *FIRST.as_bytes());
    let made = first.as_ref().and_then(|entry| date_of(entry.header())).unwrap_or(0);
    let text = first.and_then(short_text).unwrap_or_default();
    match serde_json::from_slice(&text) {
        Ok(Label { format, version }) if format == FORMAT && version <= VERSION => digest.update(text),
        Ok(Label { format, version }) if format == FORMAT => {
            return Err(bad(&format!("it has format version {version}, which needs a newer Sprouts")));
        }
        _ => return Err(bad("it is not a backup of Sprouts. If it is compressed, unpack it first")),
    }

    let mut buffer = vec![0; 1 << 16];
    for entry in entries {
        let mut entry = entry.map_err(|_| cut_short())?;
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        if name == LAST {
            let is_whole = short_text(entry) == Some(chance::hexadecimal(&digest.finalize()).into());
            return if is_whole { Ok(Unpacked { names, made }) } else { Err(cut_short()) };
        }
        let limit = limit_of(&name).filter(|_| entry.header().entry_type().is_file());
        let limit = limit.ok_or_else(|| bad(&format!("{name:?} is no file of a data folder")))?;
        if entry.size() > limit {
            return Err(bad(&format!("{name} is over {} MiB", limit >> 20)));
        } else if names.len() as u64 >= MAX_FILES {
            return Err(bad(&format!("it has over {MAX_FILES} files")));
        }
        let copy = scratch.join(&name);
        let mut file =
            match fs::create_dir_all(disk::parent(&copy)).and_then(|()| disk::create_private(&copy)) {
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
        let date = calendar::time_of(date_of(entry.header()).ok_or_else(cut_short)?);
        file.set_modified(date).and_then(|()| file.sync_all()).map_err(failed(&copy))?;
        names.extend(Some(name).filter(|name| name != database::FILE));
    }
    Err(cut_short())
}

fn date_of(header: &tar::Header) -> Option<u64> {
    Some(1000 * header.mtime().ok()?.min(MAX_DATE))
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
