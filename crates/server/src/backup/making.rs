//! Making a backup.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, Write};
use std::path::Path;
use std::time::SystemTime;

use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::contents::{
    BackupError, Contents, FIRST, FORMAT, LAST, Label, MAX_BYTES, MAX_FILES, VERSION, failed, limit_of,
};
use crate::database::{self, DatabaseError};
use crate::{calendar, chance, disk};

struct Archive<'a> {
    tar: tar::Builder<BufWriter<&'a File>>,
    /// Of all the files' bytes, one after another.
    digest: Sha256,
    path: &'a Path,
}

/// Writes all that a data folder keeps to one file, whole or not at all. A server may be using the folder.
pub fn back_up(data: &Path, backup: &Path) -> Result<Contents, BackupError> {
    if database::is_missing(data) {
        return Err(BackupError::Failed(data.into(), DatabaseError::Gone.to_string()));
    } else if !data.join("games").is_dir() && !data.join(database::FILE).is_file() {
        return Err(BackupError::BadInput(data.into(), "there is no data folder of Sprouts here".into()));
    }
    // This also refuses a device, which on Windows has a name such as `nul` in every folder.
    let name = std::path::absolute(backup).map_err(failed(backup))?;
    if name.metadata().is_ok_and(|about| !about.is_file()) || name.to_string_lossy().starts_with(r"\\.\") {
        return Err(BackupError::BadInput(backup.into(), "it is not a plain file".into()));
    }
    if fs::canonicalize(disk::parent(backup))
        .map_err(failed(backup))?
        .starts_with(fs::canonicalize(data).map_err(failed(data))?)
    {
        return Err(BackupError::BadInput(backup.into(), "a backup must be outside the data folder".into()));
    }
    let draft = NamedTempFile::new_in(disk::parent(backup)).map_err(failed(backup))?;
    let tar = tar::Builder::new(BufWriter::new(draft.as_file()));
    let contents = Archive { tar, digest: Sha256::new(), path: backup }.fill(data)?;
    if contents.files > MAX_FILES || draft.as_file().metadata().map_err(failed(backup))?.len() > MAX_BYTES {
        let cause = format!("a backup can have at most {MAX_FILES} files and {} GiB", MAX_BYTES >> 30);
        return Err(BackupError::Failed(data.into(), cause));
    }
    draft.as_file().sync_all().and_then(|()| disk::put_in_place(draft, backup)).map_err(failed(backup))?;
    disk::sync_folder(disk::parent(backup));
    Ok(contents)
}

impl Archive<'_> {
    fn fill(mut self, data: &Path) -> Result<Contents, BackupError> {
        let (mut contents, path) = (Contents::default(), self.path);
        let label =
            serde_json::to_vec(&Label { format: FORMAT.into(), version: VERSION }).unwrap_or_default();
        self.add_text(FIRST, &label)?;
        let original = data.join(database::FILE);
        if original.exists() {
            let scratch = tempfile::tempdir_in(disk::parent(path)).map_err(failed(path))?;
            let copy = scratch.path().join(database::FILE);
            let census = database::snapshot(data, &copy).map_err(|cause| match cause {
                DatabaseError::Disk(_) => {
                    format!("it could not be copied beside {}: {cause}", path.display())
                }
                cause => cause.to_string(),
            });
            let census = census.map_err(|cause| BackupError::Failed(original, cause))?;
            (contents.rooms, contents.classes) = (census.rooms, census.classes);
            self.add_file(database::FILE, &copy)?;
        }
        contents.files = self.add_folder(data, "")?;
        let digest = chance::hexadecimal(&self.digest.clone().finalize());
        self.add_text(LAST, digest.as_bytes())?;
        self.tar.into_inner().and_then(|mut file| file.flush()).map_err(failed(path))?;
        Ok(contents)
    }

    /// Gives the number of files. Locks and drafts are left out, and so is what is deleted meanwhile.
    fn add_folder(&mut self, folder: &Path, prefix: &str) -> Result<u64, BackupError> {
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(0),
            entries => entries.map_err(failed(folder))?,
        };
        // A file that is replaced while the folder is listed can be listed twice.
        let names = entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
        let names: std::collections::BTreeSet<String> =
            names.collect::<io::Result<_>>().map_err(failed(folder))?;
        let mut files = 0;
        for own in names {
            let (name, path) = (format!("{prefix}{own}"), folder.join(&own));
            let has_files = ["place.json", "0000000000000000.json"]
                .iter()
                .any(|file| limit_of(&format!("{name}/{file}")).is_some());
            if (has_files || name == "visitors") && path.is_dir() {
                files += self.add_folder(&path, &format!("{name}/"))?;
            } else if name != database::FILE && limit_of(&name).is_some() {
                files += self.add_file(&name, &path)?;
            }
        }
        Ok(files)
    }

    /// The server replaces a file and never writes into it, so one that is open stays whole.
    fn add_file(&mut self, name: &str, path: &Path) -> Result<u64, BackupError> {
        let mut file = match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(0),
            file => file.map_err(failed(path))?,
        };
        let about = file.metadata().map_err(failed(path))?;
        if let Some(limit) = limit_of(name).filter(|&limit| about.len() > limit) {
            return Err(BackupError::Failed(path.into(), format!("it is over {} MiB", limit >> 20)));
        }
        io::copy(&mut file, &mut self.digest).and_then(|_| file.rewind()).map_err(failed(path))?;
        self.add(name, about.len(), about.modified().map_err(failed(path))?, file).map(|()| 1)
    }

    fn add_text(&mut self, name: &str, text: &[u8]) -> Result<(), BackupError> {
        self.digest.update(text);
        self.add(name, text.len() as u64, SystemTime::now(), text)
    }

    fn add(&mut self, name: &str, size: u64, date: SystemTime, bytes: impl Read) -> Result<(), BackupError> {
        // This kind of header holds the longest name by itself.
        let mut header = tar::Header::new_ustar();
        header.set_size(size);
        header.set_mode(0o600);
        header.set_mtime(calendar::milliseconds(date) / 1000);
        self.tar.append_data(&mut header, name, bytes.take(size)).map_err(failed(self.path))
    }
}
