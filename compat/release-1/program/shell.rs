use std::error::Error;
use std::fmt::Display;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sprouts_checker::Verdict;
use sprouts_game::Import;
use sprouts_rules::Lands;
use sprouts_shell::{
    Asked, Failure, ProofFile, Question, Session, Setup, Solution, Unwatched, Watcher, read_game,
    read_memory, read_time, replace, try_writing, usual_memory,
};
use sprouts_solver::{Solver, Unsolved};

calls! {
    Asked::read(text: &str, start_lines: u8) -> Result<Asked, Failure>;
    Asked::children(it: &Asked, watcher: &dyn Watcher) -> Result<Vec<Asked>, Failure>;
    Failure::failed(cause: impl Display) -> Failure;
    Failure::bad_input(cause: impl Display) -> Failure;
    Failure::interrupted() -> Failure;
    ProofFile::open(path: &Path, is_misere: bool, watcher: &dyn Watcher) -> Result<ProofFile, Failure>;
    ProofFile::read(source: impl Read, name: &Path, is_misere: bool, watcher: &dyn Watcher)
        -> Result<ProofFile, Failure>;
    ProofFile::claims(it: &ProofFile) -> usize;
    ProofFile::verify(it: &mut ProofFile, position: &Lands, watcher: &dyn Watcher)
        -> Result<Verdict, Failure>;
    Session::open(setup: &Setup, watcher: &dyn Watcher) -> Result<Session, Failure>;
    Session::check(setup: &Setup, question: Question, proof: Option<&Path>) -> Result<(), Failure>;
    Session::solver(it: &mut Session) -> &mut Solver;
    Session::save(it: &mut Session, at_once: bool) -> Result<(), Failure>;
    Session::solve(it: &mut Session, asked: &Asked, question: Question, watcher: &dyn Watcher)
        -> (Solution, Result<(), Failure>);
    Session::wins(it: &mut Session, lands: &Lands, question: Question, watcher: &dyn Watcher)
        -> Result<bool, Failure>;
    Session::prove(it: &mut Session, positions: &[Lands], question: Question, path: &Path,
        watcher: &dyn Watcher) -> Result<(), Failure>;
    Setup::check(it: &Setup) -> Result<(), Failure>;
    Setup::solver(it: &Setup) -> Result<Solver, Failure>;
    Solution::unknown(position: &str, wants_nimber: bool) -> Solution;
    Watcher::is_interrupted(it: &impl Watcher) -> bool;
    Watcher::show(it: &impl Watcher, value: &str) -> ();
    read_game(path: &Path) -> Result<Import, Failure>;
    read_memory(text: &str) -> Result<u64, String>;
    read_time(text: &str) -> Result<Duration, String>;
    replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<(), Failure>;
    try_writing(path: &Path) -> Result<(), Failure>;
    usual_memory() -> u64;
}

fields! {
    Asked { name: String, lands: Lands }
    Question { nimber: bool, time_limit: Option<Duration> }
    Setup { misere: bool, tree_lives: Option<usize>, no_book: bool, threads: Option<usize>,
        memory: Option<u64>, db: Option<PathBuf> }
    Solution { position: String, wins: Option<bool>, nimber: Option<Option<usize>>,
        winning_child: Option<String>, expansions: u64, seconds: f64 }
}

variants! {
    Failure = Failure::Failed { 0: String }
    Failure = Failure::BadInput { 0: String }
    Failure = Failure::Rejected { 0: String }
    Failure = Failure::Limit { 0: String }
}

implements! {
    Asked: [From<Lands>];
    Failure: [Error + Display + From<Unsolved>];
    Question: [Default];
    Setup: [Default];
    Solution: [serde::Serialize + Display];
    Unwatched: [Watcher];
}
