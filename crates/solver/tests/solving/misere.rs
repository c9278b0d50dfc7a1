use std::collections::HashMap;

use sprouts_checker::{MisereChecker, Rejection, Verdict};
use sprouts_rules::{Land, Lands, MisereFile};
use sprouts_solver::{Effort, Solver, Unsolved};

use crate::{AMPLE, random_positions, start};

/// Whether the first player wins from 1 to 20 spots (OEIS A164950).
pub(crate) const PUBLISHED: [bool; 20] = {
    let (w, l) = (true, false);
    [w, l, l, l, w, w, l, l, l, w, w, w, l, l, l, w, w, w, l, l]
};

pub(crate) fn check(position: &Lands, proof: &str) -> Result<Verdict, Rejection> {
    let lines = MisereFile::new(proof.as_bytes()).collect::<Result<Vec<_>, _>>().unwrap();
    MisereChecker::new(lines)?.verify(position)
}

pub(crate) fn prove(solver: &mut Solver, position: &Lands) -> String {
    solver.prove(std::slice::from_ref(position), false, Effort::unlimited()).unwrap().to_string()
}

/// Knows nothing of trees or heaps.
fn brute_force(mut lands: Vec<Land>, known: &mut HashMap<Vec<Land>, bool>) -> bool {
    lands.sort();
    if let Some(&wins) = known.get(&lands) {
        return wins;
    }
    let mut children = (0..lands.len()).flat_map(|index| {
        let lands = &lands;
        lands[index].children().map(move |child| [&lands[..index], &lands[index + 1..], &child].concat())
    });
    let wins = lands.is_empty() || children.any(|child| !brute_force(child, known));
    drop(children);
    known.insert(lands, wins);
    wins
}

#[test]
fn starts_have_their_published_outcomes_with_any_trees_and_threads() {
    for (tree_lives, threads, spots) in [(0, 1, 8), (8, 3, 11), (11, 1, 12)] {
        let mut solver = Solver::misere(AMPLE, threads).with_tree_lives(tree_lives);
        for spots in 1..=spots {
            assert_eq!(
                solver.wins(&start(spots), Effort::unlimited()),
                Ok(PUBLISHED[spots - 1]),
                "{spots} spots"
            );
        }
    }
}

#[test]
fn random_positions_agree_with_brute_force_and_have_proofs() {
    let (mut known, positions) =
        (HashMap::new(), random_positions(40, |lives| lives.iter().sum::<usize>() <= 13));
    assert!(positions.len() > 250, "{}", positions.len());
    for (lands, tree_lives) in positions.iter().zip([0, 4, 6, 8].into_iter().cycle()) {
        let (wins, mut solver) =
            (brute_force(lands.to_vec(), &mut known), Solver::misere(AMPLE, 1).with_tree_lives(tree_lives));
        assert_eq!(solver.wins(lands, Effort::unlimited()), Ok(wins), "{lands}");
        let child = solver.winning_child(lands, Effort::unlimited()).unwrap();
        let child_wins = child.map(|child| brute_force(child.to_vec(), &mut known));
        assert_eq!(child_wins, (wins && !lands.is_empty()).then_some(false), "{lands}");
        assert_eq!(check(lands, &prove(&mut solver, lands)).unwrap().wins, wins, "{lands}");
    }
}

fn wins_beside(lands: Vec<Land>, heap: usize, known: &mut HashMap<(Vec<Land>, usize), bool>) -> bool {
    if let Some(&wins) = known.get(&(lands.clone(), heap)) {
        return wins;
    }
    let mut children = Vec::from_iter((0..heap).map(|smaller| (lands.clone(), smaller)));
    for index in 0..lands.len() {
        for child in lands[index].children() {
            let mut child = [&lands[..index], &lands[index + 1..], &child].concat();
            child.sort();
            children.push((child, heap));
        }
    }
    let wins =
        children.is_empty() || children.into_iter().any(|(lands, heap)| !wins_beside(lands, heap, known));
    known.insert((lands, heap), wins);
    wins
}

#[test]
fn a_position_is_lost_beside_its_grundy_value_alone() {
    let (mut known, mut solver, mut seen) =
        (HashMap::new(), Solver::misere(AMPLE, 1).with_tree_lives(5), [false; 5]);
    for lands in random_positions(40, |lives| lives.iter().sum::<usize>() <= 10) {
        let grundy = solver.nimber(&lands, Effort::unlimited()).unwrap();
        (0..5).for_each(|heap| {
            assert_eq!(wins_beside(lands.to_vec(), heap, &mut known), heap != grundy, "{lands}")
        });
        seen[grundy.min(4)] = true;
    }
    assert_eq!(seen[..4], [true; 4]);
}

#[test]
fn threads_check_a_proof_and_find_its_fault_as_one_does() {
    let proof = prove(&mut Solver::misere(AMPLE, 1).with_tree_lives(7), &start(8));
    let lines = MisereFile::new(proof.as_bytes()).collect::<Result<Vec<_>, _>>().unwrap();
    for cut in [0, 1, 5] {
        let checker = || MisereChecker::new(lines[..lines.len() - cut].to_vec()).unwrap();
        let alone = checker().verify(&start(8));
        assert_eq!((alone.is_ok(), checker().with_threads(6).verify(&start(8))), (cut == 0, alone));
    }
}

#[test]
fn a_proof_with_any_loss_changed_or_removed_is_rejected() {
    let proof = prove(&mut Solver::misere(AMPLE, 1).with_tree_lives(6), &start(7));
    let lines: Vec<&str> = proof.lines().collect();
    let losses: Vec<usize> = (0..lines.len()).filter(|&index| lines[index].contains(" *")).collect();
    assert_eq!(check(&start(7), &proof).unwrap().checked, losses.len());
    assert!(losses.len() > 10 && lines[2].starts_with("t1 ="));
    for index in losses {
        let (sum, heap) = lines[index].rsplit_once('*').unwrap();
        let others = (0..3).filter(|other| other.to_string() != heap).map(|other| format!("{sum}*{other}"));
        for instead in others.chain([String::new()]) {
            let spoilt = [&lines[..index], &[instead.as_str()], &lines[index + 1..]].concat().join("\n");
            assert!(check(&start(7), &spoilt).is_err(), "{} as {instead:?}", lines[index]);
        }
    }
    assert!(check(&start(7), &proof.replacen("t1 = t0 t0'", "t1 = t0", 1)).is_err());
}

#[test]
fn a_false_claim_is_rejected_even_if_it_speaks_for_itself() {
    for (position, claims) in
        [("!", "! *0"), ("0", "0 *0"), ("0*2", "0*2 *1"), ("0*2", "0*2 *2"), ("22", "22 *1")]
    {
        let proof = format!("[Sprouts_Misere:1]\n{claims}");
        assert!(check(&position.parse().unwrap(), &proof).is_err(), "{claims}");
    }
}

#[test]
fn a_database_carries_over_to_a_solver_that_has_to_forget() {
    let (mut first, mut database) = (Solver::misere(AMPLE, 2).with_tree_lives(8), Vec::new());
    assert_eq!(first.wins(&start(10), Effort::expansions(2000)), Err(Unsolved::Paused));
    first.write_database(&mut database).unwrap();
    let mut second = Solver::misere(2 << 20, 1).with_tree_lives(8);
    second.read_database(&database[..]).unwrap();
    assert!(second.progress().nimbers + 5 > first.progress().nimbers);
    assert_eq!(second.wins(&start(11), Effort::unlimited()), Ok(true));
    assert!(check(&start(7), &prove(&mut second, &start(7))).is_ok());
}
