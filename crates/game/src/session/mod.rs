//! Commands go in, and events come out. `solo` and `room` are siblings, and share the board of `play`. A `class` directs rooms.

pub(crate) mod class;
mod play;
pub(crate) mod room;
pub(crate) mod solo;

pub(crate) use play::{Done, Effect};
