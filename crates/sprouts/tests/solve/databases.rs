use std::fs;
use std::path::Path;
use std::process::Child;

use crate::{assert_fails, finish, report, start};

/// Waits until a running solve has saved something.
fn await_save(solve: &mut Child, path: &Path) {
    while !fs::read_to_string(path).is_ok_and(|text| text.lines().count() > 1) {
        assert_eq!(solve.try_wait().unwrap(), None, "it ended without saving");
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
}

#[test]
fn a_killed_solve_leaves_a_database_that_spares_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let (here, db) = (folder.path(), folder.path().join("db.spr"));
    let mut child = start(here, "solve 57 --db db.spr --no-book --memory 200M");
    await_save(&mut child, &db);
    assert_fails(here, "solve 3 --db db.spr", 1, "another solver is using db.spr");
    child.kill().unwrap();
    child.wait().unwrap();
    let saved = fs::read_to_string(&db).unwrap();
    let (position, nimber) = saved.lines().last().unwrap().split_once(' ').unwrap();
    let fresh = report(here, &format!("{position}! --nimber --db db.spr --proof proof.spr"));
    assert_eq!(fresh["nimber"].to_string(), nimber);
    assert_eq!(finish(start(here, &format!("verify {position}! proof.spr"))).0, Some(0));
    assert!(fs::read_to_string(&db).unwrap().lines().count() >= saved.lines().count());
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_and_exits_with_3() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = start(folder.path(), "solve 57 --db db.spr --no-book --memory 200M");
    await_save(&mut child, &folder.path().join("db.spr"));
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let (status, results, messages) = finish(child);
    assert_eq!((status, messages.as_str()), (Some(3), "stopped: interrupted\n"));
    assert!(results.starts_with("0*57: unknown"));
    assert_eq!(report(folder.path(), "3 --db db.spr")["outcome"], "win");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_the_database_intact() {
    let folder = tempfile::tempdir().unwrap();
    let (here, db) = (folder.path(), folder.path().join("db.spr"));
    report(here, "4 --db db.spr --no-book");
    let before = fs::read(&db).unwrap();
    std::os::unix::fs::symlink("/dev/full", here.join("db.spr.partial")).unwrap();
    assert_fails(here, "solve 7 --db db.spr --no-book", 1, "No space left");
    assert_eq!(fs::read(&db).unwrap(), before);
    assert_eq!(report(here, "7 --db db.spr --no-book")["outcome"], "loss");
    assert_eq!(report(here, "7 --db db.spr --no-book")["expansions"], 0);
}

#[test]
fn a_database_only_gains_and_its_lines_stay_as_they_were_written() {
    let folder = tempfile::tempdir().unwrap();
    let (here, db) = (folder.path(), folder.path().join("db.spr"));
    let mut before =
        "\u{feff}Monday's results\r\n[Positions+Nimber]\r\n0.0.}]!  0\r\n\r\n0+22 1\n2a2a 0\n0*2 0"
            .to_owned();
    fs::write(&db, &before).unwrap();
    for spots in [5, 8] {
        report(here, &format!("{spots} --db db.spr --no-book"));
        let after = fs::read_to_string(&db).unwrap();
        assert!(after.starts_with(&before) && after.len() > before.len());
        before = after;
    }
    assert_eq!(report(here, "8 --db db.spr --no-book")["expansions"], 0);
    report(here, "30 --db db.spr");
    assert_eq!(fs::read_to_string(&db).unwrap(), before);
}

#[test]
fn a_misere_file_of_glop_gains_in_a_second_file() {
    let folder = tempfile::tempdir().unwrap();
    let (here, losses) = (folder.path(), "[WinLoss_Misere:Losing_Position]\n0*2\n");
    fs::write(here.join("glop.spr"), losses).unwrap();
    for spots in [7, 8] {
        assert!(
            report(here, &format!("{spots} --misere --no-book --db glop.spr"))["expansions"].as_u64()
                > Some(0)
        );
    }
    assert_eq!(fs::read_to_string(here.join("glop.spr")).unwrap(), losses);
    assert_eq!(finish(start(here, "merge glop.spr -o all.spr")).0, Some(0));
    for options in ["7 --db glop.spr", "8 --db glop.spr", "8 --db all.spr"] {
        assert_eq!(report(here, &format!("{options} --misere --no-book"))["expansions"], 0);
    }
}

#[test]
fn the_time_limit_holds_while_a_database_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let lines = format!("[Positions+Nimber]\n{}", "0*3 1\n".repeat(1_000_000));
    fs::write(folder.path().join("db.spr"), &lines).unwrap();
    let (status, results, messages) = finish(start(folder.path(), "solve 3 --db db.spr --time-limit 1ms"));
    assert_eq!((status, messages.as_str()), (Some(3), "stopped: the time limit was reached\n"));
    assert!(
        results.starts_with("0*3: unknown")
            && fs::read_to_string(folder.path().join("db.spr")).unwrap() == lines
    );
}

#[test]
fn a_merge_holds_what_its_parts_did_or_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    report(here, "7 --db a.spr --no-book");
    report(here, "12 --db b.spr --no-book");
    fs::write(here.join("empty.spr"), "").unwrap();
    assert_eq!(finish(start(here, "merge empty.spr a.spr b.spr -o a.spr")).0, Some(0));
    for spots in [7, 12] {
        assert_eq!(report(here, &format!("{spots} --db a.spr --no-book"))["expansions"], 0);
    }
    let merged = fs::read_to_string(here.join("a.spr")).unwrap();
    let line = 1 + merged.lines().position(|line| line == "0*7 0").unwrap();
    fs::write(here.join("false.spr"), "[Positions+Nimber]\n\n0*6.0 1\n").unwrap();
    let message =
        format!("false.spr: line 3: 0*6.0 is given nimber 1, which contradicts a.spr: line {line}: 0*7");
    assert_fails(here, "merge a.spr false.spr -o a.spr", 2, &message);
    report(here, "5 --misere --db misere.spr --no-book");
    assert_fails(
        here,
        "merge a.spr misere.spr -o a.spr",
        2,
        "misere.spr: line 1: [Sprouts_Misere:1] is another kind",
    );
    assert_eq!(fs::read_to_string(here.join("a.spr")).unwrap(), merged);
}
