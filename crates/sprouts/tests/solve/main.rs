//! `sprouts solve`, `verify` and `merge`, as a script uses them.

mod databases;
mod graphs;
mod signs;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

fn start(folder: &Path, line: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sprouts"));
    command.current_dir(folder).args(line.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The exit status, the results and the messages.
fn finish(child: Child) -> (Option<i32>, String, String) {
    let output = child.wait_with_output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn report(folder: &Path, options: &str) -> Value {
    let (status, results, messages) = finish(start(folder, &format!("solve {options} --json")));
    assert_eq!((status, messages.as_str()), (Some(0), ""));
    serde_json::from_str(&results).unwrap()
}

fn assert_fails(folder: &Path, line: &str, status: i32, message: &str) {
    let (found, _, messages) = finish(start(folder, line));
    assert!(found == Some(status) && messages.contains(message), "{line}: {found:?} {messages}");
}

#[test]
fn a_result_has_the_documented_form() {
    let here = Path::new(".");
    let three = report(here, "3 --nimber --no-book");
    assert_eq!(
        [&three["position"], &three["outcome"], &three["nimber"]],
        [&json!("0*3"), &json!("win"), &json!(1)]
    );
    assert!(three["expansions"].as_u64() > Some(0) && three["seconds"].is_f64());
    let child = report(here, three["winning_child"].as_str().unwrap());
    assert_eq!(
        (&child["outcome"], child.get("winning_child"), child.get("nimber")),
        (&json!("loss"), Some(&Value::Null), None)
    );
    assert_eq!(report(here, "12!")["position"], "12!");
    assert_eq!(report(here, "22!")["winning_child"], "!");
}

#[test]
fn standard_input_is_answered_line_by_line() {
    let mut child = start(Path::new("."), "solve - --json");
    child.stdin.take().unwrap().write_all("\u{feff}2\r\n\r\n  abab\n0.0.0.}]!\n".as_bytes()).unwrap();
    let (status, results, messages) = finish(child);
    let outcomes: Vec<Value> =
        results.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["outcome"].take()).collect();
    assert_eq!((status, outcomes), (Some(2), vec![json!("loss"), json!("win")]));
    assert!(messages.contains("line 3: at character 4"), "{messages}");
}

#[test]
fn a_list_on_one_line_is_not_read_as_one_position() {
    for (list, message) in [("1 2\n", "line 1: these are several numbers"), ("1a1a\r22\r", "CR alone")] {
        let mut child = start(Path::new("."), "solve -");
        child.stdin.take().unwrap().write_all(list.as_bytes()).unwrap();
        let (status, results, messages) = finish(child);
        assert!(status == Some(2) && results.is_empty() && messages.contains(message), "{messages}");
    }
}

#[test]
fn bad_input_exits_with_2_and_points_at_the_place() {
    let folder = tempfile::tempdir().unwrap();
    let files = [("bad", "0 0\n0*2 x\n"), ("clash", "0.1 1\n\n1.0 2\n"), ("false", "0*2 1\n")];
    for (name, lines) in files {
        fs::write(folder.path().join(name), format!("[Positions+Nimber]\n{lines}")).unwrap();
    }
    for (line, message) in [
        ("solve 0.AB|0.A", "\n  0.AB|0.A\n     ^"),
        ("solve 129", "at most 128 spots"),
        ("solve 3 --memory 1M", "at least 24M"),
        ("solve 3 --time-limit soon", "such as 90s"),
        ("solve 3 --db bad", "bad: line 3: the nimber must be"),
        ("solve 3 --db clash --no-book", "line 4: 1.0 is given nimber 2, but already has 1"),
        ("solve 2 --db false --no-book", "contradict"),
        ("solve 2 --db false", "line 2: 0*2 is given nimber 1, but already has 0"),
        ("solve 3 --db same --proof ./same", "different files"),
        ("verify 3 missing", "missing: "),
        ("solve 3 --lines 4", "the game has no end"),
        ("solve 3 --misere --nimber", "do not apply"),
        ("solve 3 --grundy", "for misère play"),
        ("solve 3 --db same --graph same", "would overwrite same"),
        ("solve - --graph graph", "not of a list"),
        ("solve 3 --graph graph --depth 0", "at least 1"),
        ("merge false missing -o out", "missing: "),
        ("merge false bad -o out", "bad: line 3"),
        ("solve 3 --misere --db bad", "line 1: [Positions+Nimber] is another kind"),
        ("solve 3 --crossing --proof proof", "count of lives"),
        ("solve 97 --start-lines 4", "at most 96 spots"),
        ("verify - -", "not both"),
    ] {
        assert_fails(folder.path(), line, 2, message);
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("bad")).unwrap(),
        format!("[Positions+Nimber]\n{}", files[0].1)
    );
}

#[test]
fn a_proof_verifies_and_a_cut_one_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let (here, proof) = (folder.path(), folder.path().join("proof.spr"));
    report(here, "8 --proof proof.spr");
    let (status, results, _) = finish(start(here, "verify 8 proof.spr"));
    assert_eq!(
        (status, results.as_str()),
        (Some(0), "0*8: proved a loss for the player to move, nimber 0\n")
    );
    assert_fails(here, "verify 10 proof.spr", 1, "0*10 has no nimber in the proof");
    fs::write(&proof, fs::read_to_string(&proof).unwrap().replace("\n0*8 0\n", "\n0*8 1\n")).unwrap();
    assert_fails(here, "verify 8 proof.spr", 1, "line 2: 0*8 is given nimber 1");
}

