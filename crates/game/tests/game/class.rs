//! A class, with its rooms in memory.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use sprouts_game::host::internal::{Class, ClassHost, Invitation, Sighting, Teaching};
use sprouts_game::host::{Answer, Memory, Reach, Room};
use sprouts_rules::Dice;

use crate::{named, new_game};

#[derive(Default)]
struct Host {
    rooms: BTreeMap<String, Room>,
    present: Vec<String>,
    count: Cell<u64>,
}

impl ClassHost for Host {
    fn now(&self) -> u64 {
        0
    }

    fn seed(&self) -> u64 {
        self.count.replace(self.count.get() + 1)
    }

    fn present(&self) -> &[String] {
        &self.present
    }

    fn room_name(&self) -> String {
        format!("room{}", self.seed())
    }

    fn room(&self, name: &str) -> Option<Room> {
        self.rooms.get(name).cloned()
    }

    fn earlier_game(&self, _: &str, _: &str) -> Option<String> {
        None
    }

    fn teacher_link(&self, address: &str) -> (String, Invitation) {
        (
            address.into(),
            Invitation { room: String::new(), link: address.into(), code: Vec::new(), reach: Reach::Public },
        )
    }
}

struct School {
    class: Class,
    host: Host,
}

fn json_of(answer: &Answer) -> Value {
    serde_json::from_str(&answer.event).unwrap()
}

fn code(event: Value) -> Value {
    event["message"]["code"].clone()
}

fn plan(system: Value, computer: Option<&str>) -> Value {
    let setup = &new_game(2, false, &[])["setup"];
    json!({"type": "pair", "plan": {"setup": setup, "most_spots": 4, "system": system, "computer": computer, "leaves_out_away": false}})
}

impl School {
    /// Pupil 3 is "P3", at the device "d3".
    fn of(pupils: usize) -> Self {
        let mut school = Self { class: Class::new("4b", "teacher"), host: Host::default() };
        (0..pupils).for_each(|pupil| drop(school.join(&format!("d{pupil}"), &[&format!("P{pupil}")])));
        school
    }

    fn attend(&mut self, device: &str, command: Value) -> Value {
        let mut copy = self.class.clone();
        json_of(
            &copy
                .attend(device, &command.to_string())
                .inspect(|_| self.class = copy)
                .unwrap_or_else(|refusal| refusal),
        )
    }

    fn join(&mut self, device: &str, names: &[&str]) -> Value {
        self.attend(device, json!({"type": "join", "names": names}))
    }

    /// Every change goes through the class's stored text.
    fn teach(&mut self, command: Value) -> Value {
        let mut copy = self.class.clone();
        let answer = match copy.teach("teacher", &command.to_string(), &self.host) {
            Ok(Teaching::Seat(rooms, answer)) => {
                self.host.rooms.extend(rooms);
                answer
            }
            Ok(Teaching::Tell(answer)) => answer,
            Ok(_) => return Value::Null,
            Err(refusal) => return json_of(&refusal),
        };
        self.class = Class::open(&copy.save()).unwrap();
        json_of(&answer)
    }

    fn view(&self) -> Value {
        json_of(&self.class.for_teacher(&self.host.present))["class"].take()
    }

    fn boards(&self) -> Vec<Vec<usize>> {
        self.view()["boards"]
            .as_array()
            .unwrap()
            .iter()
            .map(|board| serde_json::from_value(board["pupils"].clone()).unwrap())
            .collect()
    }

