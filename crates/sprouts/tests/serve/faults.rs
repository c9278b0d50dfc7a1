//! `sprouts serve` with a disk, a database or a date that goes wrong.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::client::class::{greet, join, make_class};
use crate::client::scene::{Scene, ask_for_room, eventually, refused_move};
use crate::client::{METRICS, Page, SPROUTS, Served, make_room, serve};
use serde_json::json;

fn run(command: &mut Command) {
    assert!(command.status().unwrap().success(), "{command:?}");
}

fn sprouts(words: &[&str], data: &Path) -> Command {
    let mut command = Command::new(SPROUTS);
    command.args(words).arg("--data").arg(data);
    command
}

/// Leaves all the rows in the file itself, and has the server forget what it has read of it.
fn settle(data: &Path) -> rusqlite::Connection {
    let database = rusqlite::Connection::open(data.join("rooms.sqlite")).unwrap();
    let is_done = || database.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0)) == Ok(0);
    eventually("the log is emptied", is_done);
    database
}

/// Writes over a table's first page, and gives a way to undo that.
fn damage(data: &Path, table: &str) -> impl FnOnce() + use<> {
    use std::io::{Read, Seek, SeekFrom, Write};
    let sql = "SELECT rootpage FROM sqlite_schema WHERE name = ?";
    let page: i64 = settle(data).query_row(sql, [table], |row| row.get(0)).unwrap();
    let mut file = fs::File::options().read(true).write(true).open(data.join("rooms.sqlite")).unwrap();
    let (place, mut sound) = (SeekFrom::Start((page as u64 - 1) * 4096), [0; 4096]);
    file.seek(place).and_then(|_| file.read_exact(&mut sound)).unwrap();
    let mut write = move |bytes: &[u8]| file.seek(place).and_then(|_| file.write_all(bytes)).unwrap();
    write(&[0xa5; 4096]);
    move || write(&sound)
}

/// Rooms and the class refuse every change with this message, and the clock waits.
fn assert_all_refused(scene: &mut Scene, port: u16, message: &serde_json::Value) {
    assert_eq!(refused_move(&mut scene.friends), *message);
    assert_eq!(refused_move(&mut scene.pupils), *message);
    assert_eq!(scene.rename_pupil("Lost")["message"], *message);
    assert_eq!(ask_for_room(port)["message"], *message);
    let left = scene.time_left(port);
    std::thread::sleep(std::time::Duration::from_millis(20));
    assert_eq!(scene.time_left(port), left);
}

/// The visitor plays on, and is told that the game is not saved.
#[cfg(unix)]
fn assert_tab_is_told(scene: &mut Scene, cause: &str) {
    scene.move_in_tab();
    let message = scene.tab.hear().unwrap()["message"].take();
    assert_eq!((&message["code"], &message["cause"]["code"]), (&json!("cannot_save"), &json!(cause)));
}

/// The game reaches the disk with no further command.
#[cfg(unix)]
fn await_tab_saved(scene: &Scene, port: u16) {
    use crate::client::scene::{VISITOR, open_tab};
    eventually("the game is saved", || open_tab(port, VISITOR).view["lines"] == scene.tab.view["lines"]);
}

#[cfg(target_os = "linux")]
fn play_through_a_full_disk(server: &mut Served, set_full: impl Fn(bool)) -> Scene {
    let mut scene = Scene::set(server.port);
    set_full(true);
    assert_all_refused(
        &mut scene,
        server.port,
        &json!({"code": "disk_failed", "cause": {"code": "disk_full"}}),
    );
    assert_tab_is_told(&mut scene, "disk_full");
    server.says("Rooms and classes cannot be stored, and their clocks wait: the disk is full.");
    server.says("A player's own games cannot be saved: the disk is full.");
    assert_eq!(server.metric("sprouts_database_up"), 0.0);

    set_full(false);
    server.says("Rooms and classes can be stored again.");
    assert_eq!(server.metric("sprouts_database_up"), 1.0);
    await_tab_saved(&scene, server.port);
    scene.move_in_rooms();
    assert_eq!(scene.rename_pupil("Pippa")["type"], "done");
    let left = scene.time_left(server.port);
    eventually("the clock runs again", || scene.time_left(server.port) < left);
    scene
}

