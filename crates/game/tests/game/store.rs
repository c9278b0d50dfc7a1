//! A store in memory, and tabs on it that behave as the page does.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use pollster::block_on;
use serde_json::{Value, json};
use sprouts_game::Game;
use sprouts_game::host::internal::{Key, Location, Store, StoreError, Stored, Tab};
use sprouts_game::host::{Answer, Memory};

#[derive(Default)]
pub(crate) struct Texts {
    pub(crate) all: BTreeMap<Key, Stored>,
    pub(crate) is_full: bool,
    /// Another writer's text, which lands just before the next one.
    pub(crate) rival: Option<(Key, Stored)>,
    clock: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Shared(pub(crate) Rc<RefCell<Texts>>);

impl Store for Shared {
    async fn get(&self, key: &Key) -> Result<Option<Stored>, StoreError> {
        Ok(self.0.borrow().all.get(key).cloned())
    }

    async fn list(&self) -> Result<Vec<(String, u64)>, StoreError> {
        Ok(self.games().into_iter().map(|(id, stored)| (id, stored.date)).collect())
    }

    async fn put(&self, key: &Key, stored: &Stored, read: Option<&str>) -> Result<bool, StoreError> {
        let texts = &mut *self.0.borrow_mut();
        texts.all.extend(texts.rival.take());
        let is_as_read = texts.all.get(key).map(|found| found.text.as_str()) == read;
        if texts.is_full {
            return Err(StoreError::DiskFull);
        } else if is_as_read {
            texts.all.insert(key.clone(), stored.clone());
        }
        Ok(is_as_read)
    }

    async fn remove(&self, key: &Key) -> Result<(), StoreError> {
        self.0.borrow_mut().all.remove(key);
        Ok(())
    }

    fn now(&self) -> u64 {
        let mut texts = self.0.borrow_mut();
        texts.clock += 1000;
        texts.clock
    }

    fn location(&self, _: Option<&Key>) -> Location {
        Location::Server
    }
}

impl Shared {
    pub(crate) fn games(&self) -> BTreeMap<String, Stored> {
        let game = |(key, stored): (&Key, &Stored)| match key {
            Key::Game(id) => Some((id.clone(), stored.clone())),
            Key::File(_) => None,
        };
        self.0.borrow().all.iter().filter_map(game).collect()
    }

    /// The record of each game, with the one played first first.
    pub(crate) fn records(&self) -> Vec<String> {
        let mut games: Vec<Stored> = self.games().into_values().collect();
        games.sort_by_key(|stored| stored.date);
        games.iter().map(|stored| Game::open(&stored.text).unwrap().record().to_string()).collect()
    }
}

pub(crate) struct Page {
    tab: Tab<Shared>,
    store: Shared,
    pub(crate) view: Value,
    pub(crate) bookmark: Value,
    /// The code of each error so far.
    pub(crate) errors: Vec<String>,
}

impl Page {
    /// Every tab has the same seed, so that their ids meet.
    pub(crate) fn open(store: &Shared, bookmark: Value) -> Self {
        let tab = Tab::new(store.clone(), 1, None);
        let mut page = Self { tab, store: store.clone(), view: Value::Null, bookmark, errors: Vec::new() };
        page.hello();
        page
    }

    pub(crate) fn new(store: &Shared) -> Self {
        Self::open(store, Value::Null)
    }

    pub(crate) fn reload(&mut self) {
        *self = Self::open(&self.store, self.bookmark.take());
    }

    pub(crate) fn hello(&mut self) {
        self.send(json!({"type": "hello", "aspect": 1.4, "bookmark": self.bookmark, "is_learning": true}));
    }

    /// Gives the first event.
    pub(crate) fn send(&mut self, command: Value) -> Value {
        let answers = block_on(self.tab.handle(&command.to_string()));
        self.hear(answers)
    }

    pub(crate) fn join(&mut self, from: usize, to: usize) {
        self.send(json!({"type": "pick", "from": from, "to": to}));
        self.send(json!({"type": "confirm", "at": null}));
    }

    /// Runs the next job, and says whether there was one.
    pub(crate) fn run_job(&mut self, memory: &mut Memory) -> bool {
        let Some(job) = self.tab.job() else { return false };
        let answers = block_on(self.tab.accept(job.run(memory, || false).unwrap()));
        self.hear(answers);
        true
    }

    pub(crate) fn lines(&self) -> usize {
        self.view["lines"].as_array().unwrap().len()
    }

    fn hear(&mut self, answers: Vec<Answer>) -> Value {
        let events: Vec<Value> =
            answers.iter().map(|answer| serde_json::from_str(&answer.event).unwrap()).collect();
        for event in &events {
            if event["type"] == "view" {
                (self.view, self.bookmark) = (event["view"].clone(), event["bookmark"].clone());
            } else if event["type"] == "error" || event["type"] == "unopened" {
                self.errors.push(event["message"]["code"].as_str().unwrap().into());
            }
        }
        events.into_iter().next().unwrap_or_default()
    }
}