    /// A command in the room that the device is sent to.
    fn play(&mut self, device: &str, command: Value) -> Value {
        let name = json_of(&self.class.for_device(device))["attendance"]["room"].as_str().unwrap().to_owned();
        let room = self.host.rooms.get_mut(&name).unwrap();
        room.direct(self.class.direction(&name));
        let mut send = |serial: Value, command| {
            json_of(
                room.handle(
                    device,
                    &json!({"type": "play", "serial": serial, "command": command}).to_string(),
                )
                .last()
                .unwrap(),
            )
        };
        let serial = send(json!(0), json!({"type": "hello", "aspect": 1}))["view"]["room"]["serial"].take();
        let event = send(serial, command);
        while let Some(job) = room.job() {
            room.accept(job.run(&mut Memory::default(), || false).unwrap());
        }
        self.class = self.class.counting(&Sighting::of(&name, room, 0)).unwrap_or(self.class.clone());
        event
    }

    fn game(&mut self, device: &str) -> Value {
        self.play(device, json!({"type": "hello", "aspect": 1}))["view"].take()
    }

    fn draw(&mut self, device: &str, dice: &mut Dice) -> Value {
        let view = self.game(device);
        let spots = view["spots"].as_array().unwrap().iter().enumerate();
        let pairs: Vec<_> = spots
            .flat_map(|(from, spot)| spot["reach"].as_array().unwrap().iter().map(move |to| (from, to)))
            .collect();
        let (from, to) = pairs[dice.below(pairs.len())];
        self.play(device, json!({"type": "pick", "from": from, "to": to}));
        self.play(device, json!({"type": "confirm"}))
    }

    fn play_out(&mut self, dice: &mut Dice) {
        for board in self.boards() {
            while let Some(mover) = self.game(&format!("d{}", board[0]))["mover"].as_u64() {
                assert_eq!(self.draw(&format!("d{}", board[mover as usize]), dice)["type"], "view");
            }
        }
    }
}

#[test]
fn in_all_play_all_each_pair_meets_once_and_each_pupil_is_odd_once() {
    for (pupils, computer) in
        (2..=21).chain([59, 60]).flat_map(|pupils| [(pupils, None), (pupils, Some("easy"))])
    {
        let (mut school, mut met, mut odd) = (School::of(pupils), BTreeSet::new(), BTreeSet::new());
        // Neither a round of another kind counts, nor one in which nobody moved.
        school.teach(plan(json!("random"), computer));
        school.play("d0", json!({"type": "resign"}));
        school.teach(plan(json!("all_play_all"), computer));
        for _ in 0..pupils - 1 + pupils % 2 {
            assert_eq!(school.teach(plan(json!("all_play_all"), computer))["type"], "done");
            let boards = school.boards();
            let mover = school.game(&format!("d{}", boards[0][0]))["mover"].as_u64().unwrap() as usize;
            school.draw(&format!("d{}", boards[0][mover]), &mut Dice::new(1));
            assert_eq!(BTreeSet::from_iter(boards.concat()).len(), pupils);
            assert!(
                boards.iter().all(|board| [2, if computer.is_some() { 1 } else { 3 }].contains(&board.len()))
            );
            for pair in boards.iter().flat_map(|board| board.chunks(2)) {
                assert!(if pair.len() == 2 {
                    met.insert(BTreeSet::from_iter(pair.to_vec()))
                } else {
                    odd.insert(pair[0])
                });
            }
        }
        assert_eq!(met.len(), pupils * (pupils - 1) / 2);
        assert_eq!(code(school.teach(plan(json!("all_play_all"), computer))), "all_have_played");
        assert_eq!(school.teach(plan(json!("swiss"), computer))["type"], "done");
    }
}

