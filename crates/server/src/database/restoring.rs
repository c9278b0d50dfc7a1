//! Copies of the database: taking one while a server runs, and bringing one back.
//!
//! A backup's database is laid beside the present one. Whoever holds the folder's lock, be it a running server, then
//! writes over it all that can still be read of the present one, and puts it in that one's place.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use rusqlite::types::Value;
use rusqlite::{Connection, OpenFlags, params_from_iter};
use sprouts_game::host::Room;
use sprouts_game::host::internal::{Class, StoreError};

use super::error::{DatabaseError, Result};
use super::tables::{self, FILE};
use crate::disk;

/// The backup's database at each stage. A stop at any of them is taken up again at the next start.
const WAITING: &str = "rooms.waiting";
const MERGED: &str = "rooms.merged";
const REFUSED: &str = "rooms.refused";

/// How long to wait for a running server. One of an earlier release never takes the copy up.
const PATIENCE: Duration = Duration::from_secs(600);

/// How many rooms and classes a database has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Census {
    pub(crate) rooms: u64,
    pub(crate) classes: u64,
}

fn census(connection: &Connection) -> rusqlite::Result<Census> {
    let count = |table| connection.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0));
    let (rooms, classes): (i64, i64) = (count("rooms")?, count("classes")?);
    Ok(Census { rooms: rooms as u64, classes: classes as u64 })
}

/// Writes the folder's database, as it is at one moment, to a new file, and checks that. It holds up no move.
pub(crate) fn snapshot(folder: &Path, copy: &Path) -> Result<Census> {
    let fault = |error| DatabaseError::of(&error, disk::parent(copy));
    let (path, copy) = (std::path::absolute(folder.join(FILE))?, std::path::absolute(copy)?);
    if !folder.join(format!("{FILE}-shm")).exists() && disk::probe(folder) == Err(StoreError::NotAllowed) {
        // SQLite cannot read it without making that file, so no server has it open or can begin to.
        for end in ["", "-wal"].into_iter().filter(|end| folder.join(format!("{FILE}{end}")).exists()) {
            let name = format!("{FILE}{end}");
            io::copy(
                &mut File::open(folder.join(&name))?,
                &mut disk::create_private(&copy.with_file_name(name))?,
            )?;
        }
    } else {
        let connection =
            Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(fault)?;
        let name = copy.as_os_str().as_encoded_bytes();
        connection.execute("VACUUM INTO CAST(? AS TEXT)", [name]).map_err(fault)?;
    }
    let (census, connection) = (examine(&copy)?, tables::open_as_it_is(&copy).map_err(fault)?);
    let all = |key, table| keys(&connection, &connection, key, table).into_iter();
    let is_whole = all("name", "rooms").all(|name| whole_room(&connection, &name).is_some())
        && all("code", "classes").all(|code| whole_class(&connection, &code).is_some());
    if is_whole { Ok(census) } else { Err(DatabaseError::Damaged) }
}

/// Checks a copy, and brings its tables up to date. Where there is no file, it makes an empty database.
pub(crate) fn examine(copy: &Path) -> Result<Census> {
    let (connection, fault) = (tables::open(copy)?, |error| DatabaseError::of(&error, disk::parent(copy)));
    // Sprouts makes neither, and they would run in the server.
    let sql = "SELECT count(*) > 0 FROM sqlite_schema WHERE type IN ('trigger', 'view')";
    if connection.query_row(sql, [], |row| row.get(0)).map_err(fault)? {
        return Err(DatabaseError::Damaged);
    }
    let census = tables::running_time(&connection).and_then(|_| census(&connection)).map_err(fault)?;
    tables::close(connection).map(|()| census).map_err(fault)
}

