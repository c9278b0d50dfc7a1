//! The data folder, or a visitor's folder in it: `settings.json`, `progress.json`, and a file for each game under `games/`.

mod visitors;

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sprouts_game::host::{Answer, Errand, Progress, Settings, Shelved, Table};
use sprouts_game::{Game, Import, OpenError};

use crate::limits;
pub(crate) use visitors::Quota;

/// Whose folder it is.
enum Tenant {
    /// The lock is held while this program is the folder's first. A second starts a game of its own.
    Owner { lock: Option<File> },
    /// The folder is limited, and is made only when there is something to keep.
    Visitor,
}

pub(crate) struct Store {
    folder: PathBuf,
    tenant: Tenant,
    settings: Settings,
    progress: Progress,
    revision: u64,
    /// A game in which nothing was done, whose file goes when another game starts.
    blank: Option<PathBuf>,
    is_failing: bool,
}

impl Store {
    pub(crate) fn open(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder.join("games"))?;
        let lock = File::options().create(true).append(true).open(folder.join("lock"))?;
        let is_taken = matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock));
        Ok(Self::new(folder.into(), Tenant::Owner { lock: (!is_taken).then_some(lock) }))
    }

    pub(crate) fn of_visitor(data: &Path, visitor: &str) -> Self {
        Self::new(visitors::folder_of(data, visitor), Tenant::Visitor)
    }

    fn new(folder: PathBuf, tenant: Tenant) -> Self {
        Self {
            folder,
            tenant,
            settings: Settings::default(),
            progress: Progress::default(),
            revision: 0,
            blank: None,
            is_failing: false,
        }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// A path as it is named on the page. A visitor is not told how the server's disk is laid out.
    fn place(&self, path: &Path) -> String {
        match self.tenant {
            Tenant::Owner { .. } => path.display().to_string(),
            Tenant::Visitor => "the server’s files".into(),
        }
    }

    /// A table with the game last played, and a notice for each file that could not be opened.
    pub(crate) fn load(&mut self, seed: u64) -> (Table, Vec<String>) {
        let mut notices = Vec::new();
        self.settings = self.load_or_set_aside("settings", Settings::open, &mut notices);
        self.progress = self.load_or_set_aside("progress", Progress::open, &mut notices);
        let (resumes, text_limit) = match &self.tenant {
            Tenant::Owner { lock } => (lock.is_some(), Import::MAX_TEXT >> 20),
            Tenant::Visitor => (true, limits::VISITOR_TEXT_MIB),
        };
        let game = self.games().first().filter(|_| resumes).and_then(|(_, id)| {
            let path = self.path_of(id);
            let notice = |why| {
                format!(
                    "your last game could not be opened, because {why}. It is kept in {}",
                    self.place(&path)
                )
            };
            // A copy under another name would go on to overwrite its original.
            open(&path, Game::open)
                .map_err(|why| notices.push(notice(why)))
                .ok()
                .filter(|game| game.id() == *id)
        });
        self.blank = game.as_ref().filter(|game| game.is_blank()).map(|game| self.path_of(&game.id()));
        let table = Table::new(game, self.settings, seed).with_progress(self.progress.clone());
        (table.with_text_limit(text_limit), notices)
    }

    /// A file that cannot be read is set aside, because the next change would overwrite it.
    fn load_or_set_aside<T: Default>(
        &self,
        name: &str,
        parse: fn(&str) -> Result<T, OpenError>,
        notices: &mut Vec<String>,
    ) -> T {
        let path = self.folder.join(name).with_extension("json");
        let opened = if path.exists() { open(&path, parse) } else { Ok(T::default()) };
        opened.unwrap_or_else(|why| {
            let aside = path.with_extension("unreadable");
            let kept = if fs::rename(&path, &aside).is_ok() { &aside } else { &path };
            notices.push(format!(
                "your {name} could not be opened, because {why}. The file is kept in {}",
                self.place(kept)
            ));
            T::default()
        })
    }

    /// Runs the errand that comes with an answer, if one does.
    pub(crate) fn complete(&self, table: &mut Table, answer: Answer) -> Answer {
        let shelved = |changed, id: &String| Shelved::new(id, changed, read(&self.path_of(id)));
        match &answer.errand {
            Some(Errand::List(range)) => {
                let seconds = |time: &SystemTime| {
                    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs())
                };
                let mut games = self.games();
                games.retain(|(_, id)| Some(self.path_of(id)) != self.blank);
                table.list(
                    games
                        .iter()
                        .skip(range.start)
                        .take(range.len())
                        .map(|(time, id)| shelved(seconds(time), id)),
                )
            }
            Some(Errand::Open(id)) => table.resume(shelved(0, id)),
            Some(Errand::Remove(id)) => match fs::remove_file(self.path_of(id)) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    Answer::error(&format!("that game could not be removed: {error}"))
                }
                _ => answer,
            },
            _ => answer,
        }
    }

    /// Writes what has changed. Returns a notice when that begins to fail.
    pub(crate) fn keep(&mut self, table: &Table) -> Option<String> {
        let failure = self.write_changes(table).err();
        let was_failing = std::mem::replace(&mut self.is_failing, failure.is_some());
        let folder = self.place(&self.folder);
        failure
            .filter(|_| !was_failing)
            .map(|error| format!("you can play on, but the game cannot be saved in {folder}: {error}"))
    }

    fn write_changes(&mut self, table: &Table) -> io::Result<()> {
        let is_unwanted = table.game().is_some_and(Game::is_blank) && !self.folder.exists();
        if let Some(game) = table.game().filter(|_| table.revision() != self.revision && !is_unwanted) {
            let path = self.path_of(&game.id());
            self.write(&path, &game.save())?;
            self.revision = table.revision();
            let old_blank = std::mem::replace(&mut self.blank, game.is_blank().then(|| path.clone()));
            if let Some(old) = old_blank.filter(|old| *old != path) {
                let _ = fs::remove_file(old);
            }
        }
        if table.settings() != self.settings {
            self.write(&self.folder.join("settings.json"), &table.settings().save())?;
            self.settings = table.settings();
        }
        if *table.progress() != self.progress {
            self.write(&self.folder.join("progress.json"), &table.progress().save())?;
            self.progress = table.progress().clone();
        }
        Ok(())
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        if let Tenant::Visitor = self.tenant {
            Quota::USUAL.admit(&self.folder, path, text.len())?;
        }
        replace(path, text)
    }

    fn path_of(&self, id: &str) -> PathBuf {
        self.folder.join("games").join(format!("{id}.json"))
    }

    /// When each game was changed, and its id, latest first.
    fn games(&self) -> Vec<(SystemTime, String)> {
        let game = |entry: fs::DirEntry| {
            Some((
                entry.metadata().ok()?.modified().ok()?,
                entry.file_name().to_str()?.strip_suffix(".json")?.to_owned(),
            ))
        };
        let mut games: Vec<_> = fs::read_dir(self.folder.join("games"))
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(game)
            .collect();
        games.sort_by_key(|game| Reverse(game.clone()));
        games
    }
}

fn read(path: &Path) -> Result<String, String> {
    let mut file = File::open(path).map_err(|error| error.to_string())?;
    if file.metadata().is_ok_and(|about| about.len() > Import::MAX_TEXT as u64) {
        return Err(format!("it is larger than {} MiB", Import::MAX_TEXT >> 20));
    }
    let mut text = String::new();
    file.read_to_string(&mut text).map_err(|error| error.to_string())?;
    Ok(text)
}

fn open<T>(path: &Path, parse: fn(&str) -> Result<T, OpenError>) -> Result<T, String> {
    parse(&read(path)?).map_err(|error| error.to_string())
}

/// Replaces a file whole or not at all.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_data()?;
    file.persist(path)?;
    Ok(())
}