#[test]
fn one_proof_covers_a_list_in_each_way_of_playing() {
    let folder = tempfile::tempdir().unwrap();
    for (options, outcomes) in [
        ("", "loss loss win"),
        (" --misere", "win loss loss"),
        (" --start-lines 4", "win loss loss"),
        (" --start-lines 4 --misere", "loss win win"),
    ] {
        for command in ["solve - --no-book --proof proof.spr", "verify - proof.spr"] {
            let mut child = start(folder.path(), &format!("{command}{options}"));
            child.stdin.take().unwrap().write_all(b"1\n2\n3\n").unwrap();
            let (status, results, _) = finish(child);
            let found: Vec<&str> = results.split(' ').filter(|word| ["win", "loss"].contains(word)).collect();
            assert_eq!((status, found.join(" ").as_str()), (Some(0), outcomes), "{command}{options}");
        }
    }
}

#[test]
fn the_book_answers_at_once_unless_it_is_left_out() {
    let here = Path::new(".");
    assert_eq!(report(here, "32")["expansions"], 0);
    assert_eq!(report(here, "15 --misere")["expansions"], 0);
    assert_eq!(report(here, "44")["expansions"], 0);
    assert_eq!(report(here, "20 --misere")["expansions"], 0);
    assert!(finish(start(here, "book print --large")).1.contains("\n0*44 0\n"));
    assert!(report(here, "8 --no-book")["expansions"].as_u64() > Some(100));
    assert!(finish(start(here, "book print --misere")).1.starts_with("[Sprouts_Misere:1]\n"));
}

#[test]
fn with_crossing_the_lives_settle_it() {
    for (options, outcome, child) in [
        ("2", "win", json!("0.2.2")),
        ("3", "loss", Value::Null),
        ("3 --misere", "win", json!("0*2.2.2")),
        ("3 --start-lines 4", "win", json!("w*2.1.2")),
        ("2+2", "win", json!("2!")),
    ] {
        let report = report(Path::new("."), &format!("{options} --crossing"));
        assert_eq!((&report["outcome"], &report["winning_child"]), (&json!(outcome), &child), "{options}");
    }
}

#[test]
fn in_brussels_sprouts_the_crosses_settle_it() {
    for (options, outcome) in
        [("1", "win"), ("2", "loss"), ("7 --lines 4", "win"), ("7 --misere", "loss"), ("4-", "win")]
    {
        assert_eq!(report(Path::new("."), &format!("{options} --brussels"))["outcome"], outcome, "{options}");
    }
    assert_fails(Path::new("."), "solve 1a1a --brussels", 2, "give a number of crosses");
    assert_fails(Path::new("."), "solve 3 --brussels --proof 3.spr", 2, "cannot be used with");
}

#[test]
fn version_1_files_are_still_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.spr"), include_str!("../fixtures/proof-4.spr")).unwrap();
    assert_eq!(finish(start(folder.path(), "verify 4 old.spr")).0, Some(0));
    assert_eq!(report(folder.path(), "4 --nimber --db old.spr --no-book")["expansions"], 0);
    fs::write(folder.path().join("work.spr"), include_str!("../fixtures/database-5.spr")).unwrap();
    assert_eq!(report(folder.path(), "5 --db work.spr --no-book")["expansions"], 1);
    fs::write(folder.path().join("misere.spr"), include_str!("../fixtures/misere-7.spr")).unwrap();
    assert_eq!(finish(start(folder.path(), "verify 7 misere.spr --misere")).0, Some(0));
    assert_eq!(report(folder.path(), "7 --misere --db misere.spr --no-book")["expansions"], 0);
}

#[test]
fn limits_exit_with_3_and_give_no_result() {
    let (status, results, _) = finish(start(Path::new("."), "solve 128 --nimber --time-limit 0.2s --json"));
    let report: Value = serde_json::from_str(&results).unwrap();
    assert_eq!((status, &report["outcome"], &report["nimber"]), (Some(3), &json!("unknown"), &Value::Null));
    let wide: Vec<String> = (1..=24).map(|count| "2".repeat(count)).collect();
    assert_fails(Path::new("."), &format!("solve {} --memory 24M", wide.join(".")), 3, "memory limit");
}

#[test]
fn the_children_of_a_position_give_its_nimber() {
    let (status, results, _) =
        finish(start(Path::new("."), "solve 0*3.AB|0*5.AB --children --nimber --json"));
    let nimber = |line| serde_json::from_str::<Value>(line).unwrap()["nimber"].as_u64().unwrap();
    let nimbers: Vec<u64> = results.lines().map(nimber).collect();
    let own = report(Path::new("."), "0*3.AB|0*5.AB --nimber")["nimber"].as_u64();
    assert_eq!((status, (0..).find(|lower| !nimbers.contains(lower))), (Some(0), own));
}

#[test]
fn a_word_in_the_wrong_place_gets_a_hint() {
    assert_fails(Path::new("."), "solve Cargo.toml", 2, "sprouts analyze");
}

#[test]
fn a_grundy_value_is_there_only_if_it_is_asked_for() {
    let here = Path::new(".");
    // These play like no heap, a heap of one, no heap again, and a heap of two.
    for (position, grundy) in [("!", 1), ("22!", 0), ("222!", 1), ("2222!", 2)] {
        assert_eq!(report(here, &format!("{position} --misere --grundy"))["grundy"], grundy, "{position}");
    }
    assert_eq!(report(here, "2 --misere --grundy --crossing")["grundy"], 0);
    assert_eq!(report(here, "2 --misere").get("grundy"), None);
}

#[test]
fn a_search_that_fills_its_memory_says_so_and_ends() {
    let (status, _, messages) = finish(start(Path::new("."), "solve 63 --no-book --threads 1 --memory 24M"));
    assert!(
        messages.starts_with("warning: the memory is full") && messages.contains("stopped: the memory limit")
    );
    assert_eq!((status, messages.lines().count()), (Some(3), 2));
}
