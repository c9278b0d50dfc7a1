use std::error::Error;
use std::fmt::Display;
use std::io::{BufRead, Write};

use sprouts_rules::{Lands, LineError};
use sprouts_solver::cluster::{ClusterError, Coordinator, Worker};
use sprouts_solver::{Book, DatabaseError, Effort, Progress, Proof, Solver, Unsolved};

calls! {
    Book::recognise(text: &'static str) -> Option<Book>;
    Book::spots(it: Book) -> usize;
    Book::text(it: Book) -> &'static str;
    Coordinator::new(solver: &mut Solver, position: &Lands, of_nimber: bool, job_size: u32) -> Coordinator;
    Coordinator::is_solved(it: &Coordinator, solver: &mut Solver) -> Result<bool, Unsolved>;
    Coordinator::job(it: &mut Coordinator, solver: &mut Solver, worker: usize)
        -> Result<Option<Vec<u8>>, Unsolved>;
    Coordinator::take(it: &mut Coordinator, solver: &mut Solver, worker: usize, report: &[u8])
        -> Result<(), ClusterError>;
    Coordinator::forget(it: &mut Coordinator, worker: usize) -> ();
    Effort::unlimited['a]() -> Effort<'a>;
    Effort::expansions['a](expansions: u64) -> Effort<'a>;
    Effort::work['a](work: u64) -> Effort<'a>;
    Effort::until['a](it: Effort<'a>, stop: &'a (dyn Fn() -> bool + Sync)) -> Effort<'a>;
    Solver::with_book(it: Solver) -> Solver;
    Solver::with_books(it: Solver, books: &[Book]) -> Solver;
    Solver::read_database(it: &mut Solver, source: impl BufRead) -> Result<(), DatabaseError>;
    Solver::write_database(it: &Solver, out: impl Write) -> std::io::Result<()>;
    Solver::prove(it: &mut Solver, positions: &[Lands], of_nimber: bool, effort: Effort<'_>)
        -> Result<Proof, Unsolved>;
    Solver::new(memory: usize, threads: usize) -> Solver;
    Solver::misere(memory: usize, threads: usize) -> Solver;
    Solver::with_tree_lives(it: Solver, lives: usize) -> Solver;
    Solver::progress(it: &Solver) -> Progress;
    Solver::wins(it: &mut Solver, position: &Lands, effort: Effort<'_>) -> Result<bool, Unsolved>;
    Solver::nimber(it: &mut Solver, position: &Lands, effort: Effort<'_>) -> Result<usize, Unsolved>;
    Solver::winning_child(it: &mut Solver, position: &Lands, effort: Effort<'_>)
        -> Result<Option<Lands>, Unsolved>;
    Worker::new(solver: Solver) -> Worker;
    Worker::progress(it: &Worker) -> Progress;
    Worker::work(it: &mut Worker, job: &[u8]) -> Result<Vec<u8>, ClusterError>;
}

constants! {
    Book::NORMAL: Book;
    Book::MISERE: Book;
}

fields! {
    Progress { expansions: u64, work: u64, nimbers: usize, bytes: usize }
}

variants! {
    ClusterError = ClusterError::Unsolved { 0: Unsolved }
    DatabaseError = DatabaseError::Unreadable { 0: LineError }
    DatabaseError = DatabaseError::Conflict { line: usize, cause: String }
    DatabaseError = DatabaseError::OutOfMemory { 0: usize }
    Unsolved = Unsolved::Contradiction { 0: String }
}

implements! {
    ClusterError: [Error + Display + From<Unsolved>];
    DatabaseError: [Error + Display + From<LineError>];
    Proof: [Display];
    Unsolved: [Error + Display];
}
