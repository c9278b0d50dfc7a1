//! One of each thing that a server keeps: a room with a clock, a class with a board, and a visitor's own game.

use std::time::Duration;

use serde_json::{Value, json};
use sprouts_rules::Dice;

use super::class::{board_of, greet, join, make_class, pair};
use super::{Page, make_timed_room, move_on};

pub(crate) const FRIENDS: [usize; 2] = [1, 2];
pub(crate) const PUPILS: [usize; 2] = [3, 4];
pub(crate) const VISITOR: usize = 5;
pub(crate) const TEACHER: usize = 100;

pub(crate) struct Scene {
    pub(crate) room: String,
    pub(crate) friends: [Page; 2],
    pub(crate) code: String,
    pub(crate) teacher: Page,
    pub(crate) board: String,
    pub(crate) pupils: [Page; 2],
    pub(crate) tab: Page,
    dice: Dice,
}

/// Waits for what must come, and fails in place of hanging.
pub(crate) fn eventually(what: &str, mut has_come: impl FnMut() -> bool) {
    let has_come = (0..6000).any(|_| has_come() || (std::thread::sleep(Duration::from_millis(20)), false).1);
    assert!(has_come, "{what}");
}

pub(crate) fn open_tab(port: u16, visitor: usize) -> Page {
    let mut tab = Page::open(port, "socket", visitor).unwrap();
    tab.ask(json!({"type": "hello", "aspect": 1})).unwrap();
    tab
}

/// The first move that there is.
pub(crate) fn pick(view: &Value) -> Value {
    let mut spots = view["spots"].as_array().unwrap().iter().enumerate();
    let (from, to) = spots.find_map(|(from, spot)| Some((from, spot["reach"].get(0)?))).unwrap();
    json!({"type": "pick", "from": from, "to": to})
}

/// Makes a move that must fail, and gives the message.
pub(crate) fn refused_move(players: &mut [Page; 2]) -> Value {
    let page = &mut players[players[0].view["mover"].as_u64().unwrap() as usize];
    page.play(pick(&page.view)).unwrap();
    let mut reply =
        page.ask(json!({"type": "play", "serial": page.serial(), "command": {"type": "confirm"}})).unwrap();
    assert_eq!(reply["type"], "error");
    reply["message"].take()
}

/// What a page is told that asks for a new room.
pub(crate) fn ask_for_room(port: u16) -> Value {
    let mut page = Page::open(port, "room", 9).unwrap();
    page.send(&json!({"type": "create", "setup": super::setup(3), "aspect": 1, "address": ""})).unwrap();
    page.hear().unwrap()
}

impl Scene {
    /// Each game has one move.
    pub(crate) fn set(port: u16) -> Self {
        let room = make_timed_room(port, FRIENDS, json!({"seconds": 3600, "is_per_move": false}));
        let (mut teacher, code) = make_class(port, TEACHER);
        let mut devices = [join(port, &code, PUPILS[0], "Philippa"), join(port, &code, PUPILS[1], "Quentin")];
        pair(&mut teacher, 6, json!({"by_hand": [[0, 1]]}));
        let board = board_of(&mut devices[0]);
        let enter =
            |room: &str, players: [usize; 2]| players.map(|one| Page::enter(port, room, one).unwrap());
        let (friends, pupils, tab) = (enter(&room, FRIENDS), enter(&board, PUPILS), open_tab(port, VISITOR));
        let mut scene = Self { room, friends, code, teacher, board, pupils, tab, dice: Dice::new(1) };
        scene.move_in_rooms();
        scene.move_in_tab();
        scene
    }

    pub(crate) fn move_in_rooms(&mut self) {
        for players in [&mut self.friends, &mut self.pupils] {
            move_on(players, &mut self.dice).unwrap();
        }
    }

    pub(crate) fn move_in_tab(&mut self) {
        self.tab.ask(pick(&self.tab.view)).unwrap();
        assert_eq!(self.tab.ask(json!({"type": "confirm"})).unwrap()["type"], "view");
    }

    pub(crate) fn rename_pupil(&mut self, name: &str) -> Value {
        self.teacher.ask(json!({"type": "rename", "pupil": 0, "name": name})).unwrap()
    }

    /// The time that the friend in turn has left.
    pub(crate) fn time_left(&self, port: u16) -> u64 {
        let view = Page::enter(port, &self.room, FRIENDS[0]).unwrap().view;
        view["room"]["clock"]["left"][view["mover"].as_u64().unwrap() as usize].as_u64().unwrap()
    }

    /// A server must have every line that the pages have been shown, and this name for the first pupil.
    pub(crate) fn assert_kept_by(&self, port: u16, name: &str) {
        for (room, players, visitors) in
            [(&self.room, &self.friends, FRIENDS), (&self.board, &self.pupils, PUPILS)]
        {
            assert_eq!(Page::enter(port, room, visitors[0]).unwrap().view["lines"], players[0].view["lines"]);
        }
        assert_eq!(open_tab(port, VISITOR).view["lines"], self.tab.view["lines"]);
        let (mut teacher, _) =
            greet(port, TEACHER, json!({"type": "teach", "code": self.code, "key": null, "address": ""}));
        assert_eq!(
            teacher.until(|event| event["type"] == "class").unwrap()["class"]["pupils"][0]["name"],
            name
        );
    }
}
