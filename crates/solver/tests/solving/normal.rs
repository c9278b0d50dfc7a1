use std::collections::HashMap;

use sprouts_checker::{NormalChecker, Rejection, Verdict};
use sprouts_rules::{Land, Lands, NimberFile};
use sprouts_solver::{Effort, Solver, Unsolved};

use crate::{AMPLE, random_positions, start};

pub(crate) fn check(position: &Lands, proof: &str) -> Result<Verdict, Rejection> {
    NormalChecker::new(NimberFile::new(proof.as_bytes()).collect::<Result<_, _>>().unwrap(), 2)?
        .verify(position)
}

pub(crate) fn prove(solver: &mut Solver, position: &Lands, of_nimber: bool) -> Result<String, Unsolved> {
    Ok(solver.prove(std::slice::from_ref(position), of_nimber, Effort::unlimited())?.to_string())
}

fn brute_force(lands: &Lands, known: &mut HashMap<Land, usize>) -> usize {
    lands.iter().fold(0, |sum, land| {
        if !known.contains_key(land) {
            let below: Vec<usize> = land.children().map(|child| brute_force(&child, known)).collect();
            known.insert(land.clone(), (0..).find(|nimber| !below.contains(nimber)).unwrap());
        }
        sum ^ known[land]
    })
}

#[test]
fn starts_have_their_published_nimbers_on_any_number_of_threads() {
    for (spots, threads) in (1..=13).flat_map(|spots| [(spots, 1), (spots, 3)]) {
        let nimber = Solver::new(AMPLE, threads).nimber(&start(spots), Effort::unlimited());
        assert_eq!(nimber, Ok(usize::from(spots % 6 >= 3)), "{spots} spots");
    }
}

#[test]
fn random_positions_agree_with_brute_force_and_have_proofs() {
    let (mut known, positions) =
        (HashMap::new(), random_positions(40, |lives| lives.iter().all(|&lives| lives <= 11)));
    assert!(positions.len() > 300, "{}", positions.len());
    for lands in &positions {
        let (nimber, mut solver) = (brute_force(lands, &mut known), Solver::new(AMPLE, 1));
        let child = solver.winning_child(lands, Effort::unlimited()).unwrap();
        assert_eq!(child.map(|child| brute_force(&child, &mut known)), (nimber > 0).then_some(0), "{lands}");
        assert_eq!(
            check(lands, &prove(&mut solver, lands, false).unwrap()).unwrap().wins,
            nimber > 0,
            "{lands}"
        );
        assert_eq!(
            check(lands, &prove(&mut solver, lands, true).unwrap()).unwrap().nimber,
            Some(nimber),
            "{lands}"
        );
    }
}

fn land(line: &str) -> Land {
    format!("{}!", line.split_once(' ').unwrap().0).parse::<Lands>().unwrap()[0].clone()
}

#[test]
fn a_proof_holds_with_the_reductions_of_glop_too() {
    let proof = prove(&mut Solver::new(AMPLE, 1), &start(9), true).unwrap();
    let reduce = |line: &str| {
        land(line).simplified().map(|land| format!("{land} {}", line.split_once(' ').unwrap().1))
    };
    assert!(proof.lines().skip(1).filter_map(reduce).count() > 5);
    let lines = proof.lines().skip(1).map(|line| reduce(line).unwrap_or(line.into()) + "\n");
    assert_eq!(
        check(&start(9), &format!("[Positions+Nimber]\n{}", String::from_iter(lines))).unwrap().nimber,
        Some(1)
    );
}

#[test]
fn a_proof_is_rejected_with_any_line_changed_and_needs_nearly_all() {
    for spots in [5, 6] {
        let proof = prove(&mut Solver::new(AMPLE, 1), &start(spots), false).unwrap();
        let lines: Vec<&str> = proof.lines().collect();
        assert_eq!(check(&start(spots), &proof).unwrap().checked, lines.len() - 1);
        let mut spared = 0;
        for (index, line) in lines.iter().enumerate().skip(1) {
            let with = |instead: &str| {
                check(&start(spots), &[&lines[..index], &[instead], &lines[index + 1..]].concat().join("\n"))
            };
            let (position, nimber) = line.split_once(' ').unwrap();
            for other in (0..5).filter(|other| other.to_string() != nimber) {
                let rejection =
                    with(&format!("{position} {other}")).expect_err(&format!("{line} as {other}"));
                assert!(format!("{}!", rejection.position).parse::<Lands>().is_ok());
            }
            spared += usize::from(with("").is_ok());
        }
        // With the reductions of GLOP, a few lines do the work of others too.
        assert!(spared <= lines.len() / 8, "{spared} of {}", lines.len());
    }
}

#[test]
fn a_proof_with_many_faults_is_rejected_for_the_same_one_on_any_number_of_threads() {
    let proof = prove(&mut Solver::new(AMPLE, 1), &start(8), false).unwrap();
    let claims: Vec<_> = NimberFile::new(proof.as_bytes()).map(Result::unwrap).collect();
    // Many claims lean on each of the smallest lands.
    let mut smallest = Vec::from_iter(&claims);
    smallest.sort_by_key(|claim| claim.lands[0].lives());
    let mut rejected = 0;
    for missing in &smallest[..30] {
        let rest = Vec::from_iter(claims.iter().filter(|claim| claim.line != missing.line).cloned());
        let rejection = |threads| NormalChecker::new(rest.clone(), threads).unwrap().verify(&start(8));
        assert_eq!(rejection(8), rejection(1));
        rejected += usize::from(rejection(1).is_err());
    }
    assert!(rejected > 20);
}

#[test]
fn a_database_with_holes_is_filled_in_for_a_proof() {
    let whole = prove(&mut Solver::new(AMPLE, 1), &start(9), true).unwrap();
    let mut solver = Solver::new(AMPLE, 1);
    solver.read_database(whole.lines().step_by(3).collect::<Vec<_>>().join("\n").as_bytes()).unwrap();
    assert_eq!(check(&start(9), &prove(&mut solver, &start(9), true).unwrap()).unwrap().nimber, Some(1));
}

#[test]
fn a_false_database_gives_no_proof() {
    let mut solver = Solver::new(AMPLE, 1);
    solver.read_database(&b"[Positions+Nimber]\n0*4 0"[..]).unwrap();
    assert!(matches!(prove(&mut solver, &start(4), false), Err(Unsolved::Contradiction(_))));
}

/// The regression signature. A change that is meant to alter the search sets the new count here.
#[test]
fn a_fixed_workload_takes_a_fixed_number_of_expansions() {
    let mut solver = Solver::new(AMPLE, 1);
    for position in ["0*12", "0*3.AB|0*5.AB", "0*7.2+a1a1"] {
        solver.nimber(&position.parse().unwrap(), Effort::unlimited()).unwrap();
    }
    assert_eq!(solver.progress().expansions, 5_112);
}
