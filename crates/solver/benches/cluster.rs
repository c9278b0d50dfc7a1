//! How much of a cluster's work is wasted, found by running its workers in turn against a clock that counts work.
//! It leaves out the time that messages take.
//!
//! `cargo bench -p sprouts-solver --bench cluster -- JOB_SIZE WORKERS,… SPOTS,… [misere]`

use std::collections::BTreeMap;
use std::error::Error;

use sprouts_rules::Lands;
use sprouts_solver::cluster::{Coordinator, Worker};
use sprouts_solver::{Effort, Solver};

const MEMORY: usize = 2 << 30;

/// The time until the position is solved, and the bytes in all reports.
fn simulate(
    new: fn() -> Solver,
    position: &Lands,
    workers: usize,
    job_size: u32,
) -> Result<(u64, usize), Box<dyn Error>> {
    let (mut solver, mut workers) = (new(), Vec::from_iter((0..workers).map(|_| Worker::new(new()))));
    let mut coordinator = Coordinator::new(&mut solver, position, false, job_size);
    let mut due: BTreeMap<(u64, usize), Option<Vec<u8>>> =
        (0..workers.len()).map(|worker| ((0, worker), None)).collect();
    let mut bytes = 0;
    while let Some(((now, worker), report)) = due.pop_first() {
        if let Some(report) = report {
            bytes += report.len();
            coordinator.take(&mut solver, worker, &report)?;
        }
        let Some(job) = coordinator.job(&mut solver, worker)? else { return Ok((now, bytes)) };
        let before = workers[worker].progress().work;
        let report = workers[worker].work(&job)?;
        due.insert((now + workers[worker].progress().work - before, worker), Some(report));
    }
    Err("there are no workers".into())
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let numbers = |place: usize, usual: &str| -> Result<Vec<usize>, _> {
        words.get(place).map_or(usual, String::as_str).split(',').map(str::parse).collect()
    };
    let (job_size, counts, starts) = (numbers(0, "4000")?[0], numbers(1, "1,2,8")?, numbers(2, "21,31")?);
    let new: fn() -> Solver =
        if words.len() > 3 { || Solver::misere(MEMORY, 1) } else { || Solver::new(MEMORY, 1) };
    let mut means = vec![1.0; counts.len()];
    for spots in &starts {
        let (position, mut alone) = (format!("0*{spots}").parse()?, new());
        alone.wins(&position, Effort::unlimited())?;
        print!("{spots} spots:");
        for (&workers, mean) in counts.iter().zip(&mut means) {
            let (time, bytes) = simulate(new, &position, workers, job_size as u32)?;
            let speed_up = alone.progress().work as f64 / time as f64;
            *mean *= speed_up.powf(1.0 / starts.len() as f64);
            print!("  {speed_up:.2}× with {workers} ({} kB)", bytes / 1000);
        }
        println!();
    }
    println!("Geometric means, against a solver alone: {means:.2?}");
    Ok(())
}
