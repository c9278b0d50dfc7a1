//! The SQLite file of rooms and classes. `docs/formats.md` describes the tables.

use std::fs::File;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Instant, SystemTime};

use rusqlite::{Connection, Transaction};
use rusqlite_migration::{M, Migrations};
use sprouts_game::host::internal::HostFault;

/// Each is run once, in order. Never change one that has been released: add another.
const MIGRATIONS: [M; 2] = [
    M::up(
        "CREATE TABLE rooms (name TEXT PRIMARY KEY, head TEXT NOT NULL, changed INTEGER NOT NULL, has_moves INTEGER NOT NULL) STRICT;
    CREATE TABLE steps (
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, number INTEGER NOT NULL, step TEXT NOT NULL, PRIMARY KEY (room, number)
    ) STRICT;",
    ),
    // Each old room wakes once, as a computer may be waiting there.
    M::up(
        "CREATE TABLE classes (code TEXT PRIMARY KEY, teacher TEXT NOT NULL, class TEXT NOT NULL, changed INTEGER NOT NULL) STRICT;
        CREATE INDEX classes_by_teacher ON classes (teacher);
        ALTER TABLE rooms ADD COLUMN class TEXT REFERENCES classes ON DELETE CASCADE;
        CREATE INDEX rooms_by_class ON rooms (class);
        ALTER TABLE rooms ADD COLUMN wakes INTEGER;
        CREATE INDEX rooms_by_waking ON rooms (wakes) WHERE wakes IS NOT NULL;
        UPDATE rooms SET wakes = 0;
        CREATE TABLE seats (
            room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, visitor TEXT NOT NULL, PRIMARY KEY (room, visitor)
        ) STRICT;
        CREATE INDEX seats_by_visitor ON seats (visitor);
        INSERT OR IGNORE INTO seats SELECT name, value FROM rooms, json_each(iif(json_valid(head), head, '{}'), '$.holders') WHERE type = 'text';
        CREATE TABLE earlier_games (
            room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, id TEXT NOT NULL, game TEXT NOT NULL, PRIMARY KEY (room, id)
        ) STRICT;
        CREATE TABLE running_time (milliseconds INTEGER NOT NULL) STRICT;
        INSERT INTO running_time VALUES (0);",
    ),
];

pub(crate) struct Database {
    connection: Mutex<Connection>,
    ran_before: u64,
    opened: Instant,
    /// Each program holds its open rooms in memory, so two on one file would undo each other's moves.
    _lock: File,
}

/// Why the database cannot be used.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum DatabaseError {
    #[error("another Sprouts is using the same data folder")]
    InUse,
    #[error("rooms.sqlite has format version {0}, which needs a newer Sprouts")]
    Newer(i64),
    #[error("{0}")]
    Broken(String),
}

impl From<DatabaseError> for HostFault {
    fn from(error: DatabaseError) -> Self {
        match error {
            DatabaseError::InUse => Self::RoomsInUse,
            DatabaseError::Newer(version) => Self::RoomsNewer { version },
            DatabaseError::Broken(detail) => Self::RoomsBroken { detail },
        }
    }
}

pub(crate) fn not_stored(error: rusqlite::Error) -> HostFault {
    HostFault::RoomNotStored { detail: error.to_string() }
}

pub(crate) fn unreadable(error: rusqlite::Error) -> HostFault {
    HostFault::RoomUnreadable { detail: error.to_string() }
}

/// The seconds since 1970.
pub(super) fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64)
}

impl Database {
    pub(crate) fn open(folder: &Path) -> Result<Self, DatabaseError> {
        let lock = File::create(folder.join("rooms.lock"))
            .map_err(|error| DatabaseError::Broken(error.to_string()))?;
        if matches!(lock.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            return Err(DatabaseError::InUse);
        }
        let fault = |error: rusqlite::Error| DatabaseError::Broken(format!("rooms.sqlite: {error}"));
        let mut connection = Connection::open(folder.join("rooms.sqlite")).map_err(fault)?;
        let version: i64 =
            connection.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(fault)?;
        if version > MIGRATIONS.len() as i64 {
            return Err(DatabaseError::Newer(version));
        }
        // With FULL, a commit has reached the disk when it returns. What is deleted, such as a child's name, is overwritten.
        connection
            .execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            .map_err(fault)?;
        Migrations::from_slice(&MIGRATIONS)
            .to_latest(&mut connection)
            .map_err(|error| DatabaseError::Broken(format!("rooms.sqlite: {error}")))?;
        let ran: i64 = connection
            .query_row("SELECT milliseconds FROM running_time", [], |row| row.get(0))
            .map_err(fault)?;
        Ok(Self {
            connection: connection.into(),
            ran_before: ran as u64,
            opened: Instant::now(),
            _lock: lock,
        })
    }

    pub(super) fn connection(&self) -> MutexGuard<'_, Connection> {
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The milliseconds for which a server has run on this file. Clocks go by it, so nobody loses time while
    /// the server is stopped, or when the system's date is set.
    pub(crate) fn running_time(&self) -> u64 {
        self.ran_before + self.opened.elapsed().as_millis() as u64
    }

    /// Makes a change whole or not at all. No stored time is then later than the stored running time.
    pub(super) fn change<T>(
        &self,
        change: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<T> {
        let mut connection = self.connection();
        let transaction = connection.transaction()?;
        let result = change(&transaction)?;
        transaction
            .prepare_cached("UPDATE running_time SET milliseconds = ?")?
            .execute([self.running_time() as i64])?;
        transaction.commit().map(|()| result)
    }

    /// Notes the running time.
    pub(crate) fn tick(&self) -> rusqlite::Result<()> {
        self.change(|_| Ok(()))
    }
}
