//! Lessons and the garden, in a solo session.

use serde_json::{Value, json};
use sprouts_game::host::{Progress, Solo};

use crate::lessons::LESSONS;
use crate::{join, run_jobs, send, solo, view};

pub(crate) fn learn(solo: &mut Solo, request: Value) -> Value {
    send(solo, json!({"type": "learn", "request": request}))
}

pub(crate) fn begin(solo: &mut Solo, place: Value) -> Value {
    learn(solo, json!({"begin": {"place": place, "aspect": 1}}))
}

pub(crate) fn syllabus(solo: &mut Solo, day: u32) -> Value {
    send(solo, json!({"type": "syllabus", "day": day}))["syllabus"].take()
}

pub(crate) fn take_hint(solo: &mut Solo) -> Value {
    send(solo, json!({"type": "hint"}));
    run_jobs(solo);
    send(solo, json!({"type": "take_hint"}))
}

pub(crate) fn stage(solo: &mut Solo) -> Value {
    run_jobs(solo);
    view(solo)["exercise"]["stage"].take()
}

/// Plays the `way`th line between two spots, with the `shut`th of its choices on the other side. False if there is none.
pub(crate) fn try_line(solo: &mut Solo, [from, to, way, shut]: [usize; 4]) -> bool {
    let proposal = send(solo, json!({"type": "pick", "from": from, "to": to}))["view"]["proposal"].take();
    let exists = proposal["way"][1].as_u64() > Some(way as u64)
        && (shut == 0 || proposal["choices"][shut - 1].is_number());
    for _ in 0..way {
        send(solo, json!({"type": "other_side"}));
    }
    if exists && shut > 0 {
        send(solo, json!({"type": "enclose", "spot": proposal["choices"][shut - 1]}));
    }
    send(solo, if exists { json!({"type": "confirm", "at": null}) } else { json!({"type": "cancel"}) });
    exists
}

#[test]
fn every_lesson_can_be_finished_and_leaves_the_game_as_it_was() {
    let mut solo = solo(3, false, &[None, None]);
    let (before, revision) = (join(&mut solo, 0, 1)["view"].take(), solo.revision());
    for (index, lesson) in serde_json::from_str::<Vec<Value>>(LESSONS).unwrap().iter().enumerate() {
        let is_done = |solo: &mut Solo| {
            let garden = syllabus(solo, 0)["garden"].take();
            garden
                .as_array()
                .unwrap()
                .iter()
                .any(|stop| stop["place"]["lesson"][0] == index && stop["done"] == 1)
        };
        for (number, card) in lesson["cards"].as_array().unwrap().iter().enumerate() {
            assert!(!is_done(&mut solo));
            begin(&mut solo, json!({"lesson": [index, number]}));
            if let Some(right) = card["task"]["ask"]["right"].as_u64() {
                assert_eq!(
                    join(&mut solo, 0, 1)["view"]["last_step"],
                    Value::Null,
                    "a question takes no move"
                );
                learn(&mut solo, json!({"answer": u64::from(right == 0)}));
                assert_eq!(stage(&mut solo), "wrong");
                learn(&mut solo, json!({"answer": right}));
            } else if card["task"].is_object() {
                let mut lines =
                    (0..4 * 4 * 2 * 2).map(|code| [code % 4, code / 4 % 4, code / 16 % 2, code / 32]);
                let is_right = |line| {
                    learn(&mut solo, json!("retry"));
                    try_line(&mut solo, line) && stage(&mut solo) == "right"
                };
                assert!(lines.any(is_right), "{card}");
            }
            while stage(&mut solo) == "open" {
                assert!(take_hint(&mut solo)["motion"]["new_line"].is_number(), "{card}");
            }
            assert_eq!(stage(&mut solo), if card["task"] == "look" { "told" } else { "right" }, "{card}");
        }
        assert!(is_done(&mut solo));
    }
    assert_eq!((learn(&mut solo, json!("leave"))["view"].take(), solo.revision()), (before, revision));
}

#[test]
fn the_progress_of_each_release_shows_in_the_garden() {
    let grown = |text: &str| {
        let mut solo = solo(3, false, &[None, None]).with_progress(Progress::open(text).unwrap());
        let syllabus = syllabus(&mut solo, 20_816);
        let done: Vec<Value> = (0..4).map(|stop| syllabus["garden"][stop]["done"].clone()).collect();
        json!([done, syllabus["sets"][0]["sheets"][0][0], syllabus["today"]["misses"]])
    };
    assert_eq!(grown(include_str!("../fixtures/progress-v1.json")), json!([[1, 0, 0, 1], [0, true], 0]));
    assert_eq!(
        grown(include_str!("../fixtures/progress-v1-garden.json")),
        json!([[1, 1, 0, 1], [0, true], 2])
    );
}

#[test]
fn the_garden_has_every_lesson_and_opponent_once() {
    let garden = syllabus(&mut solo(3, false, &[None, None]), 0)["garden"].take();
    let stops = garden.as_array().unwrap();
    let lessons: Vec<_> = stops.iter().filter_map(|stop| stop["place"]["lesson"][0].as_u64()).collect();
    let opponents: Vec<_> = stops.iter().filter_map(|stop| stop["opponent"].as_str()).collect();
    assert_eq!(lessons, Vec::from_iter(0..8));
    assert_eq!(opponents, ["beginner", "easy", "medium", "hard", "perfect"]);
    assert!(stops.iter().all(|stop| stop["place"].is_null() != stop["opponent"].is_null()));
}