#[test]
fn swiss_pairs_like_with_like_and_the_standings_add_up() {
    let mut school = School::of(16);
    let (mut wins, mut met) = ([0; 16], BTreeSet::new());
    for _ in 0..4 {
        school.teach(plan(json!("swiss"), None));
        for board in school.boards() {
            assert!(wins[board[0]] == wins[board[1]] && met.insert(BTreeSet::from_iter(board.clone())));
            school.play(&format!("d{}", board[0].max(board[1])), json!({"type": "resign"}));
            wins[board[0].min(board[1])] += 1;
        }
    }
    let standings = school.view()["standings"].take();
    assert_eq!(
        (&standings[0]["pupil"], &standings[0]["place"], &standings[15]["pupil"]),
        (&json!(0), &json!(1), &json!(15))
    );
    for rank in standings.as_array().unwrap() {
        let pupil = rank["pupil"].as_u64().unwrap() as usize;
        let theirs: usize =
            met.iter().filter(|pair| pair.contains(&pupil)).flatten().map(|&other| wins[other]).sum();
        assert_eq!(
            [&rank["half_points"], &rank["opponents_half_points"], &rank["played"]],
            [2 * wins[pupil], 2 * (theirs - 4 * wins[pupil]), 4]
        );
    }
}

#[test]
fn the_data_obey_the_laws_that_pupils_are_to_find_and_the_bounds_are_hidden() {
    let (mut school, mut dice) = (School::of(13), Dice::new(1));
    for computer in [None, Some("beginner"), None] {
        school.teach(plan(json!("random"), computer));
        school.play_out(&mut dice);
    }
    let set = school.view()["data"][0].take();
    let games = set["games"].as_array().unwrap();
    assert_eq!((games.len(), &set["bounds"]), (19, &json!([])));
    for game in games {
        let [dots, moves, survivors, regions] =
            [&game["setup"]["spots"], &game["moves"], &game["survivors"], &game["regions"]]
                .map(|count| count.as_u64().unwrap());
        assert!((2 * dots..3 * dots).contains(&moves) && survivors == 3 * dots - moves, "{game}");
        // By Euler's formula, with from one piece to as many as there were dots.
        assert!((moves - dots + 2..=moves + 1).contains(&regions), "{game}");
        let players = game["pairing"]["pupils"].as_array().unwrap().len().max(2) as u64;
        assert_eq!(
            game["winners"],
            json!([(game["setup"]["first"].as_u64().unwrap() + moves - 1) % players])
        );
    }
    assert_eq!(BTreeSet::from_iter(games.iter().map(|game| game["setup"]["spots"].as_u64())).len(), 3);
    school.teach(json!({"type": "switch", "switch": "shows_bounds", "is_on": true}));
    assert_eq!(school.view()["data"][0]["bounds"], json!([[2, 0], [3, -1]]));
}

#[test]
fn each_set_of_rules_has_its_own_data_and_bounds() {
    let mut school = School::of(4);
    school.teach(json!({"type": "switch", "switch": "shows_bounds", "is_on": true}));
    for (variation, value) in [
        ("brussels", json!(true)),
        ("crossing", json!(true)),
        ("misere", json!(true)),
        ("misere", json!(false)),
    ] {
        let mut round = plan(json!("random"), None);
        round["plan"]["setup"][variation] = value;
        if variation == "brussels" {
            (round["plan"]["setup"]["start_lines"], round["plan"]["setup"]["new_lines"]) =
                (4.into(), 4.into());
        }
        school.teach(round);
        school.play_out(&mut Dice::new(1));
    }
    let data = school.view()["data"].take();
    assert_eq!(
        json!(([0, 1, 2].map(|set| &data[set]["bounds"]))),
        json!([[[5, -2]], [[3, -1]], [[2, 0], [3, -1]]])
    );
    for game in data[0]["games"].as_array().unwrap() {
        let crosses = game["setup"]["spots"].as_u64().unwrap();
        assert_eq!(
            [&game["moves"], &game["survivors"], &game["regions"]],
            [5 * crosses - 2, 4 * crosses, 4 * crosses]
        );
    }
    assert!(data[1]["games"][0]["regions"].is_null() && data[2]["games"][3].is_object());
}

