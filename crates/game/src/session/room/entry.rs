//! The first message to a room's host.

use sprouts_drawing::Sheet;

use super::session::Room;
use crate::protocol::{self, Answer, Greeting};

/// What the first message to a room's host asks for.
#[non_exhaustive]
pub enum Entry {
    /// To come into the room of this name.
    Enter(String),
    /// To open this new room, in which the visitor has the first person's seat.
    Create(Box<Room>),
}

impl Entry {
    /// Reads a first message. With it comes the address of the page that sent it.
    pub fn read(message: &str, visitor: &str, seed: u64) -> Result<(Self, String), Answer> {
        let entry = match protocol::parse(message) {
            Ok(Greeting::Enter { room, address }) => Ok((Self::Enter(room), address)),
            Ok(Greeting::Create { setup, aspect, address, pace }) => {
                Room::new(setup, pace, Sheet::shaped(aspect), visitor, seed)
                    .map(|room| (Self::Create(room.into()), address))
            }
            Err(fault) => Err(fault.into()),
        };
        entry.map_err(|event| Answer::private(&event))
    }
}
