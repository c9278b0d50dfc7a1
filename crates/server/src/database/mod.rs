//! Rooms and classes in SQLite.

mod batches;
mod classes;
mod error;
mod handle;
mod restoring;
mod rooms;
mod running_time;
mod tables;

pub(crate) use error::{DatabaseError, not_stored, unreadable};
pub(crate) use handle::Database;
pub(crate) use restoring::{examine, restore, snapshot};
pub(crate) use rooms::RoomRows;
pub(crate) use tables::{FILE, is_missing};