/// Makes an [examined](examine) copy, which is on the same disk, the folder's database.
pub(crate) fn restore(folder: &Path, copy: &Path) -> Result<()> {
    let (refused, began) = (folder.join(REFUSED), Instant::now());
    let _ = fs::remove_file(&refused);
    let mut copy = Some(copy);
    loop {
        // One that an earlier run has left comes first.
        if !is_waiting(folder) {
            match copy.take() {
                Some(copy) => rename(copy, &folder.join(WAITING))?,
                None if fs::remove_file(&refused).is_err() => return Ok(()),
                None => {
                    let cause = "the running server could not take it up, and has said why";
                    return Err(DatabaseError::Refused(cause.into()));
                }
            }
        }
        match tables::lock(folder) {
            Ok(_lock) => take_up(folder).inspect_err(|_| drop(fs::remove_file(&refused)))?,
            Err(DatabaseError::InUse) if began.elapsed() < PATIENCE => {
                std::thread::sleep(Duration::from_millis(100))
            }
            Err(cause) => return Err(cause),
        }
    }
}

pub(super) fn is_waiting(folder: &Path) -> bool {
    [WAITING, MERGED].iter().any(|name| folder.join(name).exists())
}

pub(super) fn is_half_done(folder: &Path) -> bool {
    folder.join(MERGED).exists()
}

fn rename(from: &Path, to: &Path) -> Result<()> {
    disk::patiently(|| fs::rename(from, to))?;
    disk::sync_folder(disk::parent(to));
    Ok(())
}

/// Puts a waiting copy in place, if there is one. The caller has the lock, and the present file is closed.
pub(super) fn take_up(folder: &Path) -> Result<()> {
    let [waiting, merged, present] = [WAITING, MERGED, FILE].map(|name| folder.join(name));
    let parts = ["", "-wal", "-shm"];
    if waiting.exists() {
        if let Err(cause) = merge(&waiting, &present, folder) {
            rename(&waiting, &folder.join(REFUSED))?;
            parts.iter().for_each(|end| drop(fs::remove_file(folder.join(format!("{WAITING}{end}")))));
            return Err(cause);
        }
        rename(&waiting, &merged)?;
    }
    if merged.exists() {
        // An old log must never meet the new file.
        for log in parts[1..].iter().map(|end| folder.join(format!("{FILE}{end}"))).filter(|log| log.exists())
        {
            disk::patiently(|| fs::remove_file(&log))?;
        }
        rename(&merged, &present)?;
    }
    Ok(())
}

/// Writes all that can be read of the present file over the copy. If that is not everything, the file is kept.
fn merge(copy: &Path, present: &Path, folder: &Path) -> Result<()> {
    let fault = |error| DatabaseError::of(&error, folder);
    let mut new = tables::open(copy)?;
    if present.exists() {
        let old = tables::open_as_it_is(present).map_err(fault)?;
        let is_sound = match tables::check(&old, folder) {
            Err(DatabaseError::Damaged | DatabaseError::Refused(_)) => false,
            checked => checked.map(|()| true)?,
        };
        // A sound file may be of an earlier version.
        let old = if is_sound { tables::open(present)? } else { old };
        let (saved, is_all) = salvage(&old, &mut new).map_err(fault)?;
        drop(old);
        if !(is_sound && is_all) {
            let aside = set_aside(folder)?;
            tracing::warn!(
                "What could be read of the damaged rooms.sqlite is saved (rooms: {}, classes: {}). It is kept in {aside}.",
                saved.rooms,
                saved.classes
            );
        }
    }
    tables::close(new).map_err(fault)
}

/// Keeps the present file and its log in a folder of their own, and gives its name.
fn set_aside(folder: &Path) -> Result<String> {
    let mut names = (1..).map(|number| format!("damaged-{number}"));
    let name = names.find(|name| !folder.join(name).exists()).unwrap_or_default();
    let aside = folder.join(&name);
    fs::create_dir(&aside)?;
    for file in [FILE.into(), format!("{FILE}-wal")].iter().filter(|file| folder.join(file).exists()) {
        let (from, to) = (folder.join(file), aside.join(file));
        fs::hard_link(&from, &to).or_else(|_| fs::copy(&from, &to).map(drop))?;
    }
    disk::sync_folder(&aside);
    Ok(name)
}