/// With this limit every write fails, whoever runs the test.
#[cfg(target_os = "linux")]
fn forbid_writes(process: u32, is_forbidden: bool) {
    let (_, hard) = rlimit::Resource::FSIZE.get().unwrap();
    let limits = (if is_forbidden { 0 } else { hard }, hard);
    rlimit::prlimit(process as i32, rlimit::Resource::FSIZE, Some(limits), None).unwrap();
}

#[cfg(target_os = "linux")]
#[test]
fn a_disk_that_takes_no_more_is_told_loses_nothing_and_is_used_again() {
    let data = tempfile::tempdir().unwrap();
    let mut server = Served::spawn(serve(data.path()).args(METRICS));
    let process = server.child.id();
    let scene = play_through_a_full_disk(&mut server, |is_full| forbid_writes(process, is_full));
    drop(server);
    scene.assert_kept_by(Served::start(data.path()).port, "Pippa");
}

/// The same on a small file system that only the server has. Many containers allow none.
#[cfg(target_os = "linux")]
#[test]
fn so_is_a_real_disk_that_fills_up() {
    let (data, copy) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let on_a_small_disk = |program| {
        let mut command = Command::new("unshare");
        command.args(["-rm", "sh", "-c", r#"mount -t tmpfs -o size=8m none "$0" && exec "$@""#]);
        command.arg(data.path()).arg(program);
        command
    };
    if !on_a_small_disk("true").status().is_ok_and(|status| status.success()) {
        return eprintln!("skipped: this user cannot mount a tmpfs");
    }
    let mut server =
        Served::spawn(crate::client::serve_by(on_a_small_disk(SPROUTS), data.path()).args(METRICS));
    let disk = format!("/proc/{}/root{}", server.child.id(), data.path().display());
    let ballast = format!("{disk}/ballast");
    let scene = play_through_a_full_disk(&mut server, |is_full| match is_full {
        true => assert!(fs::write(&ballast, vec![1; 8 << 20]).is_err()),
        false => fs::remove_file(&ballast).unwrap(),
    });
    run(Command::new("cp").args(["-a", &format!("{disk}/.")]).arg(copy.path()));
    scene.assert_kept_by(Served::start(copy.path()).port, "Pippa");
}

#[cfg(target_os = "linux")]
#[test]
fn a_computer_whose_move_could_not_be_stored_makes_it_later() {
    let data = tempfile::tempdir().unwrap();
    let server = Served::start(data.path());
    let (mut page, mut setup) = (Page::open(server.port, "room", 1).unwrap(), crate::client::setup(20));
    setup["seats"][1]["computer"] = "random".into();
    page.send(&json!({"type": "create", "setup": setup, "aspect": 1, "address": ""})).unwrap();
    page.play(json!({"type": "hello", "aspect": 1})).and_then(|()| page.await_view(|_| true)).unwrap();
    // The disk must fail in the pause before the computer's move. If that comes first, the next is tried.
    loop {
        page.play(crate::client::scene::pick(&page.view))
            .and_then(|()| page.play(json!({"type": "confirm"})))
            .unwrap();
        page.await_view(|view| view["mover"] == 1).unwrap();
        forbid_writes(server.child.id(), true);
        let next = page.hear().unwrap();
        forbid_writes(server.child.id(), false);
        if next["message"]["code"] == "disk_failed" {
            break page.await_view(|view| view["mover"] == 0).unwrap();
        }
    }
}

/// The program as someone whom permissions bind. For root that is another user, with a copy that they can reach.
#[cfg(unix)]
fn as_a_user(home: &Path) -> Command {
    use std::os::unix::fs::{MetadataExt, chown};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65534;
    if tempfile::tempfile().and_then(|own| own.metadata()).unwrap().uid() != 0 {
        return Command::new(SPROUTS);
    }
    let copy = home.join("sprouts");
    if !copy.exists() {
        run(Command::new("install").args(["-m", "755", SPROUTS]).arg(&copy));
        chown(home, Some(NOBODY), None).unwrap();
    }
    let mut command = Command::new(copy);
    command.uid(NOBODY);
    command
}

#[cfg(unix)]
fn chmod(mode: &str, path: &Path) {
    run(Command::new("chmod").args(["-R", mode]).arg(path));
}

#[cfg(unix)]
#[test]
fn a_folder_that_becomes_read_only_is_told_loses_nothing_and_is_used_again() {
    let home = tempfile::tempdir_in("/tmp").unwrap();
    let data = home.path().join("data");
    let serve = || crate::client::serve_by(as_a_user(home.path()), &data);
    let mut server = Served::spawn(&mut serve());
    let mut scene = Scene::set(server.port);
    chmod("a-w", &data);
    assert_tab_is_told(&mut scene, "not_allowed");
    server.says("A player's own games cannot be saved: the data folder is read-only.");
    // The database is open already, so permissions do not stop it.
    scene.move_in_rooms();
    assert_eq!(scene.rename_pupil("Pippa")["type"], "done");
    run(Command::new("chmod").arg("u-x").arg(&data));
    scene.move_in_rooms();
    run(Command::new("chmod").arg("u+x").arg(&data));
    chmod("u+w", &data);
    await_tab_saved(&scene, server.port);
    server.says("Players' own games can be saved again.");
    assert!(server.signal("TERM").success());

    chmod("a-w", &data);
    let (backup, copy) = (home.path().join("backup.tar"), tempfile::tempdir().unwrap());
    run(as_a_user(home.path()).arg("backup").arg(&backup).arg("--data").arg(&data));
    run(sprouts(&["restore"], copy.path()).arg(&backup));
    scene.assert_kept_by(Served::start(copy.path()).port, "Pippa");
    let refusal = String::from_utf8(serve().output().unwrap().stderr).unwrap();
    assert!(
        refusal.starts_with(&format!("error: cannot keep games in {}: Permission denied", data.display()))
    );
    chmod("u+w", &data);
    chmod("a-w", &data.join("rooms.sqlite"));
    let mut at_home = as_a_user(home.path());
    at_home.args(["--no-open", "--port", "0", "--data"]).arg(&data).stderr(std::process::Stdio::piped());
    let mut server = Served::spawn(&mut at_home);
    server.says("There are no rooms or classes for now: the data folder is read-only.");
    assert_eq!(
        ask_for_room(server.port)["message"],
        json!({"code": "disk_failed", "cause": {"code": "not_allowed"}})
    );
    chmod("u+w", &data);
    server.says("Rooms and classes can be stored again.");
    assert_eq!(ask_for_room(server.port)["type"], "invitation");
    drop(server);
    scene.assert_kept_by(Served::spawn(&mut serve()).port, "Pippa");
}

#[test]
fn a_damaged_database_is_told_is_left_alone_and_is_used_again_when_it_is_sound() {
    let data = tempfile::tempdir().unwrap();
    let mut server = Served::start(data.path());
    let mut scene = Scene::set(server.port);
    let undo = damage(data.path(), "steps");
    let damaged = fs::read(data.path().join("rooms.sqlite")).unwrap();
    assert_all_refused(&mut scene, server.port, &json!({"code": "rooms_damaged"}));
    server.says("rooms.sqlite is damaged");
    scene.move_in_tab();
    assert!(fs::read(data.path().join("rooms.sqlite")).unwrap() == damaged);

    undo();
    server.says("Rooms and classes can be stored again.");
    scene.move_in_rooms();
    drop(server);
    scene.assert_kept_by(Served::start(data.path()).port, "Philippa");
}

#[test]
fn a_destroyed_database_is_restored_while_it_serves_with_the_moves_made_since_the_backup() {
    let (data, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (mut server, backup) = (Served::start(data.path()), elsewhere.path().join("backup.tar"));
    let (mut scene, closed) = (Scene::set(server.port), make_room(server.port, [7, 8]));
    run(sprouts(&["backup"], data.path()).arg(&backup));
    scene.move_in_rooms();
    scene.rename_pupil("Pippa");
    let later = Page::enter(server.port, &make_room(server.port, [7, 8]), 7).unwrap();
    let _ = ["rooms", "steps", "classes"].map(|table| damage(data.path(), table));
    assert_eq!(refused_move(&mut scene.friends), json!({"code": "rooms_damaged"}));

    run(sprouts(&["restore"], data.path()).arg(&backup));
    server.says("It is kept in damaged-1.");
    server.says("Rooms and classes can be stored again.");
    let count = || settle(data.path()).query_row("SELECT count(*) FROM rooms", [], |row| row.get(0));
    eventually("the room that only memory had is stored", || count() == Ok(4));
    scene.move_in_rooms();
    drop((server, later));
    let server = Served::start(data.path());
    scene.assert_kept_by(server.port, "Pippa");
    assert!(
        Page::enter(server.port, &closed, 7).is_some() && data.path().join("damaged-1/rooms.sqlite").exists()
    );
}

#[cfg(unix)]
#[test]
fn what_is_open_when_the_database_goes_is_kept_though_every_page_closes_at_once() {
    let (data, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (server, backup) =
        (Served::spawn(serve(data.path()).args(METRICS)), elsewhere.path().join("backup.tar"));
    let mut scene = Scene::set(server.port);
    // With no board open, only the teacher's side has the class.
    let (mut teacher, code) = make_class(server.port, 101);
    let pupil = join(server.port, &code, 8, "Rosa");
    run(sprouts(&["backup"], data.path()).arg(&backup));
    scene.move_in_rooms();
    teacher.ask(json!({"type": "rename", "pupil": 0, "name": "Rosie"})).unwrap();
    fs::remove_file(data.path().join("rooms.sqlite")).unwrap();
    assert_eq!(refused_move(&mut scene.friends), json!({"code": "rooms_damaged"}));
    let (room, lines) = (scene.room.clone(), scene.friends[0].view["lines"].clone());
    drop((scene, teacher, pupil));
    eventually("the pages have gone", || server.metric("sprouts_connections") == 0.0);

    run(sprouts(&["restore"], data.path()).arg(&backup));
    let is_sound = || server.metric("sprouts_database_up") == 1.0;
    eventually("the rooms are let go", || is_sound() && server.metric("sprouts_open_rooms") == 0.0);
    assert_eq!(Page::enter(server.port, &room, 1).unwrap().view["lines"], lines);
    let (mut teacher, _) =
        greet(server.port, 101, json!({"type": "teach", "code": code, "key": null, "address": ""}));
    assert_eq!(
        teacher.until(|event| event["type"] == "class").unwrap()["class"]["pupils"][0]["name"],
        "Rosie"
    );
}

#[test]
fn the_operator_is_told_of_a_damaged_room_and_of_a_database_that_went_while_the_server_was_stopped() {
    let data = tempfile::tempdir().unwrap();
    let room = make_room(Served::start(data.path()).port, [1, 2]);
    settle(data.path()).execute("UPDATE rooms SET head = '{}'", []).unwrap();
    let mut server = Served::start(data.path());
    let mut page = Page::open(server.port, "room", 1).unwrap();
    page.send(&json!({"type": "enter", "room": room, "address": ""})).unwrap();
    assert_eq!(page.hear().unwrap()["message"]["code"], "room_unopenable");
    server.says("A room cannot be opened, as it is damaged.");
    drop(server);

    for file in ["rooms.sqlite", "rooms.sqlite-wal"] {
        fs::remove_file(data.path().join(file)).unwrap();
    }
    Served::start(data.path()).says("rooms.sqlite was missing");
}

#[test]
fn a_server_does_not_start_on_a_damaged_database_and_what_is_sound_in_it_is_saved_with_no_backup() {
    let data = tempfile::tempdir().unwrap();
    let server = Served::start(data.path());
    let scene = Scene::set(server.port);
    drop(server);
    let _ = damage(data.path(), "seats_by_visitor");
    let refusal = String::from_utf8(serve(data.path()).output().unwrap().stderr).unwrap();
    assert!(refusal.contains("rooms.sqlite is damaged") && refusal.contains("sprouts restore"), "{refusal}");
    let told = sprouts(&["restore", "--no-backup"], data.path()).output().unwrap();
    assert!(
        told.status.success() && String::from_utf8_lossy(&told.stderr).contains("rooms: 2, classes: 1"),
        "{told:?}"
    );
    scene.assert_kept_by(Served::start(data.path()).port, "Philippa");
}

#[cfg(unix)]
#[test]
fn no_move_is_acknowledged_into_a_database_that_has_been_moved_away() {
    let data = tempfile::tempdir().unwrap();
    let mut server = Served::start(data.path());
    let (mut scene, [file, away]) =
        (Scene::set(server.port), ["rooms.sqlite", "away"].map(|name| data.path().join(name)));
    fs::rename(&file, &away).unwrap();
    assert_all_refused(&mut scene, server.port, &json!({"code": "rooms_damaged"}));
    server.says("rooms.sqlite has been moved");
    fs::rename(&away, &file).unwrap();
    server.says("Rooms and classes can be stored again.");
    scene.move_in_rooms();
    drop(server);
    scene.assert_kept_by(Served::start(data.path()).port, "Philippa");
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_date_that_jumps_is_told_and_neither_ends_a_game_nor_removes_one() {
    let (data, tools) =
        (tempfile::tempdir().unwrap(), tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let [library, shift] = ["shifted.so", "shift"].map(|name| tools.path().join(name));
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/serve/shifted-date.c");
    run(Command::new("cc").args(["-shared", "-fPIC", "-o"]).arg(&library).arg(source));
    let set_days = |days: i32| {
        let draft = shift.with_extension("new");
        std::os::unix::fs::symlink(days.to_string(), &draft)
            .and_then(|()| fs::rename(&draft, &shift))
            .unwrap()
    };
    let start = || Served::spawn(serve(data.path()).env("LD_PRELOAD", &library).env("SHIFTED_DAYS", &shift));

    let mut server = start();
    let mut scene = Scene::set(server.port);
    for (days, words) in [(800, "jumped 800 days forward"), (-800, "jumped 1600 days back")] {
        set_days(days);
        server.says(words);
        scene.move_in_rooms();
        scene.move_in_tab();
        assert_eq!(scene.rename_pupil(&format!("Day {days}"))["type"], "done");
        assert!(scene.time_left(server.port) <= 3_600_000);
    }
    // Each start removes what has expired: by a date that is far ahead, or by the true one after a wrong one.
    for days in [800, 0] {
        drop(server);
        set_days(days);
        server = start();
        scene.assert_kept_by(server.port, "Day -800");
    }
}

#[test]
fn version_1_of_the_date_opens_and_holds_back_the_expiry() {
    let data = tempfile::tempdir().unwrap();
    let room = make_room(Served::start(data.path()).port, [1, 2]);
    settle(data.path()).execute("UPDATE rooms SET changed = 1750000000", []).unwrap();
    fs::write(data.path().join("date.json"), include_str!("../fixtures/date-v1.json")).unwrap();
    let mut server = Served::start(data.path());
    server.says("days forward, or Sprouts was stopped that long");
    assert!(Page::enter(server.port, &room, 1).is_some());
}
