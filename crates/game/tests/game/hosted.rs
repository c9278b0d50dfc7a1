//! A room in memory, behind a host that stores it.

use std::collections::HashMap;

use pollster::block_on;
use serde_json::{Value, json};
use sprouts_game::host::internal::{Invitation, RoomHost, handle_in_room};
use sprouts_game::host::{Entry, Memory, Reach, Room};

use crate::new_game;
use crate::store::Shared;

/// The earlier games of a room. A page's address stands for the secret of its link.
#[derive(Default)]
struct Earlier(HashMap<String, String>);

impl RoomHost for Earlier {
    fn earlier_game(&self, id: &str) -> Option<String> {
        self.0.get(id).cloned()
    }

    fn seat_link(&self, address: &str) -> (String, Invitation) {
        (
            self.fingerprint(address),
            Invitation { room: String::new(), link: address.into(), code: Vec::new(), reach: Reach::Public },
        )
    }

    fn fingerprint(&self, secret: &str) -> String {
        secret.chars().rev().collect()
    }
}

/// A room, and what a host would have stored of it.
pub(crate) struct Hosted {
    pub(crate) room: Room,
    /// The own games of each visitor.
    pub(crate) stores: HashMap<String, Shared>,
    pub(crate) head: String,
    pub(crate) steps: Vec<String>,
    earlier: Earlier,
    now: u64,
    /// Every event so far.
    pub(crate) told: String,
}

impl Hosted {
    pub(crate) fn new(spots: usize, computers: &[Option<&str>]) -> Self {
        Self::with(&new_game(spots, false, computers)["setup"])
    }

    pub(crate) fn with(setup: &Value) -> Self {
        Self::timed(setup, Value::Null)
    }

    pub(crate) fn timed(setup: &Value, pace: Value) -> Self {
        let entry = json!({"type": "create", "setup": setup, "aspect": 1, "address": "", "pace": pace});
        let Ok((Entry::Create(room), _)) = Entry::read(&entry.to_string(), "ann-secret", 1) else {
            panic!("refused")
        };
        Self {
            head: room.changes(None).unwrap().head,
            room: *room,
            stores: HashMap::new(),
            steps: Vec::new(),
            earlier: Earlier::default(),
            now: 0,
            told: String::new(),
        }
    }

    fn store(&mut self, before: &Room) {
        if let Some(changes) = self.room.changes(Some(before)) {
            self.head = changes.head;
            self.steps.splice(changes.kept.., changes.steps);
            self.earlier.0.extend(changes.earlier);
        }
    }

    pub(crate) fn send(&mut self, who: &str, command: Value) -> Value {
        let before = self.room.clone();
        let store = self.stores.entry(who.into()).or_default();
        let answers = block_on(handle_in_room(
            &mut self.room,
            &format!("{who}-secret"),
            &command.to_string(),
            store,
            &self.earlier,
        ));
        self.store(&before);
        self.told.extend(answers.iter().map(|answer| answer.event.as_str()));
        answers.last().map_or(Value::Null, |answer| serde_json::from_str(&answer.event).unwrap())
    }

    pub(crate) fn view(&mut self) -> Value {
        self.send("eve", json!({"type": "play", "serial": 0, "command": {"type": "hello", "aspect": 1}}))["view"].take()
    }

    pub(crate) fn play(&mut self, who: &str, command: Value) -> Value {
        let serial = self.view()["room"]["serial"].take();
        self.send(who, json!({"type": "play", "serial": serial, "command": command}))
    }

    pub(crate) fn consent(&mut self, who: &str, agrees: bool) -> Value {
        let serial = self.view()["room"]["serial"].take();
        self.send(who, json!({"type": "consent", "serial": serial, "agrees": agrees}))["view"].take()
    }

    pub(crate) fn join(&mut self, who: &str, from: usize, to: usize) -> Value {
        self.play(who, json!({"type": "pick", "from": from, "to": to}));
        self.play(who, json!({"type": "confirm", "at": null}))
    }

    pub(crate) fn run_job(&mut self) {
        let before = self.room.clone();
        if let Some(job) = self.room.job() {
            self.room.accept(job.run(&mut Memory::default(), || false).unwrap());
        }
        self.store(&before);
    }

    /// Lets time pass, with these visitors in the room.
    pub(crate) fn wait(&mut self, milliseconds: u64, present: &[&str]) {
        let (before, present) =
            (self.room.clone(), Vec::from_iter(present.iter().map(|who| format!("{who}-secret"))));
        self.now += milliseconds;
        self.room.catch_up(self.now, &present);
        self.store(&before);
    }

    /// The row in this visitor's list.
    pub(crate) fn listed(&self, who: &str) -> Value {
        json!(Room::listed("room", &self.head, &self.steps, 0, &format!("{who}-secret")))
    }

    pub(crate) fn lines(&mut self) -> usize {
        self.view()["lines"].as_array().unwrap().len()
    }

    /// Checks that the stored room is the same one, and goes on with that.
    pub(crate) fn restart(&mut self) {
        let before = self.view();
        self.room =
            Room::open(&self.head, &self.steps, before["room"]["serial"].as_u64().unwrap() + 2).unwrap();
        self.wait(0, &[]);
        assert_eq!(self.view(), before);
    }
}

pub(crate) fn seated(players: &[&str]) -> Hosted {
    let mut hosted = Hosted::new(6, &vec![None; players.len() + 1]);
    for (name, seat) in players.iter().zip(1..) {
        hosted.send(name, json!({"type": "sit", "seat": seat, "name": name}));
    }
    hosted
}