/// Gives how many rooms and classes were taken from `old`, and whether that is all that it was seen to have.
fn salvage(old: &Connection, new: &mut Connection) -> rusqlite::Result<(Census, bool)> {
    let (mut all, mut saved) = (new.transaction()?, Census::default());
    for code in keys(old, &all, "code", "classes") {
        let Some(row) = whole_class(old, &code) else { continue };
        let sql = "INSERT INTO classes VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT DO UPDATE SET teacher = ?2, class = ?3, changed = ?4";
        saved.classes += u64::from(fits(all.execute(sql, params_from_iter(row)).map(drop))?);
    }
    for name in keys(old, &all, "name", "rooms") {
        let Some(tables) = whole_room(old, &name) else { continue };
        let room = all.savepoint()?;
        room.execute("DELETE FROM rooms WHERE name = ?", [&name])?;
        let written = tables.iter().try_for_each(|(table, rows)| {
            rows.iter().try_for_each(|row| {
                let sql = format!("INSERT INTO {table} VALUES ({})", vec!["?"; row.len()].join(", "));
                room.prepare_cached(&sql)?.execute(params_from_iter(row)).map(drop)
            })
        });
        if fits(written)? {
            room.commit()?;
            saved.rooms += 1;
        }
    }
    let ran = tables::running_time(old).unwrap_or(0) as i64;
    all.execute("UPDATE running_time SET milliseconds = max(milliseconds, ?)", [ran])?;
    all.commit()?;
    Ok((saved, census(old).is_ok_and(|had| (had.rooms, had.classes) == (saved.rooms, saved.classes))))
}

/// A row that the tables refuse is passed over. A fault of the disk ends the merge.
fn fits(written: rusqlite::Result<()>) -> rusqlite::Result<bool> {
    match written {
        Err(error) if error.sqlite_error_code() == Some(rusqlite::ErrorCode::ConstraintViolation) => {
            Ok(false)
        }
        written => written.map(|()| true),
    }
}

/// A table and its index are read from both ends, as each reading stops at the damage.
fn keys(old: &Connection, new: &Connection, key: &str, table: &str) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    for (connection, order) in [(new, key), (old, key), (old, "rowid")] {
        for way in ["ASC", "DESC"] {
            if let Ok(mut all) =
                connection.prepare(&format!("SELECT {key} FROM {table} ORDER BY {order} {way}"))
                && let Ok(rows) = all.query_map([], |row| row.get::<_, String>(0))
            {
                keys.extend(rows.map_while(|row| row.ok()));
            }
        }
    }
    keys
}

type Rows = Vec<Vec<Value>>;

fn rows(old: &Connection, table: &str, column: &str, key: &str) -> Option<Rows> {
    let mut all = old.prepare_cached(&format!("SELECT * FROM {table} WHERE {column} = ? ORDER BY 2")).ok()?;
    let width = all.column_count();
    let rows = all.query_map([key], |row| (0..width).map(|column| row.get(column)).collect());
    rows.ok()?.collect::<rusqlite::Result<_>>().ok()
}

fn whole_class(old: &Connection, code: &str) -> Option<Vec<Value>> {
    let row = rows(old, "classes", "code", code)?.pop()?;
    matches!(row.get(2), Some(Value::Text(text)) if Class::open(text).is_ok()).then_some(row)
}

/// A room's rows in each table, if they make a game. SQLite does not notice damage within a text.
fn whole_room(old: &Connection, name: &str) -> Option<[(&'static str, Rows); 4]> {
    let text = |row: &Vec<Value>, column| match row.get(column) {
        Some(Value::Text(text)) => Some(text.clone()),
        _ => None,
    };
    let (room, steps) = (rows(old, "rooms", "name", name)?, rows(old, "steps", "room", name)?);
    let texts: Vec<String> = steps.iter().map(|row| text(row, 2)).collect::<Option<_>>()?;
    Room::open(&text(room.first()?, 1)?, &texts, 0).ok()?;
    // The game matters more than these. Its seats are written again at its next change.
    let [seats, earlier] =
        ["seats", "earlier_games"].map(|table| (table, rows(old, table, "room", name).unwrap_or_default()));
    Some([("rooms", room), ("steps", steps), seats, earlier])
}