#[test]
fn two_at_one_device_play_each_other_and_need_no_consent() {
    let (mut school, mut dice) = (School::of(2), Dice::new(1));
    school.join("tablet", &["Ann", "Bo"]);
    assert_eq!(code(school.join("tablet", &["Cy"])), "device_is_full");
    assert_eq!(code(school.teach(plan(json!({"by_hand": [[0, 2]]}), None))), "sharers_stay_together");
    for groups in [json!([[0, 0]]), json!([[0, 1], [1]]), json!([[9]]), json!([[]]), json!([[0, 1, 2, 3]])] {
        assert_eq!(code(school.teach(plan(json!({"by_hand": groups}), None))), "bad_groups");
    }
    school.teach(plan(json!({"by_hand": [[1, 0]]}), None));
    assert_eq!(school.boards(), [[1, 0], [2, 3]]);
    school.draw("tablet", &mut dice);
    school.draw("tablet", &mut dice);
    let view = school.play("tablet", json!({"type": "undo"}))["view"].take();
    assert_eq!((view["lines"].as_array().unwrap().len(), &view["players"][1]["name"]), (1, &named("Bo")));
    assert_eq!(school.play("tablet", json!({"type": "resign"}))["view"]["result"]["winners"], json!([0]));
    assert!(school.play("tablet", json!({"type": "rematch", "aspect": 1}))["view"]["result"].is_null());
    school.play("tablet", json!({"type": "resign"}));
    let view = school.view();
    assert_eq!(
        (view["data"][0]["games"].as_array().unwrap().len(), &view["standings"][0]["played"]),
        (2, &json!(1))
    );
}

#[test]
fn the_teacher_pauses_renames_moves_and_removes_and_no_room_stores_a_name() {
    let (mut school, mut dice) = (School::of(2), Dice::new(1));
    school.teach(plan(json!({"by_hand": [[0, 1]]}), None));
    for (is_on, answer) in [(true, "refused"), (false, "view")] {
        school.teach(json!({"type": "switch", "switch": "is_paused", "is_on": is_on}));
        assert_eq!(school.draw("d0", &mut dice)["type"], answer);
    }
    school.teach(json!({"type": "rename", "pupil": 1, "name": "Bartholomew"}));
    school.teach(json!({"type": "switch", "switch": "is_open", "is_on": false}));
    assert_eq!(code(school.join("spare", &["Cy"])), "door_is_closed");
    assert_eq!(code(school.attend("spare", json!({"type": "resume", "pupil": 1}))), "no_such_pupil");
    school.teach(json!({"type": "release", "pupil": 1}));
    school.attend("spare", json!({"type": "resume", "pupil": 1}));
    assert!(!school.class.knows("d1"));
    assert_eq!(school.draw("spare", &mut dice)["view"]["players"][1]["name"], named("Bartholomew"));
    let head = school.host.rooms.values().next().unwrap().changes(None).unwrap().head;
    assert!(!head.contains("Bartholomew") && !head.contains("spare"));

    school.teach(json!({"type": "remove", "pupil": 1}));
    assert!(!school.class.save().contains("Bartholomew"));
    school.draw("d0", &mut dice);
    assert_eq!(school.game("d0")["lines"].as_array().unwrap().len(), 4);
}

#[test]
fn latecomers_get_boards_and_the_others_keep_theirs() {
    let mut school = School::of(5);
    school.host.present = ["d0", "d1"].map(String::from).into();
    let mut first = plan(json!("swiss"), None);
    first["plan"]["leaves_out_away"] = true.into();
    school.teach(first);
    let late = json!({"type": "seat_latecomers", "leaves_out_away": true});
    assert_eq!(code(school.teach(late.clone())), "nobody_to_pair");
    let before = school.view()["boards"][0].take();
    school.host.present.push("d4".into());
    school.teach(late);
    let boards = school.view()["boards"].take();
    assert_eq!(
        (&boards[0], &boards[1]["pupils"], &boards[1]["computer"]),
        (&before, &json!([4]), &json!("easy"))
    );
}

