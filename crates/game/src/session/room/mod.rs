//! A game that people share from their own devices.

mod entry;
mod requests;
mod seating;
mod session;
mod stored;

pub use entry::Entry;
pub use session::Room;
pub use stored::RoomChanges;
