//! The time and memory of every reader: at a usual size, at ten times that, and past its limit.
//!
//! Each text is read in a process of its own, whose peak memory Linux reports.

use std::process::Command;
use std::time::Instant;

use serde_json::{Value, json};
use sprouts_game::host::{Settings, Solo};
use sprouts_game::{Game, Import, Level, Selfplay};
use sprouts_rules::{Lands, Record, Rules};
use sprouts_shell::{ProofFile, Unwatched};
use sprouts_solver::{Book, Solver};

fn read(kind: &str, text: &str) -> bool {
    match kind {
        "Position string" => text.parse::<Lands>().is_ok(),
        "Database" => Solver::new(1 << 30, 1).read_database(text.as_bytes()).is_ok(),
        "Proof" => ProofFile::read(text.as_bytes(), "proof".as_ref(), false, &Unwatched).is_ok(),
        "Stroke" => send(&mut solo(None), text)["type"] == "view",
        _ => text.parse::<Import>().is_ok(),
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

/// The position a third of the way through a game.
fn position(spots: usize) -> String {
    let record = record(spots).split(' ').take(spots).collect::<Vec<_>>().join(" ");
    format!("{:#}", record.parse::<Record>().unwrap().position().lands().unwrap())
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
        let (text, began) = (std::fs::read_to_string(path).unwrap(), Instant::now());
        let (was_read, time) = (read(kind, &text), began.elapsed());
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok());
        return println!("{}", json!([was_read, time.as_secs_f64() * 1000.0, peak.unwrap_or(0.0) / 1024.0]));
    }
    let games = [5, 50].map(|spots| record(spots).parse::<Import>().unwrap().draw().unwrap());
    let long_line = database(10) + &"0.".repeat(1 << 20);
    let rows = [
        ("Position string", [10, 100].map(position), "0.".repeat(50_000)),
        ("Record", [10, 100].map(record), record(10).repeat(50_000)),
        ("Link", games.each_ref().map(link), format!("#game=1.{}", "_".repeat(1 << 20))),
        ("Saved game", games.each_ref().map(Game::save), games[0].save() + &" ".repeat(Import::MAX_TEXT)),
        ("Database", [2_000, 20_000].map(database), long_line.clone()),
        ("Proof", [2_000, 20_000].map(database), long_line),
        ("Stroke", [2_000, 20_000].map(stroke), stroke(200_000)),
    ];
    println!("| Reader | Usual | Ten times | Refusal |\n|---|---|---|---|");
    for (kind, texts, too_much) in rows {
        let [usual, large] = texts.map(|text| measure(kind, &text, true));
        println!("| {kind} | {usual} | {large} | {} |", measure(kind, &too_much, false));
    }
}
