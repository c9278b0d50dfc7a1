//! Little memory, small efforts, and being told to stop.

use std::sync::atomic::{AtomicUsize, Ordering};

use sprouts_solver::{DatabaseError, Effort, Solver, Unsolved};

use crate::normal::{check, prove};
use crate::{AMPLE, start};

/// Says stop once it has been asked this many times.
fn after(times: usize) -> impl Fn() -> bool + Sync {
    let asked = AtomicUsize::new(1);
    move || asked.fetch_add(1, Ordering::Relaxed) >= times
}

/// The answer, and how often the question had to be put again.
fn persist<T>(mut question: impl FnMut() -> Result<T, Unsolved>) -> (T, usize) {
    let mut pauses = 0;
    loop {
        match question() {
            Err(Unsolved::Paused) => pauses += 1,
            answer => return (answer.unwrap(), pauses),
        }
    }
}

#[test]
fn a_table_that_has_to_forget_is_slower_but_right() {
    for threads in [1, 2] {
        let mut solver = Solver::new(1 << 20, threads);
        for spots in [12, 13, 14] {
            assert_eq!(solver.wins(&start(spots), Effort::unlimited()), Ok(false));
            assert!(solver.progress().bytes <= 1 << 20);
        }
        assert!(solver.progress().thinnings > 3);
        let (mut database, mut ample) = (Vec::new(), Solver::new(AMPLE, 1));
        solver.write_database(&mut database).unwrap();
        ample.read_database(&database[..]).unwrap();
        assert!(!check(&start(12), &prove(&mut ample, &start(12), false).unwrap()).unwrap().wins);
    }
}

#[test]
fn a_search_slows_down_gently_as_its_memory_shrinks() {
    let run = |bytes| {
        let mut solver = Solver::new(bytes, 1);
        assert_eq!(solver.wins(&start(19), Effort::unlimited()), Ok(false), "{bytes} bytes");
        solver.progress()
    };
    let ample = run(AMPLE);
    for share in [3, 6, 12] {
        let tight = run(ample.bytes / share);
        assert!(
            tight.thinnings > 0 && tight.expansions < 4 * ample.expansions,
            "{tight:?} against {ample:?}"
        );
    }
}

#[test]
fn a_table_too_small_for_its_nimbers_stops_cleanly() {
    assert_eq!(Solver::new(400 << 10, 1).wins(&start(27), Effort::unlimited()), Err(Unsolved::OutOfMemory));
}

#[test]
fn a_search_in_small_slices_ends_and_is_right() {
    let mut solver = Solver::new(AMPLE, 1);
    let (wins, pauses) = persist(|| solver.wins(&start(9), Effort::expansions(7)));
    assert!(wins && pauses > 10);
}

/// The table is large enough for its upkeep to take several steps.
#[test]
fn a_table_that_is_stopped_in_its_upkeep_loses_nothing() {
    let (mut solver, mut lines) = (Solver::new(12 << 20, 1), 0);
    let (wins, _) = persist(|| {
        let answer = solver.wins(&start(21), Effort::unlimited().until(&after(2)));
        if solver.progress().thinnings == 1 && lines == 0 {
            let mut database = Vec::new();
            solver.write_database(&mut database).unwrap();
            lines = str::from_utf8(&database).unwrap().lines().count();
            assert_eq!(lines, 1 + solver.progress().nimbers);
        }
        answer
    });
    assert!(wins && lines > 1000);
}

#[test]
fn the_making_of_trees_stops_when_it_is_told_to() {
    let position = "1a1bc1cba.1a1bc1cba.2".parse().unwrap();
    let (mut solver, stop) = (Solver::misere(AMPLE, 1).with_tree_lives(14), || true);
    assert_eq!(solver.wins(&position, Effort::unlimited().until(&stop)), Err(Unsolved::Paused));
    let database = "[Sprouts_Misere:1]\n1a1bc1cba.1a1a *1\n".as_bytes();
    assert_eq!(
        solver.open_database(database, Effort::unlimited().until(&after(3))),
        Err(DatabaseError::Paused)
    );
    assert!(solver.progress().work < 500_000);
}

#[test]
fn a_proof_that_is_stopped_again_and_again_is_still_finished() {
    let mut solver = Solver::new(AMPLE, 1);
    assert_eq!(solver.wins(&start(12), Effort::unlimited()), Ok(false));
    let (proof, pauses) =
        persist(|| solver.prove(&[start(12)], false, Effort::unlimited().until(&after(20))));
    assert!(pauses > 10 && !check(&start(12), &proof.to_string()).unwrap().wins);
}
