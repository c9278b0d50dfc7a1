//! The way into a room.

use std::sync::Arc;

use sprouts_game::host::internal::HostFault;
use sprouts_game::host::{Answer, Entry, Reach};

use super::database::{Database, DatabaseError};
use super::invitation::invitation;
use super::stored_room::StoredRoom;
use crate::chance;
use crate::hub::{Caller, Connection, Hubs};
use crate::limits::Pass;

/// The random bytes in a room's name, which is all that it takes to come in.
const NAME_BYTES: usize = 10;

pub(crate) struct Lobby {
    /// Or why there can be no rooms.
    pub(crate) database: Result<Arc<Database>, DatabaseError>,
    pub(crate) hubs: Hubs,
    pub(crate) reach: Reach,
}

impl Lobby {
    /// Acts on a page's first message.
    pub(crate) async fn enter(
        &self,
        message: &str,
        caller: Caller,
        pass: &Pass,
    ) -> Result<(Connection, Answer), Answer> {
        let database = self.database.clone().map_err(HostFault::from)?;
        let (entry, page) = Entry::read(message, &caller.name, chance::seed())?;
        let (name, new) = match entry {
            Entry::Enter(name) => (name.chars().take(4 * NAME_BYTES).collect(), None),
            Entry::Create(room) if pass.may_create_room() => (chance::secret::<NAME_BYTES>(), Some(*room)),
            Entry::Create(_) => return Err(HostFault::TooManyNewRooms.into()),
            _ => return Err(HostFault::NoSuchRoom.into()),
        };
        let (hub, invitation) = (self.hubs.get(&name), invitation(&name, &page, self.reach));
        let connection = hub.connect(caller, || Ok(Box::new(StoredRoom::load(name, new, database)?)));
        Ok((connection.await?, invitation))
    }
}
