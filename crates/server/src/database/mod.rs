//! Rooms and classes in SQLite.

mod classes;
mod rooms;
mod tables;

pub(crate) use rooms::RoomRows;
pub(crate) use tables::{Database, DatabaseError, not_stored, unreadable};
