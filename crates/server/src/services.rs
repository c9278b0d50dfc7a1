//! What every room and class needs of the server.

use sprouts_game::host::Reach;

use crate::database::Database;
use crate::hub::Hubs;

pub(crate) struct Services {
    pub(crate) database: Database,
    pub(crate) hubs: Hubs<Topic>,
    pub(crate) reach: Reach,
}

/// What a hub is for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Room(String),
    /// The rooms of this visitor.
    Inbox(String),
    /// The teacher's side of the class of this code.
    Teacher(String),
    Pupils(String),
}
