//! Rooms: letting a page in, storing each change before it is told, and going on when no page is open.

mod inbox;
mod lobby;
mod stored_room;

pub(crate) use lobby::Lobby;
