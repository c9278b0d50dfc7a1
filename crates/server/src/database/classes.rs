//! The rows of classes.

use rusqlite::{OptionalExtension, Result, params};
use sprouts_game::host::Room;
use sprouts_game::host::internal::Class;

use super::rooms;
use super::tables::{Database, now};
use crate::limits;

impl Database {
    pub(crate) fn is_full_of_classes(&self) -> Result<bool> {
        self.connection()
            .query_row("SELECT count(*) >= ? FROM classes", [limits::CLASSES as i64], |row| row.get(0))
    }

    /// Says whether the code was free.
    pub(crate) fn insert_class(&self, code: &str, class: &Class) -> Result<bool> {
        let row = params![code, class.teacher(), class.save(), now()];
        Ok(self.change(|transaction| {
            transaction.execute("INSERT OR IGNORE INTO classes VALUES (?, ?, ?, ?)", row)
        })? > 0)
    }

    pub(crate) fn read_class(&self, code: &str) -> Result<Option<String>> {
        self.connection()
            .query_row("SELECT class FROM classes WHERE code = ?", [code], |row| row.get(0))
            .optional()
    }

    /// The code and the text of each, the latest first.
    pub(crate) fn classes_of(&self, teacher: &str) -> Result<Vec<(String, String)>> {
        self.connection()
            .prepare("SELECT code, class FROM classes WHERE teacher = ? ORDER BY changed DESC")?
            .query_map([teacher], |row| row.try_into())?
            .collect()
    }

    /// Stores a class with its new rooms, and without those that it has done with.
    pub(crate) fn update_class(
        &self,
        code: &str,
        class: &Class,
        new: &[(String, Room)],
        old: &[&str],
    ) -> Result<()> {
        let row = params![class.teacher(), class.save(), now(), code];
        self.change(|transaction| {
            transaction
                .execute("UPDATE classes SET teacher = ?, class = ?, changed = ? WHERE code = ?", row)?;
            old.iter().try_for_each(|name| {
                transaction.execute("DELETE FROM rooms WHERE name = ?", [name]).map(drop)
            })?;
            new.iter().try_for_each(|(name, room)| {
                rooms::insert(transaction, name, Some(code), room, self.running_time())
            })
        })
    }

    pub(crate) fn delete_class(&self, code: &str) -> Result<()> {
        self.change(|transaction| transaction.execute("DELETE FROM classes WHERE code = ?", [code]))?;
        self.empty_log();
        Ok(())
    }

    /// The log has earlier states of the rows. If it cannot be emptied now, it is overwritten in time.
    pub(crate) fn empty_log(&self) {
        let _ = self.connection().execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
    }

    /// The classes that have lain untouched for too long.
    pub(crate) fn expired_classes(&self) -> Result<Vec<String>> {
        self.connection()
            .prepare("SELECT code FROM classes WHERE changed < ?")?
            .query_map([now() - limits::CLASS_SECONDS as i64], |row| row.get(0))?
            .collect()
    }
}
