//! A visitor's rooms, told again whenever one changes.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use sprouts_game::host::internal::{ListedRoom, inbox};
use sprouts_game::host::{Answer, Room};

use crate::hub::{Caller, Session};
use crate::services::Services;
use crate::websocket::Utf8Bytes;

pub(super) struct Inbox {
    visitor: String,
    services: Arc<Services>,
    /// Each room's row by its name, with a hash of the head that it was made from.
    rows: HashMap<String, (u64, ListedRoom)>,
    hasher: RandomState,
    event: Option<Utf8Bytes>,
}

impl Inbox {
    pub(super) fn new(visitor: String, services: Arc<Services>) -> Self {
        Self { visitor, services, rows: HashMap::new(), hasher: RandomState::new(), event: None }
    }
}

impl Session for Inbox {
    /// It takes no commands, but answers any, so that a page can see whether its connection is alive.
    fn handle(&mut self, _: &Caller, _: &str) -> Vec<Answer> {
        vec![inbox(self.rows.values().map(|(_, row)| row).collect())]
    }

    fn catch_up(&mut self, present: &[String]) -> Vec<Answer> {
        let database = &self.services.database;
        let Some(Ok(rooms)) = present.first().map(|_| database.rooms_of(&self.visitor)) else {
            return Vec::new();
        };
        let mut before = std::mem::take(&mut self.rows);
        for (name, head, changed) in &rooms {
            let row =
                before.remove(name).filter(|(old, _)| *old == self.hasher.hash_one(head)).or_else(|| {
                    let rows = database.read_room(name).ok()??;
                    let row = Room::listed(name, &rows.head, &rows.steps, *changed as u64, &self.visitor)?;
                    Some((self.hasher.hash_one(&rows.head), row))
                });
            self.rows.extend(row.map(|row| (name.clone(), row)));
        }
        let rows = rooms.iter().filter_map(|(name, ..)| Some(&self.rows.get(name)?.1));
        self.event = Some(inbox(rows.collect()).event.into());
        Vec::new()
    }

    fn briefing(&self, _: &str) -> Vec<Utf8Bytes> {
        self.event.iter().cloned().collect()
    }
}
