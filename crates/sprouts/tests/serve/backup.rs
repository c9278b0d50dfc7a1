//! `sprouts backup` and `sprouts restore`.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};

use crate::client::scene::{Scene, VISITOR, eventually, open_tab, pick};
use crate::client::{Page, SPROUTS, Served, make_room, move_on};
use serde_json::json;
use sprouts_rules::Dice;

const VERSION_1: &[u8] = include_bytes!("../fixtures/backup-v1.tar");

/// The exit status, and all that it says.
fn sprouts(command: &str, file: &Path, data: &Path) -> (i32, String) {
    let output = Command::new(SPROUTS).arg(command).arg(file).arg("--data").arg(data).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn done(command: &str, file: &Path, data: &Path) -> String {
    let (status, said) = sprouts(command, file, data);
    assert_eq!(status, 0, "{said}");
    said
}

#[test]
fn a_backup_taken_during_play_restores_every_move_that_came_before_it() {
    let folder = tempfile::tempdir().unwrap();
    let [data, file] = ["data", "backup.tar"].map(|name| folder.path().join(name));
    let server = Served::start(&data);
    let (scene, busy) = (Scene::set(server.port), make_room(server.port, [7, 8]));
    let (acknowledged, is_over) = (AtomicU64::new(0), AtomicBool::new(false));
    let taken = std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut players = [7, 8].map(|visitor| Page::enter(server.port, &busy, visitor).unwrap());
            let mut dice = Dice::new(1);
            while !is_over.load(SeqCst) {
                move_on(&mut players, &mut dice).unwrap();
                acknowledged.store(players[0].serial(), SeqCst);
            }
        });
        let back_up = |number| {
            let seen = acknowledged.load(SeqCst);
            eventually("play goes on", || acknowledged.load(SeqCst) > seen);
            let (before, copy) = (acknowledged.load(SeqCst), folder.path().join(format!("copy {number}")));
            (before, sprouts("backup", &file, &data), sprouts("restore", &file, &copy), copy)
        };
        ([1, 2, 3].map(back_up), is_over.store(true, SeqCst)).0
    });
    for (before, backed_up, restored, copy) in taken {
        assert!(
            backed_up.1.contains("has 3 rooms, 1 class and") && restored.0 == 0,
            "{backed_up:?} {restored:?}"
        );
        let server = Served::start(&copy);
        scene.assert_kept_by(server.port, "Philippa");
        assert!(Page::enter(server.port, &busy, 7).unwrap().serial() >= before);
    }
}

#[test]
fn restoring_brings_back_what_is_lost_and_undoes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [data, file] = ["data", "backup.tar"].map(|name| folder.path().join(name));
    let server = Served::start(&data);
    let (mut scene, mut other) = (Scene::set(server.port), open_tab(server.port, 6));
    other.ask(pick(&other.view)).and_then(|_| other.ask(json!({"type": "confirm"}))).unwrap();
    done("backup", &file, &data);
    scene.move_in_rooms();
    scene.move_in_tab();
    scene.rename_pupil("Pippa");
    drop(server);
    let game = format!("games/{}.json", other.view["game"].as_str().unwrap());
    let mut games =
        fs::read_dir(data.join("visitors")).unwrap().map(|visitor| visitor.unwrap().path().join(&game));
    let game = games.find(|game| game.exists()).unwrap();
    let date = || {
        game.metadata().unwrap().modified().unwrap().duration_since(std::time::UNIX_EPOCH).unwrap().as_secs()
    };
    let played = date();
    fs::remove_file(&game).unwrap();

    done("restore", &file, &data);
    let server = Served::start(&data);
    scene.assert_kept_by(server.port, "Pippa");
    assert_eq!((&open_tab(server.port, 6).view["lines"], date()), (&other.view["lines"], played));
    assert!(!data.join("damaged-1").exists());
}

#[test]
fn version_1_of_a_backup_is_restored() {
    let folder = tempfile::tempdir().unwrap();
    let [data, file] = ["data", "backup.tar"].map(|name| folder.path().join(name));
    fs::write(&file, VERSION_1).unwrap();
    assert!(done("restore", &file, &data).contains("2 rooms, 1 class and 2 files"));
    let server = Served::start(&data);
    assert_eq!(open_tab(server.port, VISITOR).view["lines"].as_array().unwrap().len(), 1);
    let rooms = Page::open(server.port, "inbox", 2).unwrap().hear().unwrap()["rooms"].take();
    assert_eq!(rooms[0]["waits"], "move");
    assert_eq!(
        crate::client::class::greet(server.port, 100, json!({"type": "list"})).1["classes"][0]["pupils"],
        2
    );
}

