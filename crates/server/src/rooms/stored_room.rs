//! A room and its rows in the database.

use std::sync::Arc;

use axum::extract::ws::Utf8Bytes;
use sprouts_game::host::internal::{HostFault, Invitation, RoomHost, Sighting, handle_in_room};
use sprouts_game::host::{Answer, Job, JobResult, Room};

use crate::chance;
use crate::classes::{Classroom, Classrooms};
use crate::database::{RoomRows, not_stored, unreadable};
use crate::hub::{Caller, Session};
use crate::invitation::invitation;
use crate::services::{Services, Topic};

pub(super) struct StoredRoom {
    name: String,
    room: Room,
    class: Option<Arc<Classroom>>,
    services: Arc<Services>,
}

impl StoredRoom {
    pub(super) fn create(name: String, room: Room, services: Arc<Services>) -> Result<Self, Answer> {
        if services.database.is_full().map_err(not_stored)? {
            return Err(HostFault::TooManyRooms.into());
        }
        services.database.insert_room(&name, &room).map_err(not_stored)?;
        let stored = Self { name, room, class: None, services };
        stored.tell_inboxes(&stored.room);
        Ok(stored)
    }

    pub(super) fn load(
        name: String,
        services: Arc<Services>,
        classrooms: &Classrooms,
    ) -> Result<Self, Answer> {
        let rows = services.database.read_room(&name).map_err(unreadable)?;
        let RoomRows { head, steps, class, is_to_wake } = rows.ok_or(HostFault::NoSuchRoom)?;
        let mut room = Room::open_for_page(&head, &steps, chance::seed())?;
        let class = class.map(|code| classrooms.open(&code, &services)).transpose()?;
        if let Some(class) = &class {
            room.direct(class.direction(&name));
        }
        if is_to_wake && room.wakes_at().is_none() {
            // At worst it is woken again for nothing.
            let _ = services.database.let_sleep(&name);
        }
        Ok(Self { name, room, class, services })
    }

    /// Works on a copy, so that a change that cannot be stored is not made.
    fn change(&mut self, change: impl FnOnce(&mut Room, &Self) -> Vec<Answer>) -> Vec<Answer> {
        let mut copy = self.room.clone();
        let answers = change(&mut copy, self);
        if let Some(changes) = copy.changes(Some(&self.room)) {
            let database = &self.services.database;
            if let Err(error) = database.update_room(&self.name, &copy, &changes) {
                return vec![not_stored(error).into()];
            }
            match &self.class {
                Some(class) => {
                    class.see(&self.name, Sighting::of(&self.name, &copy, database.running_time()))
                }
                None => self.tell_inboxes(&copy),
            }
        }
        self.room = copy;
        answers
    }

    /// Those of whoever has a seat, or had one before the room became `after`.
    fn tell_inboxes(&self, after: &Room) {
        let mut holders = [self.room.holders(), after.holders()].concat();
        holders.sort_unstable();
        holders.dedup();
        holders.into_iter().for_each(|visitor| self.services.hubs.nudge(&Topic::Inbox(visitor.into())));
    }
}

impl RoomHost for StoredRoom {
    fn earlier_game(&self, id: &str) -> Option<String> {
        self.services.database.earlier_game(&self.name, id).ok()
    }

    fn seat_link(&self, address: &str) -> (String, Invitation) {
        let (name, key) = (&self.name, chance::key());
        (
            chance::fingerprint(&key),
            invitation(name, address, &format!("#room={name}&key={key}"), self.services.reach),
        )
    }

    fn fingerprint(&self, secret: &str) -> String {
        chance::fingerprint(secret)
    }
}

impl Session for StoredRoom {
    fn handle(&mut self, caller: &Caller, command: &str) -> Vec<Answer> {
        self.change(|room, host| {
            pollster::block_on(handle_in_room(room, &caller.name, command, &caller.folder, host))
        })
    }

    fn catch_up(&mut self, present: &[String]) -> Vec<Answer> {
        let is_online = |visitor: &String| self.services.hubs.is_open(&Topic::Inbox(visitor.clone()));
        let elsewhere = self.room.holders().into_iter().map(String::from).filter(is_online);
        let present: &[String] = &Vec::from_iter(elsewhere.chain(present.iter().cloned()));
        self.change(|room, host| {
            let directed = host.class.as_ref().and_then(|class| room.direct(class.direction(&host.name)));
            directed
                .into_iter()
                .chain(room.catch_up(host.services.database.running_time(), present))
                .collect()
        })
    }

    fn briefing(&self, visitor: &str) -> Vec<Utf8Bytes> {
        vec![self.room.seats_of(visitor).event.into()]
    }

    fn accept(&mut self, result: JobResult) -> Vec<Answer> {
        self.change(|room, _| Vec::from_iter(room.accept(result)))
    }

    fn moment(&self) -> u64 {
        self.room.moment()
    }

    fn job(&self) -> Option<Job> {
        self.room.job()
    }
}
