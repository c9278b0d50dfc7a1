//! Lessons and puzzles, played at the table.

use serde_json::{Value, json};
use sprouts_game::host::{Progress, Table};

use crate::lessons::{Judge, LESSONS, PUZZLES};
use crate::{join, send, table, think, view};

fn learn(table: &mut Table, request: Value) -> Value {
    send(table, json!({"type": "learn", "request": request}))
}

fn begin(table: &mut Table, place: Value) -> Value {
    learn(table, json!({"begin": {"place": place, "aspect": 1}}))
}

fn stage(table: &mut Table) -> Value {
    think(table);
    view(table)["exercise"]["stage"].take()
}

/// Plays the `way`th line between two spots, with the `shut`th of its choices on the other side. False if there is none.
fn try_line(table: &mut Table, [from, to, way, shut]: [usize; 4]) -> bool {
    let proposal = send(table, json!({"type": "pick", "from": from, "to": to}))["view"]["proposal"].take();
    let exists = proposal["way"][1].as_u64() > Some(way as u64)
        && (shut == 0 || proposal["choices"][shut - 1].is_number());
    for _ in 0..way {
        send(table, json!({"type": "other_side"}));
    }
    if exists && shut > 0 {
        send(table, json!({"type": "enclose", "spot": proposal["choices"][shut - 1]}));
    }
    send(table, if exists { json!({"type": "confirm", "at": null}) } else { json!({"type": "cancel"}) });
    exists
}

#[test]
fn every_lesson_can_be_finished_and_leaves_the_game_as_it_was() {
    let mut table = table(3, false, &[None, None]);
    let (before, revision) = (join(&mut table, 0, 1)["view"].take(), table.revision());
    for (index, lesson) in serde_json::from_str::<Vec<Value>>(LESSONS).unwrap().iter().enumerate() {
        let is_done = |table: &mut Table| {
            send(table, json!({"type": "syllabus"}))["syllabus"]["lessons"][index]["done"].take()
        };
        for (number, card) in lesson["cards"].as_array().unwrap().iter().enumerate() {
            assert_eq!(is_done(&mut table), false);
            begin(&mut table, json!({"lesson": [index, number]}));
            if let Some(right) = card["task"]["ask"]["right"].as_u64() {
                assert_eq!(
                    join(&mut table, 0, 1)["view"]["last_step"],
                    Value::Null,
                    "a question takes no move"
                );
                learn(&mut table, json!({"answer": u64::from(right == 0)}));
                assert_eq!(stage(&mut table), "wrong");
                learn(&mut table, json!({"answer": right}));
            } else if card["task"].is_object() {
                let mut lines =
                    (0..4 * 4 * 2 * 2).map(|code| [code % 4, code / 4 % 4, code / 16 % 2, code / 32]);
                let is_right = |line| {
                    learn(&mut table, json!("retry"));
                    try_line(&mut table, line) && stage(&mut table) == "right"
                };
                assert!(lines.any(is_right), "{card}");
            }
            while stage(&mut table) == "open" {
                send(&mut table, json!({"type": "hint"}));
                think(&mut table);
                assert!(
                    send(&mut table, json!({"type": "take_hint"}))["motion"]["new_line"].is_number(),
                    "{card}"
                );
            }
            assert_eq!(stage(&mut table), if card["task"] == "look" { "told" } else { "right" }, "{card}");
        }
        assert_eq!(is_done(&mut table), true);
    }
    assert_eq!((learn(&mut table, json!("leave"))["view"].take(), table.revision()), (before, revision));
}

#[test]
fn any_winning_move_solves_a_puzzle_and_any_other_is_refuted() {
    let (mut table, mut judge, mut seen) = (table(3, false, &[None, None]), Judge::new(), [0; 2]);
    for puzzle in (0..PUZZLES.lines().count() - 1).step_by(7) {
        let start = begin(&mut table, json!({"puzzle": puzzle}))["view"].take();
        assert_eq!((&start["can_undo"], &start["mover"]), (&json!(false), &json!(0)));
        let reaches = start["spots"].as_array().unwrap().iter().enumerate();
        let pairs = reaches.flat_map(|(from, spot)| {
            spot["reach"].as_array().unwrap().iter().map(move |to| (from, to.as_u64().unwrap() as usize))
        });
        for (from, to) in pairs.filter(|(from, to)| from <= to).take(8) {
            learn(&mut table, json!("retry"));
            join(&mut table, from, to);
            let position = |table: &mut Table| {
                let text = send(table, json!({"type": "export", "form": "text"}))["record"].take();
                text.as_str().unwrap().parse::<sprouts_rules::Record>().unwrap().position().clone()
            };
            let is_right = !judge.wins(&position(&mut table));
            assert_eq!(stage(&mut table), if is_right { "right" } else { "wrong" });
            let answered = position(&mut table);
            assert!(
                is_right || answered.ending().is_some() || !judge.wins(&answered),
                "the refutation leaves a lost position"
            );
            seen[usize::from(is_right)] += 1;
        }
    }
    assert!(seen[0] > 20 && seen[1] > 5, "{seen:?}");
    assert_eq!(&Progress::open(&table.progress().save()).unwrap(), table.progress());
}

#[test]
fn a_puzzle_that_a_hint_gave_away_is_not_ticked() {
    let mut table = table(3, false, &[None, None]);
    begin(&mut table, json!({"puzzle": 0}));
    send(&mut table, json!({"type": "hint"}));
    think(&mut table);
    send(&mut table, json!({"type": "take_hint"}));
    assert_eq!((stage(&mut table), table.progress()), (json!("right"), &Progress::default()));
    assert_eq!(begin(&mut table, json!({"puzzle": 10_000}))["message"], "There is no such lesson or puzzle.");
}

#[test]
fn version_1_progress_opens() {
    let progress = Progress::open(include_str!("../fixtures/progress-v1.json")).unwrap();
    let mut table = table(3, false, &[None, None]).with_progress(progress);
    let syllabus = send(&mut table, json!({"type": "syllabus"}))["syllabus"].take();
    let done = |topics: &Value| [0, 1].map(|topic| topics[topic]["done"].as_bool().unwrap());
    assert_eq!(
        [done(&syllabus["lessons"]), done(&syllabus["sets"][0]["puzzles"])],
        [[true, false], [true, false]]
    );
}

#[test]
fn a_worksheet_has_its_whole_set_and_answers_that_win() {
    let mut table = table(3, false, &[None, None]);
    let puzzles: Vec<_> = include_str!("../../data/puzzles.tsv").lines().skip(1).collect();
    let last = puzzles.len() - 1;
    let pages = send(&mut table, json!({"type": "worksheet", "puzzle": last}))["pages"].take();
    let pages: Vec<&str> = pages.as_array().unwrap().iter().map(|page| page.as_str().unwrap()).collect();
    let (answers, pictures) = pages.split_last().unwrap();
    let answers: Vec<_> =
        answers.lines().filter_map(|line| line.split_once(". ")?.1.split_once(": ")).collect();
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
    assert_eq!(send(&mut table, json!({"type": "worksheet", "puzzle": last + 1}))["type"], "error");
}
