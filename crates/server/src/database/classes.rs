//! The rows of classes.

use rusqlite::{OptionalExtension, params};
use sprouts_game::host::Room;
use sprouts_game::host::internal::Class;

use super::error::Result;
use super::handle::Database;
use crate::limits;

impl Database {
    pub(crate) fn is_full_of_classes(&self) -> Result<bool> {
        let sql = "SELECT count(*) >= ? FROM classes";
        self.read(|connection| connection.query_row(sql, [limits::CLASSES as i64], |row| row.get(0)))
    }

    /// Says whether the code was free.
    pub(crate) fn insert_class(&self, code: &str, class: &Class) -> Result<bool> {
        let row = params![code, class.teacher(), class.save(), self.date()];
        Ok(self.change(|transaction| {
            transaction.execute("INSERT OR IGNORE INTO classes VALUES (?, ?, ?, ?)", row)
        })? > 0)
    }

    pub(crate) fn read_class(&self, code: &str) -> Result<Option<String>> {
        let sql = "SELECT class FROM classes WHERE code = ?";
        self.read(|connection| connection.query_row(sql, [code], |row| row.get(0)).optional())
    }

    /// The code and the text of each, the latest first.
    pub(crate) fn classes_of(&self, teacher: &str) -> Result<Vec<(String, String)>> {
        self.read(|connection| {
            connection
                .prepare("SELECT code, class FROM classes WHERE teacher = ? ORDER BY changed DESC")?
                .query_map([teacher], |row| row.try_into())?
                .collect()
        })
    }

    /// Stores a class with its new rooms, and without those that it has done with.
    pub(crate) fn update_class(
        &self,
        code: &str,
        class: &Class,
        new: &[(String, Room)],
        old: &[&str],
    ) -> Result<()> {
        let row = params![code, class.teacher(), class.save(), self.date()];
        let new = Vec::from_iter(new.iter().filter_map(|(name, room)| self.new_room(name, Some(code), room)));
        self.change(|transaction| {
            let sql = "INSERT INTO classes VALUES (?1, ?2, ?3, ?4)
                ON CONFLICT DO UPDATE SET teacher = ?2, class = ?3, changed = ?4";
            transaction.execute(sql, row)?;
            old.iter().try_for_each(|name| {
                transaction.execute("DELETE FROM rooms WHERE name = ?", [name]).map(drop)
            })?;
            new.iter().try_for_each(|room| room.write(transaction))
        })
    }

    pub(crate) fn delete_class(&self, code: &str) -> Result<()> {
        self.change(|transaction| transaction.execute("DELETE FROM classes WHERE code = ?", [code]))?;
        self.empty_log();
        Ok(())
    }

    /// The classes that have lain untouched for too long.
    pub(crate) fn expired_classes(&self) -> Result<Vec<String>> {
        let oldest = self.ago(limits::CLASS_SECONDS);
        self.read(|connection| {
            connection
                .prepare("SELECT code FROM classes WHERE changed < ?")?
                .query_map([oldest], |row| row.get(0))?
                .collect()
        })
    }
}
