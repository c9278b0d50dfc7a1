//! A visitor's rooms: all of them when a page comes, and after that each that changes.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use sprouts_game::host::internal::{ListedRoom, all_rooms, changed_rooms};
use sprouts_game::host::{Answer, Room};

use crate::hub::{Caller, Session};
use crate::services::Services;

/// It stays open for as long as a tab does, so it keeps no rows.
pub(super) struct Inbox {
    visitor: String,
    services: Arc<Services>,
    /// What every page has, once each has had the whole list.
    told: Option<Vec<Told>>,
    hasher: RandomState,
}

/// Hashes of what a row was made from.
#[derive(PartialEq)]
struct Told {
    name: u64,
    head: u64,
}

impl Inbox {
    pub(super) fn new(visitor: String, services: Arc<Services>) -> Self {
        Self { visitor, services, told: None, hasher: RandomState::new() }
    }

    fn told_of(&self, name: &str, head: &str) -> Told {
        Told { name: self.hasher.hash_one(name), head: self.hasher.hash_one(head) }
    }

    fn row(&self, name: &str, changed: i64) -> Option<(Told, ListedRoom)> {
        let rows = self.services.database.read_room(name).ok()??;
        let row = Room::listed(name, &rows.head, &rows.steps, changed as u64, &self.visitor)?;
        Some((self.told_of(name, &rows.head), row))
    }

    /// The whole list, and those of its rows that are not `known`.
    fn list(&self, known: &[Told]) -> Option<(Vec<Told>, Vec<ListedRoom>)> {
        let (mut list, mut rows) = (Vec::new(), Vec::new());
        for (name, head, changed) in self.services.database.rooms_of(&self.visitor).ok()? {
            let told = self.told_of(&name, &head);
            if known.contains(&told) {
                list.push(told);
            } else if let Some((told, row)) = self.row(&name, changed) {
                list.push(told);
                rows.push(row);
            }
        }
        Some((list, rows))
    }

    fn news(&mut self) -> Option<Answer> {
        if let Some(before) = &self.told {
            let (now, rows) = self.list(before)?;
            if before.iter().all(|old| now.iter().any(|new| new.name == old.name)) {
                self.told = Some(now);
                return (!rows.is_empty()).then(|| changed_rooms(rows));
            }
        }
        let (now, rows) = self.list(&[])?;
        self.told = Some(now);
        Some(all_rooms(rows))
    }
}

impl Session for Inbox {
    /// It takes no commands, but answers any, so that a page can see whether its connection is alive.
    fn handle(&mut self, _: &Caller, _: &str) -> Vec<Answer> {
        vec![changed_rooms(Vec::new())]
    }

    fn expect_page(&mut self) {
        self.told = None;
    }

    fn catch_up(&mut self, present: &[String]) -> Vec<Answer> {
        present.first().and_then(|_| self.news()).into_iter().collect()
    }
}
