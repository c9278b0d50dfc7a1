//! A solo session, driven as the page drives it, and the files that it is kept in.

use serde_json::{Value, json};
use sprouts_game::host::{Memory, Settings, Solo};
use sprouts_game::{Game, OpenError};
use sprouts_rules::Dice;

use crate::{join, named, new_game, run_jobs, send, solo, view, wins};

const GAME_V1: &str = include_str!("../fixtures/game-v1.json");
const SETTINGS_V1: &str = include_str!("../fixtures/settings-v1.json");

#[test]
fn hints_win_a_won_game_and_verdicts_are_saved() {
    let mut solo = solo(4, false, &[None, Some("perfect")]);
    while view(&mut solo)["result"].is_null() {
        assert_eq!(send(&mut solo, json!({"type": "hint"}))["view"]["hint"]["ink"], "");
        run_jobs(&mut solo);
        assert_eq!(view(&mut solo)["hint"]["verdict"]["code"], "hint_wins");
        send(&mut solo, json!({"type": "take_hint"}));
        run_jobs(&mut solo);
    }
    assert_eq!(view(&mut solo)["result"]["winners"], json!([0]));
    let mut solo = Solo::new(Some(Game::open(&solo.game().unwrap().save()).unwrap()), Settings::default(), 2);
    assert_eq!(
        send(&mut solo, json!({"type": "undo"}))["view"]["verdict"],
        json!({"code": "proved_loss", "name": {"code": "character", "level": "perfect"}})
    );
}

#[test]
fn a_hint_that_comes_late_is_dropped() {
    let mut solo = solo(3, false, &[None, None]);
    for interruption in [json!({"type": "cancel"}), json!({"type": "pick", "from": 0, "to": 1})] {
        send(&mut solo, json!({"type": "hint"}));
        let reply = solo.job().unwrap().run(&mut Memory::default(), || false).unwrap();
        send(&mut solo, interruption);
        assert!(solo.accept(reply).is_none() && view(&mut solo)["hint"].is_null());
    }
}

