//! The time and memory of every reader: at a usual size, at ten times that, and past its limit.
//!
//! Each text is read in a process of its own, whose peak memory Linux reports.

#[path = "../../../fuzz/targets/hosts.rs"]
mod hosts;

use std::process::Command;
use std::time::{Duration, Instant};

use hosts::{Server, Texts, ask, import};
use serde_json::{Value, json};
use sprouts_game::host::internal::{Class, Sighting, Tab, Teaching};
use sprouts_game::host::{Progress, Room, Settings, Solo};
use sprouts_game::{Game, Import, Level, Selfplay};
use sprouts_rules::{GLOP_MISERE_HEADER, Lands, Record, Rules, Start};
use sprouts_shell::{ProofFile, Unwatched};
use sprouts_solver::{Book, Effort, Merger, Solver};

/// The characters in a part of a file, as the page cuts it.
const PART: usize = 80_000;

/// The most MiB in a game that a visitor opens.
const VISITORS_GAME: usize = 8;

fn timed(read: impl FnOnce() -> bool) -> (bool, Duration) {
    let began = Instant::now();
    (read(), began.elapsed())
}

/// Whether the text was accepted, and how long that took once its reader was ready.
fn read(kind: &str, text: &str) -> (bool, Duration) {
    let (bytes, texts) = (text.as_bytes(), Texts::default());
    let mut tab = Tab::new(&texts, 0, Some(VISITORS_GAME));
    match kind {
        "Position string" | "Named spots" | "Shorthand" => timed(|| text.parse::<Lands>().is_ok()),
        "Set-up" => timed(|| text.parse::<Start>().is_ok()),
        "Record" | "Link" | "Saved game" => timed(|| text.parse::<Import>().is_ok()),
        "Article" => timed(|| Import::all_in(text).iter().all(Result::is_ok)),
        "Typed move" => {
            let (record, typed) = text.split_once('\n').unwrap();
            let record: Record = record.parse().unwrap();
            timed(|| record.read_move(typed).is_ok())
        }
        "File of games" => timed(|| import(&mut tab, text, PART)["unreadable"] == 0),
        "Settings" => timed(|| Settings::open(text).is_ok()),
        "Progress" => timed(|| Progress::open(text).is_ok()),
        "Place" => {
            let hello = json!({"type": "hello", "aspect": 1, "bookmark": text});
            timed(|| ask(&mut tab, &hello)["view"]["lines"][0].is_object())
        }
        "Stored room" => {
            let lines = Vec::from_iter(text.lines().map(String::from));
            timed(|| Room::open(&lines[0], &lines[1..], 0).is_ok())
        }
        "Stored class" => timed(|| Class::open(text).is_ok()),
        "Teacher's message" => {
            let (class, message) = text.split_once('\n').unwrap();
            let mut class = Class::open(class).ok().unwrap();
            timed(|| class.teach("teacher", message, &Server::default()).is_ok())
        }
        "Pupil's message" => timed(|| Class::new("4b", "teacher").attend("device", text).is_ok()),
        "Database" => timed(|| Solver::new(1 << 30, 1).read_database(bytes).is_ok()),
        "Misère database" | "GLOP's misère database" => {
            timed(|| Solver::misere(1 << 30, 1).read_database(bytes).is_ok())
        }
        "Database to merge" => {
            timed(|| Merger::new(Solver::new(1 << 30, 1)).add("database", bytes, Effort::unlimited()).is_ok())
        }
        "Proof" | "Misère proof" => {
            timed(|| ProofFile::read(bytes, "proof".as_ref(), kind != "Proof", &Unwatched).is_ok())
        }
        "Backup" | "Stored date" => {
            let data = tempfile::tempdir().unwrap();
            let file = data.path().join(if kind == "Backup" { "backup.tar" } else { "date.json" });
            std::fs::write(&file, text).unwrap();
            timed(|| match kind {
                "Backup" => sprouts_server::restore(Some(&file), &data.path().join("new")).is_ok(),
                _ => sprouts_server::stored_date(data.path(), 0).is_some(),
            })
        }
        "Stroke" => timed(|| send(&mut solo(None), text)["type"] == "view"),
        _ => panic!("no reader is called {kind}"),
    }
}

