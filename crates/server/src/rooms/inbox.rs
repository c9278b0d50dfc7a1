//! A visitor's rooms, told again whenever one changes.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::Arc;

use sprouts_game::host::internal::inbox;
use sprouts_game::host::{Answer, Room};

use crate::hub::{Caller, Session};
use crate::services::Services;
use crate::websocket::Utf8Bytes;

/// It stays open for as long as a tab does, so it keeps only the text that it last sent. As values, rows are ten times as large.
pub(super) struct Inbox {
    visitor: String,
    services: Arc<Services>,
    event: Option<Utf8Bytes>,
    /// Where each room's row is in that, by a hash of the name and the head that it was made from.
    rows: Vec<(u64, Range<usize>)>,
    hasher: RandomState,
}

impl Inbox {
    pub(super) fn new(visitor: String, services: Arc<Services>) -> Self {
        Self { visitor, services, event: None, rows: Vec::new(), hasher: RandomState::new() }
    }

    fn known_row(&self, key: u64) -> Option<String> {
        let (_, place) = self.rows.iter().find(|(own, _)| *own == key)?;
        Some(self.event.as_ref()?[place.clone()].into())
    }

    fn new_row(&self, name: &str, changed: i64) -> Option<(u64, String)> {
        let rows = self.services.database.read_room(name).ok()??;
        let row = Room::listed(name, &rows.head, &rows.steps, changed as u64, &self.visitor)?;
        Some((self.hasher.hash_one((name, &rows.head)), serde_json::to_string(&row).ok()?))
    }
}

impl Session for Inbox {
    /// It takes no commands, but answers any, so that a page can see whether its connection is alive.
    fn handle(&mut self, _: &Caller, _: &str) -> Vec<Answer> {
        let mut answer = inbox(Vec::new());
        self.event.iter().for_each(|event| answer.event = event.to_string());
        vec![answer]
    }

    fn catch_up(&mut self, present: &[String]) -> Vec<Answer> {
        let database = &self.services.database;
        let Some(Ok(rooms)) = present.first().map(|_| database.rooms_of(&self.visitor)) else {
            return Vec::new();
        };
        let (mut event, mut rows) = (inbox(Vec::new()).event, Vec::with_capacity(rooms.len()));
        let ending = event.split_off(event.rfind(']').expect("the event has a list of rooms"));
        for (name, head, changed) in &rooms {
            let key = self.hasher.hash_one((name, head));
            let known = self.known_row(key).map(|row| (key, row));
            let Some((key, row)) = known.or_else(|| self.new_row(name, *changed)) else { continue };
            event += if rows.is_empty() { "" } else { "," };
            rows.push((key, event.len()..event.len() + row.len()));
            event += &row;
        }
        (self.event, self.rows) = (Some([event, ending].concat().into()), rows);
        Vec::new()
    }

    fn briefing(&self, _: &str) -> Vec<Utf8Bytes> {
        self.event.iter().cloned().collect()
    }
}