#[test]
fn the_rooms_of_an_old_backup_are_there_in_a_new_folder() {
    const LONG_AGO: u64 = 1_750_000_000;
    let folder = tempfile::tempdir().unwrap();
    let [data, file, new] = ["data", "backup.tar", "new"].map(|name| folder.path().join(name));
    let room = make_room(Served::start(&data).port, [1, 2]);
    let database = rusqlite::Connection::open(data.join("rooms.sqlite")).unwrap();
    database.execute("UPDATE rooms SET changed = ?", [LONG_AGO as i64]).unwrap();
    done("backup", &file, &data);
    let mut bytes = fs::read(&file).unwrap();
    let mut header = tar::Header::from_byte_slice(&bytes[..512]).clone();
    header.set_mtime(LONG_AGO);
    header.set_cksum();
    bytes[..512].copy_from_slice(header.as_bytes());
    fs::write(&file, bytes).unwrap();

    done("restore", &file, &new);
    assert!(Page::enter(Served::start(&new).port, &room, 1).is_some());
}

/// An archive whose headers say these names and sizes, whatever follows them.
fn archive(files: &[(&str, u64, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for &(name, size, bytes) in files {
        let mut header = tar::Header::new_old();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_size(size);
        header.set_mtime(0);
        header.set_cksum();
        archive.append(&header, bytes).unwrap();
    }
    archive.into_inner().unwrap()
}

#[test]
fn a_bad_backup_is_refused_with_its_cause_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [data, file] = ["data", "backup.tar"].map(|name| folder.path().join(name));
    let label = |text: &'static str| ("sprouts-backup.json", text.len() as u64, text.as_bytes());
    let first = label(r#"{"format":"sprouts-backup","version":1}"#);
    let mut flipped = VERSION_1.to_vec();
    flipped[VERSION_1.windows(8).position(|bytes| bytes == b"Philippa").unwrap()] ^= 1;
    for (bytes, cause) in [
        (Vec::new(), "it is not a backup of Sprouts"),
        (vec![b'x'; 5000], "it is not a backup of Sprouts"),
        (
            archive(&[label(r#"{"format":"sprouts-backup","version":2}"#)]),
            "version 2, which needs a newer Sprouts",
        ),
        (VERSION_1[..VERSION_1.len() / 2].into(), "cut short or damaged"),
        (archive(&[first]), "cut short or damaged"),
        (flipped, "cut short or damaged"),
        (archive(&[first, ("../place.json", 2, b"{}")]), r#""../place.json" is no file of a data folder"#),
        (archive(&[first, ("place.json", 1 << 32, b"")]), "place.json is over 256 MiB"),
        (archive(&[first, ("place.json", 2, b"{}"), ("place.json", 2, b"{}")]), "it has place.json twice"),
    ] {
        fs::write(&file, bytes).unwrap();
        let (status, said) = sprouts("restore", &file, &data);
        assert!(status == 2 && said.contains(cause) && said.contains("backup.tar"), "{cause}: {said}");
        assert_eq!(fs::read_dir(&data).unwrap().count(), 0, "{cause}");
    }
}

#[test]
fn a_backup_that_fails_leaves_the_last_one() {
    let folder = tempfile::tempdir().unwrap();
    let [data, file] = ["data", "backup.tar"].map(|name| folder.path().join(name));
    fs::write(&file, VERSION_1).unwrap();
    let fails = |file: &Path, status, cause| {
        let said = sprouts("backup", file, &data);
        assert!(said.0 == status && said.1.contains(cause), "{said:?}");
    };
    fails(&file, 2, "there is no data folder");
    done("restore", &file, &data);
    fails(&data.join("rooms.sqlite"), 2, "must be outside the data folder");
    fails(folder.path(), 2, "not a plain file");
    for spoil in ["steps SET step = '{}'", "classes SET class = '{}'"] {
        let database = rusqlite::Connection::open(data.join("rooms.sqlite")).unwrap();
        database.execute(&format!("UPDATE {spoil}"), []).unwrap();
        drop(database);
        fails(&file, 1, "rooms.sqlite is damaged");
        done("restore", &file, &data);
    }
    fs::write(data.join("rooms.sqlite"), [7; 9000]).unwrap();
    fails(&file, 1, "rooms.sqlite is damaged");
    fs::write(data.join("rooms.sqlite"), []).unwrap();
    fails(&file, 1, "moved, removed or emptied");
    fs::remove_file(data.join("rooms.sqlite")).unwrap();
    fails(&file, 1, "moved, removed or emptied");
    assert!(fs::read(&file).unwrap() == VERSION_1 && fs::read_dir(folder.path()).unwrap().count() == 2);
}
