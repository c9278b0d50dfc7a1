//! Lessons and puzzles, played in a solo session.

use serde_json::{Value, json};
use sprouts_game::host::{Progress, Solo};

use crate::lessons::{Judge, LESSONS, PUZZLES};
use crate::{join, run_jobs, send, solo, view};

fn learn(solo: &mut Solo, request: Value) -> Value {
    send(solo, json!({"type": "learn", "request": request}))
}

fn begin(solo: &mut Solo, place: Value) -> Value {
    learn(solo, json!({"begin": {"place": place, "aspect": 1}}))
}

fn stage(solo: &mut Solo) -> Value {
    run_jobs(solo);
    view(solo)["exercise"]["stage"].take()
}

/// Plays the `way`th line between two spots, with the `shut`th of its choices on the other side. False if there is none.
fn try_line(solo: &mut Solo, [from, to, way, shut]: [usize; 4]) -> bool {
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
            send(solo, json!({"type": "syllabus"}))["syllabus"]["lessons"][index]["done"].take()
        };
        for (number, card) in lesson["cards"].as_array().unwrap().iter().enumerate() {
            assert_eq!(is_done(&mut solo), false);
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
                send(&mut solo, json!({"type": "hint"}));
                run_jobs(&mut solo);
                assert!(
                    send(&mut solo, json!({"type": "take_hint"}))["motion"]["new_line"].is_number(),
                    "{card}"
                );
            }
            assert_eq!(stage(&mut solo), if card["task"] == "look" { "told" } else { "right" }, "{card}");
        }
        assert_eq!(is_done(&mut solo), true);
    }
    assert_eq!((learn(&mut solo, json!("leave"))["view"].take(), solo.revision()), (before, revision));
}

#[test]
fn any_winning_move_solves_a_puzzle_and_any_other_is_refuted() {
    let (mut solo, mut judge, mut seen) = (solo(3, false, &[None, None]), Judge::new(), [0; 2]);
    for puzzle in (0..PUZZLES.lines().count() - 1).step_by(7) {
        let start = begin(&mut solo, json!({"puzzle": puzzle}))["view"].take();
        assert_eq!((&start["can_undo"], &start["mover"]), (&json!(false), &json!(0)));
        let reaches = start["spots"].as_array().unwrap().iter().enumerate();
        let pairs = reaches.flat_map(|(from, spot)| {
            spot["reach"].as_array().unwrap().iter().map(move |to| (from, to.as_u64().unwrap() as usize))
        });
        for (from, to) in pairs.filter(|(from, to)| from <= to).take(8) {
            learn(&mut solo, json!("retry"));
            join(&mut solo, from, to);
            let position = |solo: &mut Solo| {
                let text = send(solo, json!({"type": "export", "form": "text"}))["record"].take();
                text.as_str().unwrap().parse::<sprouts_rules::Record>().unwrap().position().clone()
            };
            let is_right = !judge.wins(&position(&mut solo));
            assert_eq!(stage(&mut solo), if is_right { "right" } else { "wrong" });
            let answered = position(&mut solo);
            assert!(
                is_right || answered.ending().is_some() || !judge.wins(&answered),
                "the refutation leaves a lost position"
            );
            seen[usize::from(is_right)] += 1;
        }
    }
    assert!(seen[0] > 20 && seen[1] > 5, "{seen:?}");
    assert_eq!(&Progress::open(&solo.progress().save()).unwrap(), solo.progress());
}

#[test]
fn a_puzzle_that_a_hint_gave_away_is_not_ticked() {
    let mut solo = solo(3, false, &[None, None]);
    begin(&mut solo, json!({"puzzle": 0}));
    send(&mut solo, json!({"type": "hint"}));
    run_jobs(&mut solo);
    send(&mut solo, json!({"type": "take_hint"}));
    assert_eq!((stage(&mut solo), solo.progress()), (json!("right"), &Progress::default()));
    assert_eq!(begin(&mut solo, json!({"puzzle": 10_000}))["message"]["code"], "no_such_exercise");
}

#[test]
fn version_1_progress_opens() {
    let progress = Progress::open(include_str!("../fixtures/progress-v1.json")).unwrap();
    let mut solo = solo(3, false, &[None, None]).with_progress(progress);
    let syllabus = send(&mut solo, json!({"type": "syllabus"}))["syllabus"].take();
    let done = |topics: &Value| [0, 1].map(|topic| topics[topic]["done"].as_bool().unwrap());
    assert_eq!(
        [done(&syllabus["lessons"]), done(&syllabus["sets"][0]["puzzles"])],
        [[true, false], [true, false]]
    );
}

#[test]
fn a_worksheet_has_its_whole_set_and_answers_that_win() {
    let mut solo = solo(3, false, &[None, None]);
    let puzzles: Vec<_> = include_str!("../../data/puzzles.tsv").lines().skip(1).collect();
    let last = puzzles.len() - 1;
    let pages = send(&mut solo, json!({"type": "worksheet", "puzzle": last}))["pages"].take();
    let pages: Vec<&str> = pages.as_array().unwrap().iter().map(|page| page.as_str().unwrap()).collect();
    let (answers, pictures) = pages.split_last().unwrap();
    let answers: Vec<_> = answers
        .lines()
        .filter_map(|line| line.split_once("notation&quot;:&quot;")?.1.split_once("&quot;"))
        .collect();
    assert_eq!((answers.len(), pictures.concat().matches("rx=\"6\"").count()), (10, 10));
    for (puzzle, (answer, _)) in puzzles[last - 9..].iter().zip(answers) {
        let record: sprouts_rules::Record =
            format!("{} {answer}", puzzle.split('\t').nth(1).unwrap()).parse().unwrap();
        let mut solver = sprouts_solver::Solver::misere(64 << 20, 1);
        assert_eq!(
            solver.wins(&record.position().lands().unwrap(), sprouts_solver::Effort::unlimited()),
            Ok(false)
        );
    }
    assert_eq!(send(&mut solo, json!({"type": "worksheet", "puzzle": last + 1}))["type"], "error");
}
