//! The rows of rooms.

use rusqlite::{OptionalExtension, Result, Transaction, params};
use sprouts_game::host::{Room, RoomChanges};

use super::tables::{Database, now};
use crate::limits;

/// A computer that is to move has begun to think already, so its room need be woken only if that came to nothing.
const GRACE_MS: u64 = 2_000;

/// A room that is woken in vain is woken again after this long.
const RETRY_MS: u64 = 10 * 60 * 1000;

const WAKINGS_AT_ONCE: i64 = 20;

pub(crate) struct RoomRows {
    pub(crate) head: String,
    pub(crate) steps: Vec<String>,
    pub(crate) class: Option<String>,
    pub(crate) is_to_wake: bool,
}

fn wakes(room: &Room, now: u64) -> Option<i64> {
    room.wakes_at().map(|time| if time <= now { now + GRACE_MS } else { time } as i64)
}

pub(super) fn insert(
    transaction: &Transaction,
    name: &str,
    class: Option<&str>,
    room: &Room,
    time: u64,
) -> Result<()> {
    transaction.execute(
        "INSERT INTO rooms (name, head, changed, has_moves, class) VALUES (?, '', 0, 0, ?)",
        params![name, class],
    )?;
    room.changes(None).map_or(Ok(()), |changes| update(transaction, name, room, &changes, time))
}

/// A room that has been removed stays so.
fn update(
    transaction: &Transaction,
    name: &str,
    room: &Room,
    changes: &RoomChanges,
    time: u64,
) -> Result<()> {
    let run = |sql, params: &[&dyn rusqlite::ToSql]| transaction.prepare_cached(sql)?.execute(params);
    let RoomChanges { head, kept, steps, earlier, .. } = changes;
    let is_for_friends: bool = transaction
        .prepare_cached("UPDATE rooms SET head = ?, changed = ?, has_moves = has_moves OR ?, wakes = ? WHERE name = ? RETURNING class IS NULL")?
        .query_row(params![head, now(), !steps.is_empty(), wakes(room, time), name], |row| row.get(0))?;
    run("DELETE FROM steps WHERE room = ? AND number > ?", params![name, *kept as i64])?;
    for (step, number) in steps.iter().zip(*kept as i64 + 1..) {
        run("INSERT INTO steps VALUES (?, ?, ?)", params![name, number, step])?;
    }
    if let Some((id, game)) = earlier {
        run("INSERT OR REPLACE INTO earlier_games VALUES (?, ?, ?)", params![name, id, game])?;
    }
    if is_for_friends {
        run("DELETE FROM seats WHERE room = ?", params![name])?;
        for visitor in room.holders() {
            run("INSERT OR IGNORE INTO seats VALUES (?, ?)", params![name, visitor])?;
        }
    }
    Ok(())
}

impl Database {
    pub(crate) fn is_full(&self) -> Result<bool> {
        self.connection()
            .query_row("SELECT count(*) >= ? FROM rooms", [limits::ROOMS as i64], |row| row.get(0))
    }

    pub(crate) fn read_room(&self, name: &str) -> Result<Option<RoomRows>> {
        let connection = self.connection();
        let mut steps = connection.prepare_cached("SELECT step FROM steps WHERE room = ? ORDER BY number")?;
        let steps = steps.query_map([name], |row| row.get(0))?.collect::<Result<_>>()?;
        let rows = |row: &rusqlite::Row| {
            Ok(RoomRows { head: row.get(0)?, steps, class: row.get(1)?, is_to_wake: row.get(2)? })
        };
        connection
            .query_row("SELECT head, class, wakes IS NOT NULL FROM rooms WHERE name = ?", [name], rows)
            .optional()
    }

    pub(crate) fn insert_room(&self, name: &str, room: &Room) -> Result<()> {
        self.change(|transaction| insert(transaction, name, None, room, self.running_time()))
    }

    pub(crate) fn update_room(&self, name: &str, room: &Room, changes: &RoomChanges) -> Result<()> {
        self.change(|transaction| update(transaction, name, room, changes, self.running_time()))
    }

    pub(crate) fn earlier_game(&self, room: &str, id: &str) -> Result<String> {
        self.connection().query_row(
            "SELECT game FROM earlier_games WHERE room = ? AND id = ?",
            [room, id],
            |row| row.get(0),
        )
    }

    /// The name, head and date of each room in which a visitor has a seat, the latest first.
    pub(crate) fn rooms_of(&self, visitor: &str) -> Result<Vec<(String, String, i64)>> {
        self.connection()
            .prepare_cached("SELECT name, head, changed FROM seats JOIN rooms ON name = room WHERE visitor = ? ORDER BY changed DESC LIMIT ?")?
            .query_map(params![visitor, limits::LISTED_ROOMS as i64], |row| row.try_into())?
            .collect()
    }

    /// The running time at which the next room is to be woken.
    pub(crate) fn next_waking(&self) -> Result<Option<u64>> {
        let sql = "SELECT min(wakes) FROM rooms WHERE wakes IS NOT NULL";
        Ok(self.connection().query_row(sql, [], |row| row.get::<_, Option<i64>>(0))?.map(|time| time as u64))
    }

    /// Some rooms that are to be woken now.
    pub(crate) fn take_due(&self) -> Result<Vec<String>> {
        let time = self.running_time();
        self.change(|transaction| {
            transaction
                .prepare_cached("UPDATE rooms SET wakes = ? WHERE name IN (SELECT name FROM rooms WHERE wakes <= ? ORDER BY wakes DESC LIMIT ?) RETURNING name")?
                .query_map([(time + RETRY_MS) as i64, time as i64, WAKINGS_AT_ONCE], |row| row.get(0))?
                .collect()
        })
    }

    pub(crate) fn let_sleep(&self, name: &str) -> Result<()> {
        self.connection().execute("UPDATE rooms SET wakes = NULL WHERE name = ?", [name]).map(drop)
    }

    /// Removes the rooms that have lain untouched for too long, but for those that a page has open. A class's go with it.
    pub(crate) fn expire_rooms(&self, is_open: impl Fn(&str) -> bool) -> Result<()> {
        let (connection, oldest) =
            (self.connection(), limits::ROOM_SECONDS.map(|seconds| now() - seconds as i64));
        let mut old = connection
            .prepare("SELECT name FROM rooms WHERE class IS NULL AND changed < iif(has_moves, ?, ?)")?;
        let old: Vec<String> = old.query_map(oldest, |row| row.get(0))?.collect::<Result<_>>()?;
        old.iter()
            .filter(|room| !is_open(room))
            .try_for_each(|room| connection.execute("DELETE FROM rooms WHERE name = ?", [room]).map(drop))
    }
}