fn send(solo: &mut Solo, command: &str) -> Value {
    serde_json::from_str(&solo.handle(command).event).unwrap()
}

fn solo(game: Option<Game>) -> Solo {
    let mut solo = Solo::new(game, Settings::default(), 0);
    send(&mut solo, r#"{"type": "hello", "aspect": 1}"#);
    solo
}

fn record(spots: usize) -> String {
    let mut games = Selfplay::new(Rules::standard(spots).unwrap(), &[Level::Random; 2], 0).unwrap().undrawn();
    json!(games.play().unwrap())["record"].as_str().unwrap().into()
}

/// A game a third of the way through, and its next move.
fn middle(spots: usize) -> (String, String) {
    let record = record(spots);
    let words = Vec::from_iter(record.split(' '));
    (words[..spots].join(" "), words[spots].into())
}

fn lands(spots: usize) -> Lands {
    middle(spots).0.parse::<Record>().unwrap().position().lands().unwrap()
}

/// Pairs of spots, each joined by a line with a spot on it.
fn named_spots(pairs: usize) -> String {
    let walk = |pair: usize| [1, 3, 2, 3].map(|spot| (3 * pair + spot).to_string()).join(",");
    Vec::from_iter((0..pairs).map(walk)).join(";")
}

fn article(games: usize) -> String {
    format!("Ann and Bob played on Friday, and it was close.\n\n{}\n\n", record(10)).repeat(games)
}

/// Copies of a game, each under a name of its own.
fn file_of_games(game: &Game, copies: usize) -> String {
    let mut game: Value = serde_json::from_str(&game.save()).unwrap();
    let lines = (0..copies).map(|copy| {
        (game["id"], game["event"]) = (format!("{copy:016x}").into(), format!("Game {copy}").into());
        format!("{game}\n")
    });
    format!("{}\n{}", json!({"format": "sprouts-games", "version": 1}), String::from_iter(lines))
}

/// Settings and a pupil's messages have one size, so only blanks can make them longer.
fn padded(json: &str, times: usize) -> String {
    json.replacen('{', &format!("{{{}", " ".repeat(json.len() * (times - 1))), 1)
}

fn too_large(json: &str) -> String {
    padded(json, Import::MAX_TEXT / json.len() + 1)
}

fn progress(puzzles: usize) -> String {
    let record = record(4);
    let puzzles = Vec::from_iter((0..puzzles).map(|puzzle| format!("{record} {puzzle}")));
    json!({"format": "sprouts-progress", "version": 1, "puzzles": puzzles}).to_string()
}

/// That of a tab whose game could not be stored.
fn place(game: &Game) -> String {
    json!({"format": "sprouts-place", "version": 1, "game": game.id(), "unsaved": game.save()}).to_string()
}

/// Its head, and then a step on each line.
fn stored_room(game: &Game) -> String {
    let mut game: Value = serde_json::from_str(&game.save()).unwrap();
    let steps = std::mem::take(game["steps"].as_array_mut().unwrap());
    let head =
        json!({"format": "sprouts-room", "version": 1, "game": game, "holders": [null, null], "serial": 0});
    String::from_iter([head].iter().chain(&steps).map(|line| format!("{line}\n")))
}

/// Of a folder with copies of a game. With no database in it, it is text.
fn backup(game: &Game, copies: usize) -> String {
    let scratch = tempfile::tempdir().unwrap();
    let [data, file] = ["data", "backup.tar"].map(|name| scratch.path().join(name));
    std::fs::create_dir_all(data.join("games")).unwrap();
    (0..copies)
        .for_each(|copy| std::fs::write(data.join(format!("games/{copy:016x}.json")), game.save()).unwrap());
    sprouts_server::back_up(&data, &file).unwrap();
    std::fs::read_to_string(file).unwrap()
}

/// The same with its first game said to be too large.
fn backup_too_large(game: &Game) -> String {
    let mut bytes = backup(game, 1).into_bytes();
    let mut header = tar::Header::from_byte_slice(&bytes[1024..1536]).clone();
    header.set_size(Import::MAX_TEXT as u64 + 1);
    header.set_cksum();
    bytes[1024..1536].copy_from_slice(header.as_bytes());
    String::from_utf8(bytes).unwrap()
}

fn pair_everyone() -> String {
    let setup = json!({"spots": 3, "misere": false, "start_lines": 3, "new_lines": 3, "crossing": false,
        "move_limit": null, "seats": [], "first": 0, "by_hand": false});
    let plan = json!({"setup": setup, "most_spots": 3, "system": "swiss", "computer": null, "leaves_out_away": false});
    json!({"type": "pair", "plan": plan}).to_string()
}

fn join(name: &str) -> String {
    json!({"type": "join", "names": [name]}).to_string()
}

/// A class after rounds in which every game was resigned.
fn class(pupils: usize, rounds: usize) -> String {
    let (mut class, server) = (Class::new("4b", "teacher"), Server::default());
    for name in (0..pupils).map(|pupil| format!("Pupil {pupil}")) {
        assert!(class.attend(&name, &join(&name)).is_ok());
    }
    for _ in 0..rounds {
        let Ok(Teaching::Seat(rooms, _)) = class.teach("teacher", &pair_everyone(), &server) else {
            panic!("the round was refused")
        };
        for (name, mut room) in rooms {
            let pupil = room.holders()[0].to_owned();
            let serial =
                serde_json::from_str::<Value>(&room.changes(None).unwrap().head).unwrap()["serial"].take();
            room.handle(
                &pupil,
                &json!({"type": "play", "serial": serial, "command": {"type": "resign"}}).to_string(),
            );
            class = class.counting(&Sighting::of(&name, &room, 0)).unwrap();
        }
    }
    class.save()
}

fn link(game: &Game) -> String {
    send(&mut solo(Some(game.clone())), r#"{"type": "export", "form": "text"}"#)["link"]
        .as_str()
        .unwrap()
        .into()
}

/// Lines from all over the book, so that they are as long in a small file as in a large one.
fn database(lines: usize) -> String {
    let book = Book::NORMAL.text().lines();
    book.step_by(20_000 / lines).take(lines).map(|line| format!("{line}\n")).collect()
}

/// All the trees of the book, and so many of its losses.
fn misere_database(losses: usize) -> String {
    let (trees, lost): (Vec<_>, Vec<_>) =
        Book::MISERE.text().lines().partition(|line| line.starts_with(['[', 't']));
    let lost = lost.into_iter().step_by(7_000 / losses).take(losses);
    trees.into_iter().chain(lost).map(|line| format!("{line}\n")).collect()
}

/// The losses of the book that need no tree, in GLOP's form.
fn glop_misere_database(losses: usize) -> String {
    let lost = Book::MISERE.text().lines().filter(|line| !line.contains('t'));
    let lost = lost.filter_map(|line| line.strip_suffix(" *0")).step_by(1_500 / losses).take(losses);
    [GLOP_MISERE_HEADER].into_iter().chain(lost).map(|line| format!("{line}\n")).collect()
}

/// A trembling line between the first two dots.
fn stroke(points: i64) -> String {
    let view = send(&mut solo(None), r#"{"type": "hello", "aspect": 1}"#);
    let place = |spot: usize, axis: usize| view["view"]["spots"][spot]["at"][axis].as_i64().unwrap();
    let along = |step, axis| place(0, axis) + (place(1, axis) - place(0, axis)) * step / (points - 1);
    let points: Vec<_> =
        (0..points).map(|step| [along(step, 0), along(step, 1) + step * 7919 % 401]).collect();
    json!({"type": "stroke", "from": 0, "points": points, "reach": 30_000, "radius": 10_000}).to_string()
}

fn measure(kind: &str, text: &str, is_good: bool) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let mut child = Command::new(std::env::current_exe().unwrap());
    let output = child.args(["read", kind]).arg(file.path()).output().unwrap();
    let (was_read, milliseconds, peak): (bool, f64, f64) = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(was_read, is_good, "{kind}");
    let cost = format!("{milliseconds:.2} ms");
    if is_good { format!("{:.2} kB: {cost}, {peak:.0} MiB", text.len() as f64 / 1000.0) } else { cost }
}

fn main() {
    if let [_, _, kind, path] = &std::env::args().collect::<Vec<_>>()[..] {
        let (was_read, time) = read(kind, &std::fs::read_to_string(path).unwrap());
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok());
        return println!("{}", json!([was_read, time.as_secs_f64() * 1000.0, peak.unwrap_or(0.0) / 1024.0]));
    }
    println!("| Reader | Usual size | Usual | Ten times | Refusal |\n|---|---|---|---|---|");
    positions_and_records();
    what_a_host_stores();
    databases();
    row("Stroke", "2,000 points", [2_000, 20_000].map(stroke), stroke(200_000));
}

fn row(kind: &str, size: &str, texts: [String; 2], too_much: String) {
    let [usual, large] = texts.map(|text| measure(kind, &text, true));
    println!("| {kind} | {size} | {usual} | {large} | {} |", measure(kind, &too_much, false));
}

fn positions_and_records() {
    let positions = [10, 100].map(lands);
    row(
        "Position string",
        "10 spots",
        positions.each_ref().map(|lands| format!("{lands:#}")),
        "0.".repeat(50_000),
    );
    row("Named spots", "10 spots", [5, 50].map(named_spots), named_spots(5_000));
    let chain = |loops| vec!["2"; loops].join("L");
    row("Shorthand", "4 regions", [4, 40].map(chain), chain(50_000));
    row("Set-up", "5 spots", [5, 50].map(|spots| lands(spots).start().to_string()), "1.".repeat(50_000));
    row("Record", "10 spots", [10, 100].map(record), record(10).repeat(50_000));
    row("Article", "10 games", [10, 100].map(article), article(1_000));
    let typed = [10, 100].map(middle).map(|(record, next)| format!("{record}\n{next}"));
    row("Typed move", "10 spots", typed.clone(), typed[0].clone() + &" ".repeat(50_000));
}

fn what_a_host_stores() {
    let drawn = |spots| record(spots).parse::<Import>().unwrap().draw().unwrap();
    let games = [5, 50].map(drawn);
    row("Link", "5 spots", games.each_ref().map(link), format!("#game=1.{}", "_".repeat(1 << 20)));
    row("Saved game", "5 spots", games.each_ref().map(Game::save), too_large(&games[0].save()));
    let whole = [10, 100].map(|spots| drawn(spots).save());
    row("Saved game", "10 spots", whole, too_large(&games[0].save()));
    let long_game = file_of_games(&games[0], 1).replace("Game 0", &" ".repeat(2 * (VISITORS_GAME << 20)));
    row("File of games", "100 games", [100, 1_000].map(|copies| file_of_games(&games[0], copies)), long_game);
    row(
        "Backup",
        "100 games",
        [100, 1_000].map(|copies| backup(&games[0], copies)),
        backup_too_large(&games[0]),
    );
    let date = include_str!("../tests/fixtures/date-v1.json");
    row("Stored date", "All", [1, 10].map(|times| padded(date, times)), padded(date, 1_000));
    let settings = Settings::default().save();
    row("Settings", "All", [1, 10].map(|times| padded(&settings, times)), too_large(&settings));
    row("Progress", "100 puzzles", [100, 1_000].map(progress), too_large(&progress(1)));
    row("Place", "2 spots", [2, 20].map(|spots| place(&drawn(spots))), padded(&place(&games[0]), 1_000));
    let room = stored_room(&games[0]);
    row("Stored room", "5 spots", games.each_ref().map(stored_room), too_large(room.lines().next().unwrap()));
    row(
        "Stored class",
        "30 pupils, 5 rounds",
        [5, 50].map(|rounds| class(30, rounds)),
        too_large(&class(2, 1)),
    );
    let pairing = [6, 60].map(|pupils| class(pupils, 0) + &pair_everyone());
    row("Teacher's message", "Pairing 6", pairing, class(6, 0) + &padded(&pair_everyone(), 5_000));
    row(
        "Pupil's message",
        "Joining",
        [1, 10].map(|times| padded(&join("Ann"), times)),
        padded(&join("Ann"), 50_000),
    );
}

fn databases() {
    let long_line = "0.".repeat(1 << 20);
    for kind in ["Database", "Database to merge", "Proof"] {
        row(kind, "2,000 lines", [2_000, 20_000].map(database), database(10) + &long_line);
    }
    for kind in ["Misère database", "Misère proof"] {
        row(kind, "700 losses", [700, 7_000].map(misere_database), misere_database(10) + &long_line);
    }
    let glop = [150, 1_500].map(glop_misere_database);
    row("GLOP's misère database", "150 losses", glop, glop_misere_database(10) + &long_line);
}
