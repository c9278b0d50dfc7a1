//! `sprouts serve`, on loopback.

mod client;

use std::io::{Read, Write};
use std::time::Duration;

use client::{Page, Served, make_room, make_timed_room, move_on, setup, token};
use serde_json::{Value, json};
use sprouts_rules::Dice;

fn players(port: u16, room: &str) -> Option<[Page; 2]> {
    Some([Page::enter(port, room, 1)?, Page::enter(port, room, 2)?])
}

#[test]
fn fifty_kills_during_play_lose_no_acknowledged_move() {
    let (data, mut dice) = (tempfile::tempdir().unwrap(), Dice::new(1));
    let mut rooms: Vec<(String, Value)> = {
        let server = Served::start(data.path());
        (0..3).map(|_| (make_room(server.port, [1, 2]), Value::Null)).collect()
    };
    for _ in 0..50 {
        let (server, (started, playing)) = (Served::start(data.path()), std::sync::mpsc::channel());
        std::thread::scope(|scope| {
            for (room, acknowledged) in &mut rooms {
                let (mut players, mut dice, started) =
                    (players(server.port, room).unwrap(), dice.fork(), started.clone());
                let (found, last) = (&players[0].view, acknowledged["room"]["serial"].as_u64().unwrap_or(0));
                // A move can be stored just before the kill, and never be acknowledged.
                assert!(
                    (last..=last + 1).contains(&players[0].serial()),
                    "{} after {last}",
                    players[0].serial()
                );
                assert!(
                    players[0].serial() > last
                        || acknowledged.is_null()
                        || found["lines"] == acknowledged["lines"]
                );
                scope.spawn(move || {
                    while move_on(&mut players, &mut dice).is_some() {
                        let _ = started.send(());
                    }
                    *acknowledged = players.into_iter().max_by_key(Page::serial).unwrap().view;
                });
            }
            drop(started);
            playing.recv().unwrap();
            std::thread::sleep(Duration::from_micros(dice.below(60_000) as u64));
            drop(server);
        });
    }
    assert!(rooms.iter().map(|(_, view)| view["room"]["serial"].as_u64().unwrap()).sum::<u64>() >= 50);
}

#[test]
fn no_token_is_stored_logged_or_told() {
    let data = tempfile::tempdir().unwrap();
    let mut server = Served::start(data.path());
    let (room, mut log) = (make_room(server.port, [1, 2]), server.child.stderr.take().unwrap());
    let mut watcher = Page::open(server.port, "room", 3).unwrap();
    watcher.send(&json!({"type": "enter", "room": room, "address": "https://example.org/a/"})).unwrap();
    let invitation = watcher.hear().unwrap();
    assert_eq!(invitation["invitation"]["link"], format!("https://example.org/a/#room={room}"));
    move_on(&mut players(server.port, &room).unwrap(), &mut Dice::new(1)).unwrap();
    let mut seen = format!("{invitation}{}{}", watcher.hear().unwrap(), watcher.hear().unwrap());
    seen += &watcher.hear().unwrap().to_string();
    watcher.play(json!({"type": "resign"})).unwrap();
    assert_eq!(watcher.hear().unwrap()["message"]["code"], "watching");
    drop(server);
    log.read_to_string(&mut seen).unwrap();
    for file in std::fs::read_dir(data.path()).unwrap().flatten() {
        seen += &String::from_utf8_lossy(&std::fs::read(file.path()).unwrap_or_default());
    }
    assert!(seen.contains("sprouts-room") && !seen.contains(&token(1)) && !seen.contains(&token(2)));
}

#[test]
fn each_visitor_has_games_of_their_own() {
    let data = tempfile::tempdir().unwrap();
    let ask = |page: &mut Page, command: Value| page.send(&command).and_then(|()| page.hear()).unwrap();
    let tab = |server: &Served, visitor| {
        let mut page = Page::open(server.port, "socket", visitor).unwrap();
        ask(&mut page, json!({"type": "hello", "aspect": 1}));
        page
    };
    let server = Served::start(data.path());
    let (mut ann, mut bob) = (tab(&server, 1), tab(&server, 2));
    ask(&mut ann, json!({"type": "pick", "from": 0, "to": 1}));
    let game = ask(&mut ann, json!({"type": "confirm"}))["view"]["game"].take();
    assert_eq!(ask(&mut bob, json!({"type": "past", "request": {"list": 0}}))["games"], json!([]));
    assert_eq!(ask(&mut bob, json!({"type": "past", "request": {"open": game}}))["type"], "unopened");
    ask(&mut bob, json!({"type": "past", "request": {"remove": game}}));
    drop(server);
    let server = Served::start(data.path());
    assert!(tab(&server, 1).view["game"] == game && tab(&server, 2).view["lines"] == json!([]));
    assert_eq!(std::fs::read_dir(data.path().join("visitors")).unwrap().count(), 1, "looking stores nothing");
}

