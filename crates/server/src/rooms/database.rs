//! The rooms in SQLite. `docs/formats.md` describes the tables.

use std::fs::File;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use rusqlite::{Connection, OptionalExtension, params};
use rusqlite_migration::{M, Migrations};
use sprouts_game::host::RoomChanges;
use sprouts_game::host::internal::HostFault;

use crate::limits;

/// Each is run once, in order. Never change one that has been released: add another.
const MIGRATIONS: [M; 1] = [M::up(
    "CREATE TABLE rooms (name TEXT PRIMARY KEY, head TEXT NOT NULL, changed INTEGER NOT NULL, has_moves INTEGER NOT NULL) STRICT;
    CREATE TABLE steps (
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, number INTEGER NOT NULL, step TEXT NOT NULL, PRIMARY KEY (room, number)
    ) STRICT;",
)];

pub(crate) struct Database {
    connection: Mutex<Connection>,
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

fn now() -> i64 {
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
        // With FULL, a commit has reached the disk when it returns.
        connection
            .execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
            .map_err(fault)?;
        Migrations::from_slice(&MIGRATIONS)
            .to_latest(&mut connection)
            .map_err(|error| DatabaseError::Broken(format!("rooms.sqlite: {error}")))?;
        Ok(Self { connection: connection.into(), _lock: lock })
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn is_full(&self) -> rusqlite::Result<bool> {
        self.connection()
            .query_row("SELECT count(*) >= ? FROM rooms", [limits::ROOMS as i64], |row| row.get(0))
    }

    /// A room's head and steps.
    pub(super) fn read(&self, room: &str) -> rusqlite::Result<Option<(String, Vec<String>)>> {
        let connection = self.connection();
        let head = connection
            .query_row("SELECT head FROM rooms WHERE name = ?", [room], |row| row.get(0))
            .optional()?;
        let mut steps = connection.prepare_cached("SELECT step FROM steps WHERE room = ? ORDER BY number")?;
        let steps = steps.query_map([room], |row| row.get(0))?.collect::<Result<_, _>>()?;
        Ok(head.map(|head| (head, steps)))
    }

    pub(super) fn write(
        &self,
        room: &str,
        RoomChanges { head, kept, steps, .. }: &RoomChanges,
    ) -> rusqlite::Result<()> {
        let mut connection = self.connection();
        let change = connection.transaction()?;
        change.execute(
            "INSERT INTO rooms VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET head = ?2, changed = ?3, has_moves = has_moves OR ?4",
            params![room, head, now(), !steps.is_empty()],
        )?;
        change.execute("DELETE FROM steps WHERE room = ? AND number > ?", params![room, *kept as i64])?;
        for (step, number) in steps.iter().zip(*kept as i64 + 1..) {
            change.execute("INSERT INTO steps VALUES (?, ?, ?)", params![room, number, step])?;
        }
        change.commit()
    }

    /// Removes the rooms that have lain untouched for too long, but for those that a page has open.
    pub(crate) fn expire(&self, is_open: impl Fn(&str) -> bool) -> rusqlite::Result<()> {
        let (connection, oldest) =
            (self.connection(), limits::ROOM_SECONDS.map(|seconds| now() - seconds as i64));
        let mut old = connection.prepare("SELECT name FROM rooms WHERE changed < iif(has_moves, ?, ?)")?;
        let old: Vec<String> = old.query_map(oldest, |row| row.get(0))?.collect::<Result<_, _>>()?;
        old.iter()
            .filter(|room| !is_open(room))
            .try_for_each(|room| connection.execute("DELETE FROM rooms WHERE name = ?", [room]).map(drop))
    }
}
