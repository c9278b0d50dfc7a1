//! `sprouts selfplay`, as a script uses it.

use std::process::{Command, Output};

use serde_json::{Value, json};

fn run(options: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_sprouts")).arg("selfplay").args(options.split(' ')).output().unwrap()
}

fn games(options: &str) -> Vec<Value> {
    let output = run(&format!("{options} --json"));
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn a_game_has_the_documented_form() {
    let game = &games("--spots 3 --misere --players 3")[0];
    let rules = json!({"spots": 3, "misere": true, "players": 3, "start_lines": 3, "new_lines": 3,
        "crossing": false, "move_limit": null});
    assert_eq!((&game["rules"], &game["position"], &game["end"]), (&rules, &json!("!"), &json!("last_move")));
    let moves = game["moves"].as_array().unwrap();
    let mut record = game["record"].as_str().unwrap().strip_prefix("3- {v1 players=3} ").unwrap().split(' ');
    for (index, made) in moves.iter().enumerate() {
        let (path, spot) =
            (made["path"].as_array().unwrap(), |end: &str| made[end].as_u64().unwrap() as usize - 1);
        assert_eq!([&path[0], &path[path.len() - 1]], ["from", "to"].map(|end| &game["spots"][spot(end)]));
        assert!(path.contains(&game["spots"][3 + index]));
        assert_eq!(made["notation"].as_str(), record.next());
    }
    let others: Vec<usize> = (1..=3).filter(|player| player % 3 != moves.len() % 3).collect();
    assert_eq!(game["winners"], json!(others));
}

#[test]
fn every_level_finishes_every_variation() {
    for (options, end) in [
        ("--misere", "last_move"),
        ("--crossing", "last_move"),
        ("--start-lines 4", "last_move"),
        ("--start-lines 4 --crossing --misere", "last_move"),
        ("--lines 4", "move_limit"),
        ("--lines 4 --crossing --move-limit 9", "move_limit"),
        ("--move-limit 3", "move_limit"),
    ] {
        for game in games(&format!("--spots 2 --games 2 --seats medium,easy,random {options}")) {
            assert_eq!(
                (game["end"].as_str(), game["winners"] == json!([])),
                (Some(end), end == "move_limit")
            );
        }
    }
}

#[test]
fn a_seed_fixes_the_games_with_or_without_pictures() {
    let options = "--spots 4 --games 3 --seats easy,medium --seed";
    let records = |games: &[Value]| games.iter().map(|game| game["record"].clone()).collect::<Vec<_>>();
    let (drawn, undrawn) = (games(&format!("{options} 5")), games(&format!("{options} 5 --no-draw")));
    assert_eq!(drawn, games(&format!("{options} 5")));
    assert_eq!(records(&drawn), records(&undrawn));
    assert_ne!(records(&drawn), records(&games(&format!("{options} 6 --no-draw"))));
    assert!(undrawn[0].get("spots").is_none() && undrawn[0]["moves"][0].get("path").is_none());
}

#[test]
fn bad_options_exit_with_2_and_say_why() {
    for (options, cause) in [
        ("--spots 101", "1 to 100 dots"),
        ("--spots 3 --players 7", "2 to 6 players"),
        ("--spots 3 --players 3 --seats easy,easy", "3 players need 3 levels"),
        ("--spots 3 --seats easy,best", "no level \"best\""),
        ("--spots 3 --lines 5", "not 5 and 5"),
        ("--spots 3 --move-limit 0", "from 1 to 1000"),
    ] {
        let output = run(options);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn brussels_sprouts_lasts_as_long_as_it_must() {
    for (game, crosses) in
        (1..=4).map(|crosses| (games(&format!("--spots {crosses} --brussels")).remove(0), crosses))
    {
        let rules = json!({"spots": crosses, "misere": false, "players": 2, "start_lines": 4, "new_lines": 4,
            "crossing": false, "move_limit": null, "brussels": true});
        assert_eq!((&game["rules"], &game["position"]), (&rules, &Value::Null));
        assert_eq!(
            (game["moves"].as_array().unwrap().len(), &game["winners"]),
            (5 * crosses - 2, &json!([2 - crosses % 2]))
        );
        assert_eq!(
            game["arms"].as_array().unwrap().iter().flat_map(|tips| tips.as_array().unwrap()).count(),
            4 * crosses
        );
    }
    for (options, cause) in [
        ("--spots 2 --crossing", "cannot cross"),
        ("--spots 2 --lines 3", "takes 4"),
        ("--from 1a1a", "untouched"),
    ] {
        let output = run(&format!("--brussels {options}"));
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}
