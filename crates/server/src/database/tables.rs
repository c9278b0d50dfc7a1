//! The SQLite file of rooms and classes. `docs/formats.md` describes the tables.

use std::fs::{File, TryLockError};
use std::path::Path;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};

use super::error::{DatabaseError, Result};
use crate::disk;

pub(crate) const FILE: &str = "rooms.sqlite";
const LOCK: &str = "rooms.lock";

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

/// Each program holds its open rooms in memory, so two on one file would undo each other's moves.
pub(super) fn lock(folder: &Path) -> Result<File> {
    let lock = disk::lock_file(&folder.join(LOCK))?;
    if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
        Err(DatabaseError::InUse)
    } else {
        Ok(lock)
    }
}

pub(super) fn is_filled(path: &Path) -> bool {
    path.metadata().is_ok_and(|about| about.len() > 0)
}

/// Whether the folder has had a database, as its lock shows, and has none now.
pub(crate) fn is_missing(folder: &Path) -> bool {
    folder.join(LOCK).exists() && !is_filled(&folder.join(FILE))
}

/// Opens a file that is there. Closing it leaves the log alone, which may have the only sound copy of the latest moves.
pub(super) fn open_as_it_is(path: &Path) -> rusqlite::Result<Connection> {
    // SQLite would take a relative path that begins with `file:` for a URI.
    let path = std::path::absolute(path).unwrap_or(path.into());
    let connection = Connection::open_with_flags(
        path,
        OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    Ok(connection)
}

/// Reads the whole file, and changes nothing.
pub(super) fn check(connection: &Connection, folder: &Path) -> Result<()> {
    let fault = |error| DatabaseError::of(&error, folder);
    let version: i64 =
        connection.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(fault)?;
    if version > MIGRATIONS.len() as i64 {
        return Err(DatabaseError::Newer(version));
    }
    let verdict: String =
        connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)).map_err(fault)?;
    if verdict == "ok" { Ok(()) } else { Err(DatabaseError::Damaged) }
}

/// Opens a sound file, or makes one, with today's tables.
pub(super) fn open(path: &Path) -> Result<Connection> {
    let folder = disk::parent(path);
    let fault = |error| DatabaseError::of(&error, folder);
    // SQLite would let everyone read the names in it. Its log takes the file's permissions.
    let _ = disk::create_private(path);
    let mut connection = open_as_it_is(path).map_err(fault)?;
    check(&connection, folder)?;
    // With FULL, a commit has reached the disk when it returns, though on macOS only with `fullfsync`.
    // What is deleted, such as a child's name, is overwritten.
    connection
        .execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
            PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16777216",
        )
        .map_err(fault)?;
    Migrations::from_slice(&MIGRATIONS).to_latest(&mut connection).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => fault(err),
        error => DatabaseError::Broken(error.to_string()),
    })?;
    Ok(connection)
}

/// Moves the log into the file, which then stands alone.
pub(super) fn close(connection: Connection) -> rusqlite::Result<()> {
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
    connection.close().map_err(|(_, error)| error)
}

pub(super) fn running_time(connection: &Connection) -> rusqlite::Result<u64> {
    let stored: i64 = connection.query_row("SELECT milliseconds FROM running_time", [], |row| row.get(0))?;
    Ok(stored.max(0) as u64)
}
