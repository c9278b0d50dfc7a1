//! Classes on `sprouts serve`.

mod client;

use std::path::Path;

use client::class::{board_of, greet, join, make_class, pair};
use client::{Page, Served, move_on, token};
use serde_json::{Value, json};
use sprouts_rules::Dice;

const TEACHER: usize = 100;

fn teach(port: u16, visitor: usize, code: &str, key: Option<&str>) -> (Page, Value) {
    greet(port, visitor, json!({"type": "teach", "code": code, "key": key, "address": ""}))
}

/// All the bytes in a folder, and in those below it.
fn everything(folder: &Path) -> String {
    let read = |entry: std::fs::DirEntry| match std::fs::read(entry.path()) {
        Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
        Err(_) => everything(&entry.path()),
    };
    std::fs::read_dir(folder).unwrap().flatten().map(read).collect()
}

#[test]
fn a_class_goes_on_after_a_kill_and_leaves_no_name_when_it_is_deleted() {
    let (data, mut dice) = (tempfile::tempdir().unwrap(), Dice::new(1));
    let server = Served::start(data.path());
    let (mut teacher, code) = make_class(server.port, TEACHER);
    let mut pupils = [(1, "Philippa"), (2, "Quentin")]
        .map(|(visitor, name)| join(server.port, &code.to_lowercase(), visitor, name));
    pair(&mut teacher, 2, json!({"by_hand": [[0, 1]]}));
    let room = board_of(&mut pupils[0]);
    let players = |port| [1, 2].map(|visitor| Page::enter(port, &room, visitor).unwrap());
    move_on(&mut players(server.port), &mut dice).unwrap();
    teacher.until(|event| event["tile"]["moves"] == 1).unwrap();
    drop(server);

    let server = Served::start(data.path());
    let (mut teacher, mut players) = (teach(server.port, TEACHER, &code, None).0, players(server.port));
    teacher.until(|event| event["tile"]["moves"] == 1).unwrap();
    assert_eq!(players[0].view["players"][1]["name"]["text"], "Quentin");
    assert_eq!(players[0].ask(json!({"type": "stand"})).unwrap()["message"]["code"], "teacher_decides");
    while players[0].view["result"].is_null() {
        move_on(&mut players, &mut dice).unwrap();
    }
    let class = teacher.until(|event| event["class"]["data"][0].is_object()).unwrap();
    assert_eq!(
        class["class"]["data"][0]["games"][0]["moves"],
        players[0].view["lines"].as_array().unwrap().len()
    );
    assert_eq!(
        teacher.ask(json!({"type": "look", "room": room, "moves": 1})).unwrap()["picture"]["spots"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
    assert_eq!(teacher.ask(json!({"type": "review", "room": room})).unwrap()["type"], "kept");
    assert_eq!(players[0].ask(json!({"type": "keep"})).unwrap()["type"], "kept");
    assert_eq!(
        greet(server.port, TEACHER, json!({"type": "list"})).1["classes"],
        json!([{"code": code, "name": "4b", "pupils": 2}])
    );

    let stored = everything(data.path());
    assert!(stored.contains("Philippa") && !stored.contains(&token(1)) && !stored.contains("192.0.2.1"));
    teacher.ask(json!({"type": "remove", "pupil": 1})).unwrap();
    assert!(!everything(data.path()).contains("Quentin"));
    teacher.send(&json!({"type": "delete"})).unwrap();
    teacher.until(|event| event["message"]["code"] == "no_such_class").unwrap();
    let stored = everything(data.path());
    assert!(["Philippa", "Quentin", &code, &room].iter().all(|word| !stored.contains(word)));
    assert_eq!(
        players[0].ask(json!({"type": "play", "serial": 0, "command": {"type": "resign"}})).unwrap()["type"],
        "refused"
    );
}

#[test]
fn a_pupil_cannot_teach_and_a_former_teacher_sees_no_more() {
    let data = tempfile::tempdir().unwrap();
    let server = Served::start(data.path());
    let (mut laptop, code) = make_class(server.port, TEACHER);
    let _pupil = join(server.port, &code, 1, "Ann");
    assert_eq!(teach(server.port, 1, &code, None).1["message"]["code"], "not_the_teacher");
    let link = laptop.ask(json!({"type": "link", "address": "https://example.org/"})).unwrap()["invitation"]
        ["link"]
        .take();
    let key = link.as_str().unwrap().strip_prefix(&format!("https://example.org/class.html#{code}&key="));
    assert!(!everything(data.path()).contains(key.unwrap()));
    assert_eq!(teach(server.port, 101, &code, key).1["type"], "welcome");
    laptop.until(|event| event["message"]["code"] == "not_the_teacher").unwrap();
    assert_eq!(laptop.ask(json!({"type": "delete"})).unwrap()["message"]["code"], "not_the_teacher");
    assert_eq!(teach(server.port, 1, &code, key).1["message"]["code"], "teacher_link_spent");
}

#[test]
fn a_guesser_is_refused_and_a_pupil_at_the_same_address_is_not() {
    let data = tempfile::tempdir().unwrap();
    let server = Served::start(data.path());
    let (_teacher, code) = make_class(server.port, TEACHER);
    let attend = |visitor, code: &str| greet(server.port, visitor, json!({"type": "attend", "code": code})).1;
    let answers: Vec<Value> = std::thread::scope(|scope| {
        let guesses: Vec<_> = (0..40).map(|_| scope.spawn(|| attend(9, "AAAAAA"))).collect();
        guesses.into_iter().map(|guess| guess.join().unwrap()["message"]["code"].take()).collect()
    });
    assert!(answers.contains(&json!("no_such_class")) && answers.contains(&json!("too_many_guesses")));
    assert_eq!(attend(1, &code)["type"], "attendance");
}

#[test]
fn a_class_is_removed_ninety_days_after_its_last_change() {
    let data = tempfile::tempdir().unwrap();
    let code = {
        let server = Served::start(data.path());
        let (mut teacher, code) = make_class(server.port, TEACHER);
        let _pupil = join(server.port, &code, 1, "Ann");
        pair(&mut teacher, 2, json!("random"));
        code
    };
    let database = rusqlite::Connection::open(data.path().join("rooms.sqlite")).unwrap();
    for (days, first, rooms) in [(89, "welcome", 1), (91, "error", 0)] {
        for table in ["classes", "rooms"] {
            database
                .execute(&format!("UPDATE {table} SET changed = unixepoch() - ? * 86400"), [days])
                .unwrap();
        }
        let server = Served::start(data.path());
        assert_eq!(teach(server.port, TEACHER, &code, None).1["type"], first);
        assert_eq!(database.query_row("SELECT count(*) FROM rooms", [], |row| row.get(0)), Ok(rooms));
    }
}
