//! The data folder, or a visitor's folder in it, as a store: a file for each text, with the games under `games/`.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use sprouts_game::Import;
use sprouts_game::host::internal::{Key, Location, Store, StoreError, Stored};

use crate::quota::{self, Quota};

#[derive(Clone)]
pub(crate) struct Folder {
    /// The data folder.
    data: PathBuf,
    /// A visitor's own folder, which is limited, and is made only when there is something to keep.
    visitors: Option<PathBuf>,
}

impl Folder {
    /// Makes the data folder, and sees that it can be written.
    pub(crate) fn open(data: &Path) -> io::Result<Self> {
        fs::create_dir_all(data.join("games"))?;
        let folder = Self { data: data.into(), visitors: None };
        folder.lock_file().map(|_| folder)
    }

    pub(crate) fn of_visitor(data: &Path, visitor: &str) -> Self {
        Self { data: data.into(), visitors: Some(quota::folder_of(data, visitor)) }
    }

    pub(crate) fn path(&self) -> &Path {
        self.visitors.as_ref().unwrap_or(&self.data)
    }

    fn path_of(&self, key: &Key) -> PathBuf {
        self.path().join(match key {
            Key::Game(id) => format!("games/{id}.json"),
            Key::File(name) if name.contains('.') => name.clone(),
            Key::File(name) => format!("{name}.json"),
        })
    }

    fn lock_file(&self) -> io::Result<File> {
        File::options().create(true).append(true).open(self.data.join("write.lock"))
    }

    /// Keeps other tabs and programs from writing, until it is dropped. Not every file system has locks.
    fn lock(&self) -> io::Result<File> {
        self.lock_file().inspect(|file| drop(file.lock()))
    }
}

impl Store for Folder {
    async fn get(&self, key: &Key) -> Result<Option<Stored>, StoreError> {
        let mut file = match File::open(self.path_of(key)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => file.map_err(plain)?,
        };
        let (about, mut bytes) = (file.metadata().map_err(plain)?, Vec::new());
        if about.len() > Import::MAX_TEXT as u64 {
            return Err(StoreError::FileTooLarge { mebibytes: Import::MAX_TEXT >> 20 });
        }
        file.read_to_end(&mut bytes).map_err(plain)?;
        Ok(Some(Stored { text: String::from_utf8_lossy(&bytes).into(), date: date_of(&about) }))
    }

    async fn list(&self) -> Result<Vec<(String, u64)>, StoreError> {
        let game = |entry: fs::DirEntry| {
            Some((
                entry.file_name().to_str()?.strip_suffix(".json")?.into(),
                date_of(&entry.metadata().ok()?),
            ))
        };
        match fs::read_dir(self.path().join("games")) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            entries => Ok(entries.map_err(plain)?.flatten().filter_map(game).collect()),
        }
    }

    async fn put(&self, key: &Key, stored: &Stored, read: Option<&str>) -> Result<bool, StoreError> {
        let path = self.path_of(key);
        if let Some(own) = &self.visitors {
            Quota::USUAL.admit(own, &path, stored.text.len())?;
            fs::create_dir_all(own.join("games")).map_err(plain)?;
        }
        // The slow part comes before the lock, which all visitors share.
        let draft = draft_beside(&path, stored).map_err(plain)?;
        let _lock = self.lock().map_err(plain)?;
        let is_as_read = self.get(key).await?.as_ref().map(|found| found.text.as_str()) == read;
        if is_as_read {
            draft.persist(path).map_err(|error| plain(error.error))?;
        }
        Ok(is_as_read)
    }

    async fn remove(&self, key: &Key) -> Result<(), StoreError> {
        match self.lock().and_then(|_lock| fs::remove_file(self.path_of(key))) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(plain(error)),
            _ => Ok(()),
        }
    }

    fn now(&self) -> u64 {
        milliseconds(SystemTime::now())
    }

    /// A visitor is not told how the server's disk is laid out.
    fn location(&self, key: Option<&Key>) -> Location {
        let path = key.map_or(self.data.clone(), |key| self.path_of(key)).display().to_string();
        if self.visitors.is_some() { Location::Server } else { Location::Path { path } }
    }
}

/// A file that is whole on the disk, and has the text's date as its own.
fn draft_beside(path: &Path, stored: &Stored) -> io::Result<tempfile::NamedTempFile> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(stored.text.as_bytes())?;
    file.as_file().set_modified(SystemTime::UNIX_EPOCH + Duration::from_millis(stored.date))?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

fn date_of(file: &Metadata) -> u64 {
    file.modified().map_or(0, milliseconds)
}

fn plain(error: io::Error) -> StoreError {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => StoreError::DiskFull,
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => StoreError::NotAllowed,
        ErrorKind::NotFound | ErrorKind::NotADirectory => StoreError::FolderGone,
        kind => StoreError::StoreFailed { detail: kind.to_string() },
    }
}
