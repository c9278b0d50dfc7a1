use sprouts_rules::{Dice, Lands};
use sprouts_solver::cluster::{ClusterError, Coordinator, Worker};
use sprouts_solver::{Effort, Solver, Unsolved};

use crate::{AMPLE, misere, normal, random_positions, start};

/// Workers answer in a random order, and one in `frailty` dies instead. Returns the coordinator's solver.
fn share_out(
    new: impl Fn() -> Solver,
    position: &Lands,
    of_nimber: bool,
    crew: usize,
    frailty: usize,
) -> Solver {
    let (mut solver, mut dice) = (new(), Dice::new(crew as u64));
    let mut coordinator = Coordinator::new(&mut solver, position, of_nimber, 40);
    let mut workers: Vec<_> = (0..crew).map(|_| (Worker::new(new()), None::<Vec<u8>>)).collect();
    loop {
        let number = dice.below(crew);
        let (worker, job) = &mut workers[number];
        if dice.below(frailty) == 0 {
            *worker = Worker::new(new());
        }
        match job.take().map(|job| worker.work(&job)) {
            Some(Ok(report)) => coordinator.take(&mut solver, number, &report).unwrap(),
            Some(Err(ClusterError::OutOfStep)) | None => coordinator.forget(number),
            Some(Err(other)) => panic!("{other}"),
        }
        *job = coordinator.job(&mut solver, number).unwrap();
        if job.is_none() {
            return solver;
        }
    }
}

/// With no expansion allowed, all that it rests on must have come from the workers.
fn proof(solver: &mut Solver, position: &Lands, of_nimber: bool) -> String {
    solver.prove(std::slice::from_ref(position), of_nimber, Effort::expansions(0)).unwrap().to_string()
}

#[test]
fn workers_that_die_still_prove_the_published_starts() {
    for (spots, crew) in [(1, 2), (6, 1), (9, 2), (10, 7), (11, 3)] {
        let mut solver = share_out(|| Solver::new(AMPLE, 1 + crew % 2), &start(spots), false, crew, 20);
        let verdict = normal::check(&start(spots), &proof(&mut solver, &start(spots), false)).unwrap();
        assert_eq!(verdict.wins, spots % 6 >= 3, "{spots} spots");
    }
}

#[test]
fn misere_trees_mean_the_same_to_every_worker() {
    for (spots, crew) in [(1, 2), (5, 3), (7, 2), (8, 4)] {
        let mut solver =
            share_out(|| Solver::misere(AMPLE, 1).with_tree_lives(8), &start(spots), false, crew, 20);
        let verdict = misere::check(&start(spots), &proof(&mut solver, &start(spots), false)).unwrap();
        assert_eq!(verdict.wins, misere::PUBLISHED[spots - 1], "{spots} spots");
    }
}

#[test]
fn a_cluster_agrees_with_a_solver_alone_on_sums() {
    let positions =
        random_positions(40, |lives| lives.len() > 1 && (12..20).contains(&lives.iter().sum::<usize>()));
    assert!(positions.len() > 30);
    let new_misere = || Solver::misere(AMPLE, 1).with_tree_lives(6);
    let (mut alone, mut misere_alone) = (Solver::new(AMPLE, 1), new_misere());
    for position in &positions {
        let (nimber, none) = (alone.nimber(position, Effort::unlimited()), Effort::expansions(0));
        assert_eq!(share_out(|| Solver::new(AMPLE, 1), position, true, 3, 50).nimber(position, none), nimber);
        let wins = nimber.map(|nimber| nimber != 0);
        assert_eq!(share_out(|| Solver::new(AMPLE, 1), position, false, 2, 50).wins(position, none), wins);
        let wins = misere_alone.wins(position, Effort::unlimited());
        assert_eq!(share_out(new_misere, position, false, 3, 50).wins(position, none), wins);
    }
}

#[test]
fn tables_that_must_forget_still_get_there() {
    let mut solver = share_out(|| Solver::new(600 << 10, 1), &start(12), false, 2, 1000);
    assert_eq!(solver.wins(&start(12), Effort::expansions(0)), Ok(false));
}

#[test]
fn a_coordinator_that_is_stopped_in_a_step_can_go_on() {
    let new = || Solver::misere(AMPLE, 1).with_tree_lives(9);
    let (position, mut solver, mut worker) = (start(9), new(), Worker::new(new()));
    let mut coordinator = Coordinator::new(&mut solver, &position, false, 2);
    assert_eq!(coordinator.is_solved_until(&mut solver, &|| true), Err(Unsolved::Paused));
    let mut stops = 0;
    loop {
        let job = coordinator.job_until(&mut solver, 0, &|| true).or_else(|cause| {
            assert_eq!(cause, Unsolved::Paused);
            stops += 1;
            coordinator.job(&mut solver, 0)
        });
        let Some(job) = job.unwrap() else { break };
        let report = worker.work(&job).unwrap();
        if let Err(cause) = coordinator.take_until(&mut solver, 0, &report, &|| true) {
            assert_eq!(cause, Unsolved::Paused.into());
            stops += 1;
            coordinator.forget(0);
        }
    }
    assert!(stops > 0);
    assert_eq!(solver.wins(&position, Effort::expansions(0)), Ok(misere::PUBLISHED[8]));
}

#[test]
fn a_message_out_of_turn_or_cut_short_is_refused() {
    let (mut solver, mut worker) = (Solver::new(AMPLE, 1), Worker::new(Solver::new(AMPLE, 1)));
    let mut coordinator = Coordinator::new(&mut solver, &start(12), false, 40);
    let job = coordinator.job(&mut solver, 0).unwrap().unwrap();
    assert_eq!(worker.work(&job[..job.len() - 1]), Err(ClusterError::OutOfStep));
    let report = worker.work(&job).unwrap();
    assert_eq!(coordinator.take(&mut solver, 1, &report), Err(ClusterError::OutOfStep));
    assert_eq!(coordinator.take(&mut solver, 0, &report), Ok(()));
    let second = coordinator.job(&mut solver, 0).unwrap().unwrap();
    assert_eq!(coordinator.take(&mut solver, 0, &report), Err(ClusterError::OutOfStep));
    assert_eq!(Worker::new(Solver::new(AMPLE, 1)).work(&second), Err(ClusterError::OutOfStep));
}
