//! Rooms: letting a page in, and storing each change before it is told.

mod database;
mod invitation;
mod lobby;
mod stored_room;

pub(crate) use database::{Database, DatabaseError};
pub(crate) use lobby::Lobby;