#[test]
fn a_board_with_no_result_can_be_broken_up_and_devices_handed_out_anew() {
    let mut school = School::of(6);
    school.teach(plan(json!({"by_hand": [[0, 1], [2, 3], [4, 5]]}), None));
    school.play("d0", json!({"type": "resign"}));
    for board in 0..2 {
        school.teach(json!({"type": "break_up", "room": school.view()["boards"][board]["room"]}));
    }
    (4..6).for_each(|pupil| drop(school.teach(json!({"type": "remove", "pupil": pupil}))));
    assert_eq!(school.boards(), [[0, 1]]);
    let released =
        |school: &School| json_of(&school.class.for_device("new"))["attendance"]["released"].take();
    school.attend("d2", json!({"type": "release"}));
    assert_eq!(released(&school), json!([[2, "P2"]]));
    school.teach(json!({"type": "release_all"}));
    assert_eq!(released(&school).as_array().unwrap().len(), 4);
}

#[test]
fn a_task_shows_who_has_come_how_far() {
    let mut school = School::of(3);
    assert_eq!(
        code(school.teach(json!({"type": "assign", "place": {"puzzle": 99_999}}))),
        "no_such_exercise"
    );
    for place in [json!({"puzzle": 2}), json!({"lesson": [1, 0]})] {
        school.teach(json!({"type": "assign", "place": place}));
    }
    for (device, task, headway) in [
        ("d0", 2, json!("solved")),
        ("d0", 2, json!({"working": 1})),
        ("d1", 2, json!({"working": 2})),
        ("d2", 1, json!("solved")),
    ] {
        school.attend(device, json!({"type": "progress", "task": task, "headway": headway}));
    }
    assert_eq!(
        [0, 1, 2].map(|pupil| school.view()["pupils"][pupil]["headway"].take()),
        [json!("solved"), json!({"working": 2}), Value::Null]
    );
}

#[test]
fn names_are_distinct_and_a_class_has_its_limits() {
    let mut school = School::of(59);
    for (name, refusal) in [
        (" p3 ", "name_is_taken"),
        ("You", "name_is_taken"),
        ("\t", "needs_a_name"),
        (&"x".repeat(41), "needs_a_name"),
    ] {
        assert_eq!(code(school.join("new", &[name])), refusal);
    }
    assert_eq!(code(school.join("new", &["Ann", "Bo"])), "class_is_full");
    assert_eq!(
        [school.join("new", &["Ann"]), school.join("new", &["Ann"])].map(|event| event["type"] == "done"),
        [true; 2]
    );
    let mut large = plan(json!("random"), None);
    large["plan"]["most_spots"] = 21.into();
    assert_eq!(code(school.teach(large)), "too_many_dots_in_class");
    assert!(!school.class.for_device("d0").event.contains("P1"));
}

#[test]
fn only_the_teacher_teaches_and_a_private_link_moves_that_right_once() {
    let mut school = School::of(1);
    let hello = json!({"type": "hello"}).to_string();
    assert!(school.class.teach("d0", &hello, &school.host).is_err() && !school.class.claim("d0", ""));
    assert_eq!(code(school.attend("d0", json!({"type": "delete"}))), "message_unreadable");
    school.teach(json!({"type": "link", "address": "key"}));
    assert_eq!(
        [("d0", "guess"), ("teacher", "key"), ("laptop", "key"), ("d0", "key")]
            .map(|(who, key)| school.class.claim(who, key)),
        [false, true, true, false]
    );
    assert_eq!(code(school.teach(json!({"type": "hello"}))), "not_the_teacher");
}

#[test]
fn version_1_of_a_class_opens_whole() {
    let text = include_str!("../fixtures/class-v1.json");
    let school = School { class: Class::open(text).unwrap(), host: Host::default() };
    assert_eq!(
        (school.class.save(), &school.view()["standings"][0]["half_points"]),
        (text.into(), &json!(2))
    );
    assert!(Class::open(&text.replace("\"pupils\":[0,", "\"pupils\":[7,")).is_err());
}