#[test]
fn bad_messages_get_an_error_and_change_nothing() {
    let mut solo = solo(3, false, &[None, None]);
    join(&mut solo, 0, 1);
    let before = view(&mut solo);
    let mut long_name = new_game(3, false, &[None, None]);
    long_name["setup"]["seats"][0]["name"] = "x".repeat(41).into();
    for (command, cause) in [
        (String::new(), "message_unreadable"),
        (r#"{"type": "win"}"#.into(), "unknown variant"),
        (
            r#"{"type": "stroke", "from": 0, "points": [[1e99, 0]], "reach": 1, "radius": 1}"#.into(),
            "expected i32",
        ),
        ("[".repeat(100_000), "message_unreadable"),
        (" ".repeat(Solo::MAX_COMMAND + 1), "message_too_long"),
        (new_game(101, false, &[None, None]).to_string(), "spot_count"),
        (new_game(3, false, &[None]).to_string(), "player_count"),
        (long_name.to_string(), "name_too_long"),
    ] {
        let answer = solo.handle(&command);
        assert!(
            answer.event.starts_with(r#"{"type":"error""#) && answer.event.contains(cause),
            "{}",
            answer.event
        );
        assert!(!answer.is_for_all);
        assert_eq!(view(&mut solo), before);
    }
}

#[test]
fn a_reply_to_an_undone_move_is_dropped() {
    let mut solo = solo(3, false, &[None, Some("medium")]);
    join(&mut solo, 0, 1);
    assert!(
        solo.job().unwrap().run(&mut Memory::default(), || true).is_none(),
        "thinking stops when told to"
    );
    let reply = solo.job().unwrap().run(&mut Memory::default(), || false).unwrap();
    send(&mut solo, json!({"type": "undo"}));
    join(&mut solo, 0, 2);
    assert!(solo.accept(reply).is_none());
    assert_eq!(
        join(&mut solo, 1, 1)["view"]["lines"].as_array().unwrap().len(),
        1,
        "it is the computer's turn"
    );
}

#[test]
fn undo_takes_back_a_new_game_in_which_nothing_has_happened() {
    let mut solo = solo(3, false, &[None, None]);
    let played = join(&mut solo, 0, 1);
    for _ in 0..2 {
        send(&mut solo, json!({"type": "rematch", "aspect": 1}));
    }
    assert_eq!(send(&mut solo, json!({"type": "undo"}))["view"], played["view"]);
}

#[test]
fn a_resigned_seat_never_wins() {
    // One spot always lasts two moves, and the second is made for the player who resigned.
    for (misere, winners) in [(false, json!([0])), (true, json!([0, 2]))] {
        let mut solo = solo(1, misere, &[None, None, None]);
        join(&mut solo, 0, 0);
        assert_eq!(send(&mut solo, json!({"type": "resign"}))["view"]["result"], Value::Null);
        run_jobs(&mut solo);
        assert_eq!(view(&mut solo)["result"]["winners"], winners);
    }
}

#[test]
fn any_run_of_commands_leaves_a_game_that_saves_and_opens_whole() {
    let mut moves = 0;
    for seed in 0..40 {
        let mut dice = Dice::new(seed);
        let mut solo = solo(3, seed % 2 == 0, &[None, None, [None, Some("easy")][dice.below(2)]]);
        for _ in 0..150 {
            let [a, b] = [0; 2].map(|_| dice.below(9));
            let at = [0; 2].map(|_| [i32::MIN, 0, 300_000, 700_000, i32::MAX][dice.below(5)]);
            let command = match dice.below(25) {
                20 | 21 => {
                    json!({"type": "step", "step": ([json!("back"), json!("forward"), json!({"to": a})][dice.below(3)])})
                }
                22 | 23 => {
                    json!({"type": "review", "request": (["open", "open", "close", "keep_line", "drop_line"][dice.below(5)])})
                }
                24 => json!({"type": "review", "request": {"try_again": a}}),
                0..=6 => json!({"type": "pick", "from": a, "to": b}),
                7..=10 => json!({"type": "confirm", "at": at}),
                11 | 12 => json!({"type": "enclose", "spot": a}),
                13 => {
                    json!({"type": "stroke", "from": a, "points": [at, [a, b]], "reach": at[0], "radius": at[1]})
                }
                14 => json!({"type": "add_spot", "at": at}),
                _ => {
                    json!({"type": (["undo", "redo", "tidy", "other_side", "cancel", "resign", "undo"][dice.below(7)])})
                }
            };
            let event = send(&mut solo, command);
            assert_ne!(event["type"], "error", "{event}");
            moves += usize::from(event["motion"]["new_line"].is_number());
            run_jobs(&mut solo);
        }
        send(&mut solo, json!({"type": "review", "request": "close"}));
        let game = solo.game().unwrap();
        assert_eq!(&Game::open(&game.save()).unwrap(), game);
    }
    assert!(moves > 40, "{moves}");
}

#[test]
fn version_1_files_open_whole() {
    let settings = Settings::open(SETTINGS_V1).unwrap();
    let mut solo = Solo::new(Some(Game::open(GAME_V1).unwrap()), settings, 1);
    let shown = view(&mut solo);
    assert_eq!(
        (&shown["settings"]["theme"], &shown["settings"]["auto_place"]),
        (&json!("dark"), &json!(true))
    );
    assert_eq!((&shown["players"][0]["name"], &shown["lives"]), (&named("Ada"), &json!(7)));
    assert_eq!(shown["last_step"]["code"], "tidied");
    let redone = send(&mut solo, json!({"type": "redo"}));
    assert_eq!(redone["view"]["result"]["headline"], wins(named("Max")));
}

#[test]
fn untidy_files_read_like_clean_ones() {
    let pretty = serde_json::to_string_pretty(&serde_json::from_str::<Value>(GAME_V1).unwrap()).unwrap();
    let untidy = format!("\u{feff}\r\n{}\r\n\r\n", pretty.replace('\n', " \t\r\n"));
    assert_eq!(Game::open(&untidy).unwrap(), Game::open(GAME_V1).unwrap());
    for above in ["", "Our game {of 3+ dots}\n\n", "```json\n"] {
        for below in ["", "```\nYour move!"] {
            let text = format!("{above}{pretty}{below}");
            let pasted: sprouts_game::Import = text.parse().unwrap();
            assert_eq!(
                [pasted.draw().unwrap(), Game::open(&text).unwrap()],
                [GAME_V1; 2].map(|text| Game::open(text).unwrap())
            );
        }
    }
}

#[test]
fn a_fault_under_a_title_is_placed_in_the_whole_text() {
    let refusal = |text: &str| text.parse::<sprouts_game::Import>().unwrap_err().to_string();
    let cut = &GAME_V1[..300];
    assert!(refusal(&format!("Our game\r\n\r\n{cut}")).contains("line 3, column 300"));
    assert!(refusal(&format!("\u{feff}\n\u{a0}{cut}")).contains("line 2, column 301"));
    assert!(
        refusal(&GAME_V1.repeat(2)).contains("line 2 column 1"),
        "a second game is not dropped in silence"
    );
}

#[test]
fn bad_files_are_refused_with_the_place_and_the_cause() {
    let refusal = |pointer: &str, value: Value| {
        let mut file: Value = serde_json::from_str(GAME_V1).unwrap();
        *file.pointer_mut(pointer).unwrap() = value;
        Game::open(&file.to_string()).unwrap_err().to_string()
    };
    assert!(refusal("/version", json!(99)).contains("needs a newer Sprouts"));
    assert!(refusal("/rules/spots", json!(0)).contains("1 to 100 dots"));
    assert!(refusal("/steps/1/action/move/from", json!([9, 0])).contains("step 2: dot 9 has too few lives"));
    assert!(refusal("/steps/0/action/move/left", json!([])).contains("step 1: the picture does not show"));
    assert!(refusal("/steps/0/lines/0/path", json!("??")).contains("step 1: line 1 does not run"));
    assert_eq!(
        [Game::open(SETTINGS_V1), Game::open("3+ 1(4)2")],
        [Err(OpenError::Foreign), Err(OpenError::Foreign)]
    );
    for cut in (1..GAME_V1.trim_end().len()).step_by(7) {
        assert!(matches!(Game::open(&GAME_V1[..cut]), Err(OpenError::Damaged(_))));
    }
}
