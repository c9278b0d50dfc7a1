//! What comes of games against the computer: suggestions, and the look back at a loss.

use serde_json::{Value, json};
use sprouts_game::Game;
use sprouts_game::host::{Progress, Settings, Solo};

use crate::learning::{syllabus, take_hint};
use crate::lessons::Judge;
use crate::{join, new_game, position, run_jobs, seek_move, send, solo, view};

/// With one dot, the second player always wins, and in misère the first.
fn play(solo: &mut Solo, level: &str, wins: bool) -> Value {
    send(solo, new_game(1, wins, &[None, Some(level)]));
    join(solo, 0, 0);
    run_jobs(solo)["view"].take()
}

fn suggestions(solo: &mut Solo, level: &str, results: &[bool]) -> Vec<Value> {
    results.iter().map(|&wins| play(solo, level, wins)["suggestion"].take()).collect()
}

#[test]
fn three_wins_suggest_more_and_three_losses_less() {
    let mut solo = solo(3, false, &[None, None]);
    let none = Value::Null;
    let step = |level: &str, dots: usize| json!({"level": level, "dots": dots});
    assert_eq!(view(&mut solo)["opponent"], "beginner");
    assert_eq!(
        json!(suggestions(&mut solo, "beginner", &[true, false, true, true, true])),
        json!([none, none, none, none, step("easy", 3)])
    );
    assert_eq!(json!(suggestions(&mut solo, "easy", &[false; 3])), json!([none, none, step("beginner", 3)]));
    assert_eq!(suggestions(&mut solo, "perfect", &[true; 3])[2], step("perfect", 2));
    assert_eq!(view(&mut solo)["opponent"], "perfect");
    assert_eq!(&Progress::open(&solo.progress().save()).unwrap(), solo.progress());
}

#[test]
fn a_game_counts_once_however_often_it_is_looked_at() {
    let mut solo = solo(3, false, &[None, None]);
    play(&mut solo, "beginner", true);
    for command in ["undo", "redo", "undo", "redo"] {
        send(&mut solo, json!({"type": command}));
        run_jobs(&mut solo);
    }
    assert_eq!(syllabus(&mut solo, 0)["garden"][1]["done"], 1);
}

#[test]
fn looking_back_shows_a_win_at_the_last_turn_that_had_one_and_keeps_the_result() {
    let (mut solo, mut judge) = (solo(4, false, &[None, Some("perfect")]), Judge::new());
    for is_good in [true, true, false] {
        assert!(seek_move(&mut solo, |after| judge.wins(after) != is_good));
        run_jobs(&mut solo);
    }
    while view(&mut solo)["result"].is_null() {
        seek_move(&mut solo, |_| true);
        run_jobs(&mut solo);
    }
    let end = view(&mut solo);
    assert_eq!((&end["can_look_back"], &end["result"]["winners"]), (&json!(true), &json!([1])));
    send(&mut solo, json!({"type": "look_back"}));
    let shown = run_jobs(&mut solo)["view"].take();
    assert_eq!(
        (shown["lines"].as_array().unwrap().len(), &shown["hint"]["verdict"]["code"]),
        (4, &json!("hint_wins"))
    );
    let stored = Game::open(&solo.game().unwrap().save()).unwrap();
    assert_eq!(view(&mut Solo::new(Some(stored), Settings::default(), 1))["result"], end["result"]);
    take_hint(&mut solo);
    assert!(!judge.wins(&position(&mut solo)));
}

#[test]
fn looking_back_admits_that_there_was_no_win_and_is_not_for_winners() {
    let mut solo = solo(3, false, &[None, None]);
    let end = play(&mut solo, "easy", false);
    send(&mut solo, json!({"type": "look_back"}));
    assert_eq!(run_jobs(&mut solo)["view"]["hint"]["verdict"]["code"], "never_had_a_win");
    assert_eq!(view(&mut solo)["result"], end["result"]);
    assert_eq!(play(&mut solo, "easy", true)["can_look_back"], false);
    assert_eq!(send(&mut solo, json!({"type": "look_back"}))["message"]["code"], "not_now");
}

#[test]
fn a_game_against_beginner_is_version_3_and_opens() {
    let game = Game::open(include_str!("../fixtures/game-v3.json")).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&game.save()).unwrap()["version"], 3);
    let shown = view(&mut Solo::new(Some(game), Settings::default(), 1));
    assert_eq!(
        (&shown["players"][1]["computer"], &shown["result"]["winners"]),
        (&json!("beginner"), &json!([0]))
    );
}
