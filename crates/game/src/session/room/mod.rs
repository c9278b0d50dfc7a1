//! A game that people share from their own devices.

mod clock;
mod directed;
mod entry;
mod hosted;
mod listing;
mod requests;
mod seating;
mod series;
mod session;
mod stored;
mod view;

pub use directed::Direction;
pub use entry::Entry;
pub use listing::{all_rooms, changed_rooms};
pub use session::Room;
pub use stored::RoomChanges;
