//! What an operator sees of `sprouts serve`: its capacity, its log, its metrics and its stop.

use crate::client::class::{greet, pair};
use crate::client::scene::{Scene, ask_for_room, eventually};
use crate::client::{METRICS, Page, Served, get, serve};
use serde_json::json;

fn assert_full_and_playing(scene: &mut Scene, server: &mut Served, cause: &str) {
    assert_eq!(ask_for_room(server.port)["message"]["code"], "server_busy");
    let (_, answer) = greet(server.port, 9, json!({"type": "create", "name": "5c", "address": ""}));
    assert_eq!(answer["message"]["code"], "server_busy");
    assert!(server.says("New rooms are refused").contains(cause));
    scene.friends[0] = Page::enter(server.port, &scene.room, 1).unwrap();
    scene.move_in_rooms();
    pair(&mut scene.teacher, 3, json!("random"));
}

#[test]
fn past_its_rooms_it_refuses_new_ones_and_those_in_play_go_on() {
    let data = tempfile::tempdir().unwrap();
    let mut server = Served::spawn(serve(data.path()).args(["--max-rooms", "2"]).args(METRICS));
    let mut scene = Scene::set(server.port);
    assert_full_and_playing(&mut scene, &mut server, "--max-rooms");
    assert_eq!(server.metric("sprouts_rooms_refused_total"), 2.0);
    drop(scene);
    eventually("a room is made", || ask_for_room(server.port)["type"] == "invitation");
    server.says("New rooms are taken again.");
}

#[cfg(unix)]
#[test]
fn with_few_open_files_it_says_so_and_keeps_the_last_for_those_in_play() {
    let (data, mut limited) = (tempfile::tempdir().unwrap(), std::process::Command::new("sh"));
    limited.args(["-c", r#"ulimit -n 160 && exec "$0" "$@""#, crate::client::SPROUTS]);
    let mut server = Served::spawn(&mut crate::client::serve_by(limited, data.path()));
    server.says("The system allows 160 open files, so Sprouts takes only 120 connections.");
    let mut scene = Scene::set(server.port);
    let crowd: Vec<Page> = std::iter::from_fn(|| Page::open(server.port, "socket", 20)).collect();
    assert!((90..108).contains(&crowd.len()), "{}", crowd.len());
    assert_full_and_playing(&mut scene, &mut server, "connections");
    scene.move_in_tab();
}

#[cfg(unix)]
#[test]
fn no_other_user_can_read_the_database() {
    use std::os::unix::fs::MetadataExt;
    let data = tempfile::tempdir().unwrap();
    let _server = Served::start(data.path());
    for file in ["rooms.sqlite", "rooms.sqlite-wal"] {
        assert_eq!(data.path().join(file).metadata().unwrap().mode() & 0o777, 0o600, "{file}");
    }
}

#[test]
fn metrics_are_served_only_at_their_own_address() {
    let data = tempfile::tempdir().unwrap();
    let server = Served::spawn(serve(data.path()).args(METRICS));
    let (scene, port) = (Scene::set(server.port), server.metrics_port.unwrap());
    let of = |name: &str| server.metric(&format!("sprouts_{name}"));
    assert_eq!(
        ["moves_total", "rooms_made_total", "open_rooms", "database_up"].map(of),
        [2.0, 1.0, 2.0, 1.0]
    );
    eventually("the closed pages have gone", || of("connections") == 6.0);
    assert!(of("command_seconds_count") >= 6.0 && server.metric("process_resident_memory_bytes") > 1e6);
    let text = get(port, "/metrics");
    assert!(text.contains("content-type: application/openmetrics-text") && text.ends_with("# EOF\n"));
    assert!(!text.contains(&scene.room) && !text.contains(&scene.code));
    assert!(
        get(server.port, "/metrics").starts_with("HTTP/1.1 404")
            && get(port, "/").starts_with("HTTP/1.1 404")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn unless_asked_it_listens_at_one_address_and_logs_nothing() {
    let data = tempfile::tempdir().unwrap();
    let mut server = Served::start(data.path());
    let _scene = Scene::set(server.port);
    let files = std::fs::read_dir(format!("/proc/{}/fd", server.child.id())).unwrap().flatten();
    let files = Vec::from_iter(files.filter_map(|file| std::fs::read_link(file.path()).ok()));
    let sockets = std::fs::read_to_string("/proc/net/tcp").unwrap();
    let listens = |row: &Vec<&str>| row[3] == "0A" && files.contains(&format!("socket:[{}]", row[9]).into());
    let rows = sockets.lines().map(|line| line.split_whitespace().collect()).filter(listens);
    let addresses = std::collections::BTreeSet::from_iter(rows.map(|row| row[1]));
    assert_eq!(Vec::from_iter(addresses), [format!("0100007F:{:04X}", server.port)]);
    assert!(server.signal("TERM").success());
    let said = std::io::read_to_string(server.child.stderr.take().unwrap()).unwrap();
    assert!(said.lines().all(|line| line.contains("open files")), "{said}");
}

#[cfg(unix)]
#[test]
fn the_log_is_json_and_names_nobody() {
    let data = tempfile::tempdir().unwrap();
    let mut server = Served::spawn(serve(data.path()).args(["--log", "json"]));
    let mut scene = Scene::set(server.port);
    // A failure must not give the visitor's folder away.
    let folder = std::fs::read_dir(data.path().join("visitors")).unwrap().next().unwrap().unwrap();
    std::fs::remove_dir_all(folder.path()).and_then(|()| std::fs::write(folder.path(), "")).unwrap();
    scene.move_in_tab();
    assert!(server.signal("TERM").success());

    let log = std::io::read_to_string(server.child.stderr.take().unwrap()).unwrap();
    let events: Vec<serde_json::Value> =
        log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(events.iter().all(|event| event["timestamp"].is_string()));
    let is_routine = |event: &&serde_json::Value| event["level"] == "INFO";
    let routine =
        Vec::from_iter(events.iter().filter(is_routine).map(|event| event["message"].as_str().unwrap()));
    assert_eq!(routine, ["expired", "serving", "room made", "class made", "stopping", "stopped"]);
    assert!(events.iter().any(|event| event["level"] == "ERROR"), "{log}");
    let (visitor, token) = (folder.file_name().into_string().unwrap(), crate::client::token(1));
    for secret in
        [&scene.room, &scene.board, &scene.code, &visitor, &token[..60], "Philippa", "Bo", "4b", "192.0.2.1"]
    {
        assert!(!log.contains(secret), "{secret} in {log}");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_stops_it_cleanly() {
    use tungstenite::protocol::frame::coding::CloseCode;
    for signal in ["TERM", "INT"] {
        let data = tempfile::tempdir().unwrap();
        let mut server = Served::start(data.path());
        let mut scene = Scene::set(server.port);
        let left = scene.time_left(server.port);
        assert!(server.signal(signal).success());
        for page in scene.friends.iter_mut().chain([&mut scene.teacher, &mut scene.tab]) {
            let last = std::iter::from_fn(|| page.socket.read().ok()).find(tungstenite::Message::is_close);
            assert!(
                matches!(last, Some(tungstenite::Message::Close(Some(frame))) if frame.code == CloseCode::Away)
            );
        }
        assert!(!data.path().join("rooms.sqlite-wal").exists());
        let server = Served::start(data.path());
        scene.assert_kept_by(server.port, "Philippa");
        assert!(scene.time_left(server.port) <= left);
    }
}
