//! Times `sprouts solve` on one thread, each position from nothing, and prints a Markdown table.
//!
//! `--baseline PROGRAM` times another build of `sprouts` in the same run.
//! `--peer PROGRAM` times another solver in its place. It is called as `PROGRAM POSITION`, and prints
//! `win` or `loss`; or as `PROGRAM POSITION --nimber`, and prints the nimber.
//! `--starts 12,13` picks the starts, and `--misere` plays them in misère.
//! `--nimbers FILE` times the nimbers of the positions in the first column of FILE, instead of starts.
//! `--speed-up` times four larger starts on one thread and on two.

use std::process::Command;
use std::time::Instant;

use serde_json::Value;

const OURS: &str = env!("CARGO_BIN_EXE_sprouts");

fn option(name: &str) -> Option<String> {
    std::env::args().skip_while(|argument| argument != name).nth(1)
}

/// What a command prints, and the seconds from its start to its exit.
fn time(command: &mut Command) -> (String, f64) {
    let began = Instant::now();
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} failed: {output:?}");
    (String::from_utf8_lossy(&output.stdout).trim().into(), began.elapsed().as_secs_f64())
}

fn has(flag: &str) -> bool {
    std::env::args().any(|argument| argument == flag)
}

fn solve(program: &str, position: &str, threads: &str, option: Option<&str>) -> (Value, f64) {
    let options = ["solve", position, "--no-book", "--threads", threads, "--json"];
    let (json, seconds) = time(Command::new(program).args(options).args(option));
    (serde_json::from_str(&json).unwrap(), seconds)
}

fn result(report: &Value) -> String {
    report.get("nimber").unwrap_or(&report["outcome"]).to_string().replace('"', "")
}

fn speed_up() {
    println!("| Spots | Expansions on one thread | On two | Seconds on one | On two | Speed-up |");
    println!("|---|---|---|---|---|---|");
    for spots in ["21", "30", "31", "32"] {
        let [(alone, one), (together, two)] = ["1", "2"].map(|threads| solve(OURS, spots, threads, None));
        let [alone, together] = [&alone["expansions"], &together["expansions"]];
        println!("| {spots} | {alone} | {together} | {one:.1} | {two:.1} | {:.1} |", one / two);
    }
}

fn positions() -> Vec<String> {
    if let Some(file) = option("--nimbers") {
        let text =
            std::fs::read_to_string(&file).unwrap_or_else(|error| panic!("cannot read {file}: {error}"));
        let firsts = text.lines().filter_map(|line| line.split_whitespace().next());
        return firsts.filter(|&first| first != "position").map(String::from).collect();
    }
    match option("--starts") {
        Some(starts) => starts.split(',').map(|spots| format!("0*{spots}")).collect(),
        None => (12..=if has("--misere") { 17 } else { 26 }).map(|spots| format!("0*{spots}")).collect(),
    }
}

/// The answer and the seconds of the program that ours is compared with.
fn other(position: &str, flag: Option<&str>) -> Option<(String, f64)> {
    let baseline = option("--baseline").map(|program| solve(&program, position, "1", flag));
    let peer = || option("--peer").map(|peer| time(Command::new(peer).arg(position).args(flag)));
    baseline.map(|(report, seconds)| (result(&report), seconds)).or_else(peer)
}

fn main() {
    if has("--speed-up") {
        return speed_up();
    }
    let flag = has("--nimbers").then_some("--nimber").or(has("--misere").then_some("--misere"));
    println!(
        "| Position | Result | Expansions | Seconds | The other's seconds | Ratio |\n|---|---|---|---|---|---|"
    );
    let (mut ours, mut theirs, mut ratios) = (0.0, 0.0, Vec::new());
    for position in positions() {
        let (report, seconds) = solve(OURS, &position, "1", flag);
        let compared = other(&position, flag).map_or("|".into(), |(answer, its_seconds)| {
            assert_eq!(answer, result(&report), "the other disagrees on {position}");
            theirs += its_seconds;
            ratios.push(its_seconds / seconds);
            format!("{its_seconds:.2} | {:.1}", its_seconds / seconds)
        });
        let (name, expansions) = (position.replace('|', "\\|"), &report["expansions"]);
        println!("| `{name}` | {} | {expansions} | {seconds:.3} | {compared} |", result(&report));
        ours += seconds;
    }
    println!("\nIn all: {ours:.2} s.");
    if let Some(least) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("The other: {theirs:.1} s, which is {:.1} times as long.", theirs / ours);
        println!("Geometric mean of the ratios: {mean:.1}. The least: {least:.1}.");
    }
}
