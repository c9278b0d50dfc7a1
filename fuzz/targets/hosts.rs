//! A host in memory, for the readers that need one. The readers' benchmark uses it too.

#![allow(dead_code, reason = "each user takes a part")]

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::task::{Context, Poll, Waker};

use serde_json::{Value, json};
use sprouts_game::host::internal::{
    ClassHost, Invitation, Key, Location, RoomHost, Store, StoreError, Stored, Tab,
};
use sprouts_game::host::{Reach, Room};

/// Nothing in memory has to wait.
pub(crate) fn at_once<T>(future: impl Future<Output = T>) -> T {
    match std::pin::pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(done) => done,
        Poll::Pending => unreachable!("a store in memory is always ready"),
    }
}

/// The first event that answers a command.
pub(crate) fn ask(tab: &mut Tab<&Texts>, command: &Value) -> Value {
    serde_json::from_str(&at_once(tab.handle(&command.to_string()))[0].event).expect("an event is JSON")
}

/// Sends a file of games in parts of so many bytes, as the page does, and gives its tally, or null if it is refused.
pub(crate) fn import(tab: &mut Tab<&Texts>, mut file: &str, bytes: usize) -> Value {
    let mut part = 0;
    loop {
        let end = (bytes..file.len()).find(|&end| file.is_char_boundary(end)).unwrap_or(file.len());
        let request = json!({"import": {"text": file[..end], "part": part, "is_last": end == file.len()}});
        let tally = ask(tab, &json!({"type": "past", "request": request}))["tally"].take();
        if tally.is_null() || end == file.len() {
            return tally;
        }
        (file, part) = (&file[end..], part + 1);
    }
}

#[derive(Default)]
pub(crate) struct Texts(pub(crate) RefCell<BTreeMap<Key, Stored>>);

impl Texts {
    pub(crate) fn games(&self) -> Vec<(String, Stored)> {
        let game = |(key, stored): (&Key, &Stored)| match key {
            Key::Game(id) => Some((id.clone(), stored.clone())),
            Key::File(_) => None,
        };
        self.0.borrow().iter().filter_map(game).collect()
    }
}

impl Store for &Texts {
    async fn get(&self, key: &Key) -> Result<Option<Stored>, StoreError> {
        Ok(self.0.borrow().get(key).cloned())
    }

    async fn list(&self) -> Result<Vec<(String, u64)>, StoreError> {
        Ok(self.games().into_iter().map(|(id, stored)| (id, stored.date)).collect())
    }

    async fn put(&self, key: &Key, stored: &Stored, read: Option<&str>) -> Result<bool, StoreError> {
        let mut texts = self.0.borrow_mut();
        let is_as_read = texts.get(key).map(|found| found.text.as_str()) == read;
        if is_as_read {
            texts.insert(key.clone(), stored.clone());
        }
        Ok(is_as_read)
    }

    async fn remove(&self, key: &Key) -> Result<(), StoreError> {
        self.0.borrow_mut().remove(key);
        Ok(())
    }

    fn now(&self) -> u64 {
        1_000
    }

    fn location(&self, _: Option<&Key>) -> Location {
        Location::Server
    }
}

/// What a server is to its rooms and classes. Every private link has the secret `key`.
#[derive(Default)]
pub(crate) struct Server {
    pub(crate) present: Vec<String>,
    pub(crate) rooms: BTreeMap<String, Room>,
    names: Cell<u64>,
}

fn link(address: &str) -> (String, Invitation) {
    let invitation =
        Invitation { room: "room".into(), link: address.into(), code: Vec::new(), reach: Reach::Public };
    ("key".into(), invitation)
}

impl RoomHost for Server {
    fn earlier_game(&self, _: &str) -> Option<String> {
        None
    }

    fn seat_link(&self, address: &str) -> (String, Invitation) {
        link(address)
    }

    fn fingerprint(&self, secret: &str) -> String {
        secret.into()
    }
}

impl ClassHost for Server {
    fn now(&self) -> u64 {
        1_000
    }

    fn seed(&self) -> u64 {
        self.names.get()
    }

    fn present(&self) -> &[String] {
        &self.present
    }

    fn room_name(&self) -> String {
        format!("r{}", self.names.replace(self.names.get() + 1))
    }

    fn room(&self, name: &str) -> Option<Room> {
        self.rooms.get(name).cloned()
    }

    fn earlier_game(&self, _: &str, _: &str) -> Option<String> {
        None
    }

    fn teacher_link(&self, address: &str) -> (String, Invitation) {
        link(address)
    }
}
