//! A room and its rows in the database.

use std::sync::Arc;

use sprouts_game::host::internal::{HostFault, handle_in_room};
use sprouts_game::host::{Answer, Job, JobResult, Room};

use super::database::Database;
use crate::chance;
use crate::hub::{Caller, Session};

pub(super) struct StoredRoom {
    name: String,
    room: Room,
    database: Arc<Database>,
}

fn not_stored(error: rusqlite::Error) -> HostFault {
    HostFault::RoomNotStored { detail: error.to_string() }
}

impl StoredRoom {
    /// Stores a new room, or else reads the one of this name.
    pub(super) fn load(name: String, new: Option<Room>, database: Arc<Database>) -> Result<Self, Answer> {
        let Some(room) = new else {
            let rows = database
                .read(&name)
                .map_err(|error| HostFault::RoomUnreadable { detail: error.to_string() })?;
            let (head, steps) = rows.ok_or(HostFault::NoSuchRoom)?;
            return Ok(Self { room: Room::open_for_page(&head, &steps, chance::seed())?, name, database });
        };
        if database.is_full().map_err(not_stored)? {
            return Err(HostFault::TooManyRooms.into());
        }
        let stored = Self { name, room, database };
        stored.write(&stored.room, None)?;
        Ok(stored)
    }

    fn write(&self, room: &Room, before: Option<&Room>) -> Result<(), HostFault> {
        room.changes(before)
            .map_or(Ok(()), |changes| self.database.write(&self.name, &changes))
            .map_err(not_stored)
    }

    /// Works on a copy, so that a change that cannot be stored is not made.
    fn change(&mut self, change: impl FnOnce(&mut Room) -> Vec<Answer>) -> Vec<Answer> {
        let mut copy = self.room.clone();
        let answers = change(&mut copy);
        if let Err(fault) = self.write(&copy, Some(&self.room)) {
            return vec![fault.into()];
        }
        self.room = copy;
        answers
    }
}

impl Session for StoredRoom {
    fn handle(&mut self, caller: &Caller, command: &str) -> Vec<Answer> {
        self.change(|room| pollster::block_on(handle_in_room(room, &caller.name, command, &caller.folder)))
    }

    fn accept(&mut self, result: JobResult) -> Vec<Answer> {
        self.change(|room| Vec::from_iter(room.accept(result)))
    }

    fn moment(&self) -> u64 {
        self.room.moment()
    }

    fn job(&self) -> Option<Job> {
        self.room.job()
    }
}
