//! Opens what release 1 stored, as a host of its own would.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use sprouts_game::host::{Progress, Room, Settings, Table};
use sprouts_game::{Game, Import};

fn release() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("release-1")
}

fn text(name: &str) -> String {
    fs::read_to_string(release().join(name)).unwrap()
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// Whether all of `old` is in `new`, whose objects may have more fields.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(name, old)| new.get(name).is_some_and(|new| holds(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ => new == old,
    }
}

/// The files of the data folder whose paths have this in them.
fn files(part: &str) -> Vec<String> {
    let dates = json(&text("dates.json"));
    let names = dates.as_object().unwrap().keys().filter(|name| name.contains(part));
    let texts: Vec<String> = names.map(|name| text(&format!("data/{name}"))).collect();
    assert!(!texts.is_empty());
    texts
}

#[test]
fn games_open_and_survive_saving() {
    let replays = json(&text("replays.json"));
    for text in files("games/") {
        let (game, saved) = (Game::open(&text).unwrap(), json(&text));
        assert_eq!(game.id(), saved["id"]);
        assert_eq!(game.is_blank(), saved["steps"] == json("[]"));
        assert_eq!(
            text.parse::<Import>().unwrap().draw().unwrap().report().winners(),
            game.report().winners()
        );
        assert_eq!(Game::open(&game.save()).unwrap(), game);
        let report = serde_json::to_value(game.report()).unwrap();
        for field in ["rules", "sheet", "spots", "moves", "position", "end", "winners"] {
            assert!(holds(&report[field], &replays[game.id()][field]), "{field} of {}", game.id());
        }
        let table = Table::new(Some(game.clone()), Settings::default(), 1);
        assert_eq!(table.game().map(Game::id), Some(game.id()));
    }
}

#[test]
fn settings_and_progress_open_and_survive_saving() {
    for text in files("settings") {
        let settings = Settings::open(&text).unwrap();
        assert!(settings != Settings::default() && Settings::open(&settings.save()).unwrap() == settings);
    }
    for text in files("progress") {
        let progress = Progress::open(&text).unwrap();
        assert!(progress != Progress::default() && Progress::open(&progress.save()).unwrap() == progress);
    }
}

#[test]
fn rooms_open_with_all_their_steps() {
    let copy = tempfile::tempdir().unwrap();
    let file = copy.path().join("rooms.sqlite");
    fs::copy(release().join("data/rooms.sqlite"), &file).unwrap();
    let database = rusqlite::Connection::open(file).unwrap();
    let column = |query: &str, name: &str| -> Vec<String> {
        let mut query = database.prepare(query).unwrap();
        query.query_map([name], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    };
    let shown = json(&text("shown.json"));
    for room in ["playing", "finished", "asking"] {
        let name = shown["rooms"][room]["name"].as_str().unwrap();
        let head = column("SELECT head FROM rooms WHERE name = ?", name);
        let steps = column("SELECT step FROM steps WHERE room = ? ORDER BY number", name);
        let whole = Room::open(&head[0], &steps, 1).unwrap().changes(None).unwrap();
        assert_eq!((whole.kept, whole.steps.len()), (0, steps.len()));
        assert!(Room::open(&whole.head, &whole.steps, 1).is_ok());
    }
}
