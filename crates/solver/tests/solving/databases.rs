//! Databases that gain, and their merging.

use sprouts_solver::{DatabaseError, Effort, Merger, Solver};

use crate::{AMPLE, misere, normal, random_positions, start};

fn new(is_misere: bool) -> Solver {
    if is_misere { Solver::misere(AMPLE, 1).with_tree_lives(7) } else { Solver::new(AMPLE, 1) }
}

fn merge(is_misere: bool, databases: &[&str]) -> Result<String, DatabaseError> {
    let mut merger = Merger::new(new(is_misere));
    for (database, name) in databases.iter().zip(["a", "b", "c"]) {
        merger.add(name, database.as_bytes(), Effort::unlimited())?;
    }
    Ok(merger.to_string())
}

#[test]
fn the_news_of_one_run_after_another_add_up_to_one_database() {
    for is_misere in [false, true] {
        let (mut database, mut nimbers) = (Vec::new(), 0);
        new(is_misere).write_database(&mut database).unwrap();
        for spots in [4, 8, 7, 8] {
            let mut solver = new(is_misere);
            solver.open_database(&database[..], Effort::unlimited()).unwrap();
            assert!(solver.progress().nimbers >= nimbers - nimbers / 4);
            while solver.wins(&start(spots), Effort::expansions(50)).is_err() {
                database.extend(solver.news().bytes());
            }
            database.extend(solver.news().bytes());
            assert_eq!(solver.news(), "");
            nimbers = solver.progress().nimbers;
        }
        let mut solver = new(is_misere);
        solver.read_database(&database[..]).unwrap();
        assert_eq!(solver.wins(&start(8), Effort::expansions(0)), Ok(false));
        // Each line is true if a proof can be built on it.
        let proof = misere::prove(&mut solver, &start(8));
        assert!(
            if is_misere { misere::check(&start(8), &proof) } else { normal::check(&start(8), &proof) }
                .is_ok()
        );
    }
}

#[test]
fn merged_proofs_prove_what_each_did() {
    for is_misere in [false, true] {
        let proofs = [8, 6, 7].map(|spots| misere::prove(&mut new(is_misere), &start(spots)));
        let merged = merge(is_misere, &proofs.each_ref().map(String::as_str)).unwrap();
        assert!(merged.lines().count() < proofs.iter().map(|proof| proof.lines().count() - 2).sum());
        for position in [6, 7, 8].map(start) {
            assert!(
                if is_misere { misere::check(&position, &merged) } else { normal::check(&position, &merged) }
                    .is_ok()
            );
        }
        assert_eq!(merge(is_misere, &[&merged, &proofs[1]]).unwrap().lines().count(), merged.lines().count());
    }
}

#[test]
fn a_contradiction_names_both_lines() {
    let (nimbers, ours, glop) =
        ("[Positions+Nimber]", "[Sprouts_Misere:1]", "[WinLoss_Misere:Losing_Position]");
    for (header, first, second, message) in [
        (
            nimbers,
            "0 0\n0*3 1",
            "0.0.0 2",
            "line 2: 0.0.0 is given nimber 2, which contradicts a: line 3: 0*3 is",
        ),
        (
            nimbers,
            "0*3+22 1\n22 1",
            "0*3 1",
            "line 2: 0*3 is given nimber 1, which contradicts a: line 2: 0*3+22 is given nimber 1, and a: line 3",
        ),
        (
            ours,
            "t1 = t0 t0'\n0*4 t1 *0",
            "t1 = t0\nt2 = t1 t0\n0*4 t2 *1",
            "line 4: 0*4 is given as lost beside a heap of 1, which contradicts a: line 3",
        ),
        (nimbers, "0 0", "0*2 6", "line 2: 0*2 is given nimber 6, which contradicts the rules"),
        (glop, "0*4", "0*4+22", "line 2: 0*4+22 is given as lost, which contradicts a: line 2"),
    ] {
        let [first, second] = [first, second].map(|lines| format!("{header}\n{lines}\n"));
        let refusal = merge(header != nimbers, &[&first, &second]).unwrap_err().to_string();
        assert!(refusal.starts_with(message), "{refusal}");
    }
}

#[test]
fn no_spelling_hides_a_contradiction() {
    for lands in random_positions(30, |lives| lives.len() == 1 && lives[0] > 8) {
        let text = format!("{lands:#}");
        let backwards = Vec::from_iter(text.split('|').rev()).join("|");
        let [first, second] = [(&text, 0), (&backwards, 1)]
            .map(|(text, nimber)| format!("[Positions+Nimber]\n{text} {nimber}"));
        assert!(
            matches!(merge(false, &[&first, &second]), Err(DatabaseError::Conflict { line: 2, .. })),
            "{text}"
        );
    }
}

#[test]
fn files_of_glop_merge_into_one_that_it_reads() {
    let [first, second] =
        ["0.0\n0*2+0\n", "0*2\n0*3"].map(|lines| format!("[WinLoss_Misere:Losing_Position]\n{lines}"));
    assert_eq!(merge(true, &[&first, &second]), Ok(first + "0*3\n"));
}
