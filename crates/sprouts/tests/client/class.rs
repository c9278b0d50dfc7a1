//! The ways into a class.

use serde_json::{Value, json};

use super::{Page, setup};

/// Every pupil comes from here, as a school's do.
pub(crate) const SCHOOL: Option<&str> = Some("192.0.2.1");

/// A page on the class's socket, and the first thing that it is told.
pub(crate) fn greet(port: u16, visitor: usize, greeting: Value) -> (Page, Value) {
    let mut page = Page::open_from(port, "class", visitor, SCHOOL).unwrap();
    let first = page.send(&greeting).and_then(|()| page.hear()).unwrap();
    (page, first)
}

/// The teacher's page, and the code.
pub(crate) fn make_class(port: u16, teacher: usize) -> (Page, String) {
    let (page, welcome) =
        greet(port, teacher, json!({"type": "create", "name": "4b", "address": "https://example.org/"}));
    (page, welcome["invitation"]["room"].as_str().unwrap().into())
}

pub(crate) fn join(port: u16, code: &str, visitor: usize, name: &str) -> Page {
    let (mut page, _) = greet(port, visitor, json!({"type": "attend", "code": code}));
    assert_eq!(page.ask(json!({"type": "join", "names": [name]})).unwrap()["type"], "done");
    page
}

pub(crate) fn pair(teacher: &mut Page, spots: usize, system: Value) {
    let plan = json!({"setup": setup(spots), "most_spots": spots, "system": system, "computer": null, "leaves_out_away": false});
    assert_eq!(teacher.ask(json!({"type": "pair", "plan": plan})).unwrap()["type"], "done");
}

/// The room that a pupil is sent to next.
pub(crate) fn board_of(pupil: &mut Page) -> String {
    let event = pupil.until(|event| event["attendance"]["room"].is_string()).unwrap();
    event["attendance"]["room"].as_str().unwrap().into()
}