#[test]
fn a_public_server_answers_to_any_name_but_only_to_its_own_page() {
    let data = tempfile::tempdir().unwrap();
    let server = Served::start(data.path());
    let get = |path: &str, headers: &str| {
        let (mut stream, mut response) =
            (std::net::TcpStream::connect(("127.0.0.1", server.port)).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: sprouts.example\r\n{headers}Connection: close\r\n\r\n")
            .unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    };
    assert!(get("/", "X-Forwarded-Proto: https\r\n").contains("; HttpOnly; SameSite=Lax; Secure"));
    assert!(!get("/", "Sec-Fetch-Dest: image\r\n").contains("set-cookie"));
    assert!(get("/health", "Origin: https://sprouts.example\r\n").starts_with("HTTP/1.1 200"));
    assert!(get("/room", "Origin: https://other.example\r\n").starts_with("HTTP/1.1 403"));
}

#[test]
fn a_version_1_database_opens_and_old_rooms_expire() {
    let data = tempfile::tempdir().unwrap();
    let database = rusqlite::Connection::open(data.path().join("rooms.sqlite")).unwrap();
    database.execute_batch(include_str!("fixtures/rooms-v1.sql")).unwrap();
    let room: String = database.query_row("SELECT name FROM rooms", [], |row| row.get(0)).unwrap();
    let age =
        |days: i64| database.execute("UPDATE rooms SET changed = unixepoch() - ? * 86400", [days]).unwrap();
    age(89);
    let server = Served::start(data.path());
    let mut players = players(server.port, &room).unwrap();
    assert_eq!(
        (players[0].view["lines"].as_array().unwrap().len(), &players[0].view["players"][1]["name"]["text"]),
        (1, &json!("Bo"))
    );
    assert_eq!(await_in_inbox(server.port, 2, "move")["room"], room);
    move_on(&mut players, &mut Dice::new(1)).unwrap();
    drop(server);

    age(91);
    let server = Served::start(data.path());
    let mut page = Page::open(server.port, "room", 1).unwrap();
    page.send(&json!({"type": "enter", "room": room, "address": ""})).unwrap();
    assert_eq!(page.hear().unwrap()["message"]["code"], "no_such_room");
    assert_eq!(database.query_row("SELECT count(*) FROM steps", [], |row| row.get(0)), Ok(0));
}

/// The first of a visitor's rooms, once it waits for this. It opens no room.
fn await_in_inbox(port: u16, visitor: usize, waits: &str) -> Value {
    let mut inbox = Page::open(port, "inbox", visitor).unwrap();
    inbox.until(|event| event["rooms"][0]["waits"] == waits).unwrap()["rooms"][0].take()
}

#[test]
fn a_list_of_rooms_comes_whole_for_a_new_page_or_a_lost_seat_and_otherwise_by_the_row() {
    let data = tempfile::tempdir().unwrap();
    let server = Served::start(data.path());
    let rooms = [2, 3].map(|friend| make_room(server.port, [1, friend]));
    let shape = |event: Value| (event["type"].clone(), event["rooms"].as_array().unwrap().len());
    let mut first = Page::open(server.port, "inbox", 1).unwrap();
    assert_eq!(shape(first.hear().unwrap()), (json!("rooms"), 2));

    move_on(&mut players(server.port, &rooms[0]).unwrap(), &mut Dice::new(1)).unwrap();
    let has_moved = |event: &Value| event["rooms"][0]["waits"].is_null();
    let news = first.until(has_moved).unwrap();
    assert_eq!(news["rooms"][0]["room"], rooms[0]);
    assert_eq!(shape(news), (json!("changed_rooms"), 1));

    let mut second = Page::open(server.port, "inbox", 1).unwrap();
    assert_eq!(shape(second.hear().unwrap()), (json!("rooms"), 2));

    let database = rusqlite::Connection::open(data.path().join("rooms.sqlite")).unwrap();
    database.execute("DELETE FROM seats WHERE room = ?", [&rooms[1]]).unwrap();
    move_on(&mut players(server.port, &rooms[0]).unwrap(), &mut Dice::new(1)).unwrap();
    let whole = second.until(|event| event["type"] == "rooms").unwrap();
    assert_eq!(shape(whole), (json!("rooms"), 1));
}

#[test]
fn a_computer_moves_with_no_page_open_and_after_a_kill() {
    let data = tempfile::tempdir().unwrap();
    let mut setup = setup(3);
    setup["seats"] =
        json!([{"name": "", "computer": "easy"}, {"name": "", "computer": "easy"}, setup["seats"][0]]);
    for visitor in [1, 2] {
        let mut server = Served::start(data.path());
        let mut page = Page::open(server.port, "room", visitor).unwrap();
        page.send(&json!({"type": "create", "setup": setup, "aspect": 1, "address": ""}))
            .and_then(|()| page.hear())
            .unwrap();
        drop(page);
        if visitor == 2 {
            drop(server);
            server = Served::start(data.path());
        }
        assert_eq!(await_in_inbox(server.port, visitor, "move")["game"]["about"]["summary"]["count"], 2);
    }
}

#[test]
fn a_clock_goes_on_where_it_was_after_a_kill_and_runs_out_with_no_page_open() {
    let data = tempfile::tempdir().unwrap();
    let server = Served::start(data.path());
    let room = make_timed_room(server.port, [1, 2], json!({"seconds": 86_400, "is_per_move": true}));
    move_on(&mut players(server.port, &room).unwrap(), &mut Dice::new(1)).unwrap();
    drop(server);
    let database = rusqlite::Connection::open(data.path().join("rooms.sqlite")).unwrap();
    let run_for = |hours: i64| {
        database.execute("UPDATE running_time SET milliseconds = milliseconds + ? * 3600000", [hours])
    };
    run_for(10).unwrap();
    let server = Served::start(data.path());
    let left = Page::enter(server.port, &room, 1).unwrap().view["room"]["clock"]["left"].take();
    assert_eq!([0, 1].map(|seat| left[seat].as_u64().unwrap().div_ceil(3_600_000)), [24, 14]);
    drop(server);
    run_for(14).unwrap();
    let server = Served::start(data.path());
    assert_eq!(
        await_in_inbox(server.port, 1, "look")["game"]["about"]["summary"]["code"],
        "finished_on_time"
    );
}

#[test]
fn version_2_of_the_database_opens_with_its_class_and_its_earlier_games() {
    let data = tempfile::tempdir().unwrap();
    let database = rusqlite::Connection::open(data.path().join("rooms.sqlite")).unwrap();
    database.execute_batch(include_str!("fixtures/rooms-v2.sql")).unwrap();
    database
        .execute_batch("UPDATE rooms SET changed = unixepoch(); UPDATE classes SET changed = unixepoch()")
        .unwrap();
    let server = Served::start(data.path());
    let room = await_in_inbox(server.port, 2, "move")["room"].take();
    let mut page = Page::enter(server.port, room.as_str().unwrap(), 2).unwrap();
    assert_eq!(
        page.ask(json!({"type": "keep", "game": page.view["room"]["earlier"][0][0]})).unwrap()["type"],
        "kept"
    );
    assert_eq!(client::class::greet(server.port, 100, json!({"type": "list"})).1["classes"][0]["pupils"], 1);
}

#[test]
fn a_move_that_cannot_be_stored_is_not_made() {
    let data = tempfile::tempdir().unwrap();
    let server = Served::start(data.path());
    let room = make_room(server.port, [1, 2]);
    let database = rusqlite::Connection::open(data.path().join("rooms.sqlite")).unwrap();
    database
        .execute_batch(
            "CREATE TRIGGER full BEFORE INSERT ON steps BEGIN SELECT RAISE(FAIL, 'disk full'); END",
        )
        .unwrap();
    let mut page = Page::enter(server.port, &room, 1).unwrap();
    for command in [json!({"type": "pick", "from": 0, "to": 1}), json!({"type": "confirm"})] {
        page.play(command).unwrap();
    }
    page.hear();
    assert_eq!(page.hear().unwrap()["message"], json!({"code": "room_not_stored", "detail": "disk full"}));
    assert_eq!(Page::enter(server.port, &room, 2).unwrap().serial(), 0);
}

#[test]
fn a_newer_database_or_a_second_server_is_refused() {
    let data = tempfile::tempdir().unwrap();
    let refusal = || {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sprouts"));
        String::from_utf8(
            command
                .args(["serve", "--listen", "127.0.0.1:0", "--data"])
                .arg(data.path())
                .output()
                .unwrap()
                .stderr,
        )
        .unwrap()
    };
    let first = Served::start(data.path());
    assert!(refusal().contains("another Sprouts is using"));
    drop(first);
    rusqlite::Connection::open(data.path().join("rooms.sqlite"))
        .unwrap()
        .execute_batch("PRAGMA user_version = 9")
        .unwrap();
    assert!(refusal().contains("version 9, which needs a newer Sprouts"));
}
