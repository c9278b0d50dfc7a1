//! `sprouts solve`.

mod crossing;

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use sprouts_rules::Lands;

use crate::failure::{Failure, print, tell};
use crate::input::{self, Asked};
use crate::output;
use crate::search::{self, Attempt, Database, Resources, Session, limits};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprouts solve 17\n  sprouts solve '0*3.AB|0*5.AB' --nimber\n  \
    sprouts solve 12 --misere --no-book\n  sprouts solve 6 --start-lines 4\n  \
    sprouts solve 27 --db work.spr --proof 27.spr --memory 4G --time-limit 1h")]
pub(crate) struct Args {
    #[command(flatten)]
    positions: input::Positions,
    /// Whoever draws the last line loses
    #[arg(long)]
    misere: bool,
    /// In misère, replace lands of up to this many lives by their trees. 13 or 14 suits long searches [default: 11]
    #[arg(long, value_name = "LIVES", requires = "misere", value_parser = clap::value_parser!(u8).range(0..=14))]
    tree_lives: Option<u8>,
    /// Lines may cross
    #[arg(long)]
    crossing: bool,
    /// Line ends that every spot takes. Only with 3 does the game end
    #[arg(long, value_name = "L", default_value_t = 3, value_parser = clap::value_parser!(u8).range(3..=4))]
    lines: u8,
    /// Find the nimber too, in normal play
    #[arg(long)]
    nimber: bool,
    /// Use no stored results but --db
    #[arg(long)]
    no_book: bool,
    #[command(flatten)]
    resources: Resources,
    /// Give up on a position after this long, such as 90s, 10m or 2h
    #[arg(long, value_name = "TIME", value_parser = limits::time)]
    time_limit: Option<Duration>,
    /// Start from the results in this .spr file, and save new ones to it as they are found
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// Write a proof that `sprouts verify` checks to this .spr file. One proof covers all of a list
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Print each result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    position: String,
    outcome: &'static str,
    /// Left out unless it was asked for, and null if it was not found.
    #[serde(skip_serializing_if = "Option::is_none")]
    nimber: Option<Option<usize>>,
    winning_child: Option<String>,
    expansions: u64,
    seconds: f64,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    check_options(args).map_err(Failure::bad_input)?;
    let (is_batch, positions) = (args.positions.is_list(), args.positions.read()?);
    let mut session = open(args)?;
    let (mut bad, mut unsolved, mut to_prove) = (0, 0, Vec::new());
    for asked in positions.take_while(|_| !search::is_interrupted()) {
        to_prove
            .extend(asked.as_ref().ok().filter(|_| args.proof.is_some()).map(|asked| asked.lands.clone()));
        match asked.map(|asked| solve(args, &mut session, &asked)) {
            Ok(Err(Failure::Limit(cause))) if is_batch => {
                unsolved += 1;
                tell(format_args!("stopped: {cause}"));
            }
            Ok(result) => result?,
            Err(cause) => {
                bad += 1;
                tell(format_args!("error: {cause}"));
            }
        }
    }
    match (bad, unsolved) {
        (0, 0) if !search::is_interrupted() || !is_batch => prove(args, &mut session, &to_prove),
        (0, _) => Err(Failure::Limit("not every position was solved".into())),
        _ => Err(Failure::bad_input(format!("{bad} of the lines could not be read"))),
    }
}

fn check_options(args: &Args) -> Result<(), &'static str> {
    let place = |path| std::fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    match (&args.db, &args.proof) {
        _ if args.lines == 4 => Err(
            "with four lines on every spot the game has no end, and so no winner: a new spot has two lives, and can \
            always loop to itself. With --start-lines 4, only the starting spots take four, and the game ends",
        ),
        _ if args.misere && args.nimber => Err("nimbers do not apply to misère play, so leave out --nimber"),
        (Some(_), _) | (_, Some(_)) if args.crossing => Err(
            "with --crossing the count of lives settles the game, so there is nothing for --db or --proof to hold",
        ),
        (Some(db), Some(proof)) if place(db) == place(proof) => {
            Err("--proof would overwrite --db, so give them different files")
        }
        _ => Ok(()),
    }
}

fn open(args: &Args) -> Result<Session, Failure> {
    args.proof.as_deref().map_or(Ok(()), output::try_writing)?;
    let solver = args.resources.solver(args.misere);
    let solver =
        args.tree_lives.into_iter().fold(solver, |solver, lives| solver.with_tree_lives(lives.into()));
    let mut solver = if args.no_book { solver } else { solver.with_book() };
    let database = args.db.as_deref().map(|path| Database::open(path, &mut solver)).transpose()?;
    search::catch_interrupts();
    Ok(Session { solver, database, time_limit: args.time_limit })
}

/// Prints what was found, even if a limit stopped the rest.
fn solve(args: &Args, session: &mut Session, asked: &Asked) -> Result<(), Failure> {
    let mut attempt = session.attempt(&asked.name);
    let nimber = args.nimber.then_some(None);
    let mut report = Report {
        position: asked.name.clone(),
        outcome: "unknown",
        nimber,
        winning_child: None,
        expansions: 0,
        seconds: 0.0,
    };
    let answered = answer(args, &mut attempt, asked, &mut report);
    let (expansions, time) = attempt.cost();
    (report.expansions, report.seconds) = (expansions, (time.as_secs_f64() * 1e6).round() / 1e6);
    let saved = attempt.finish();
    if !matches!(answered, Err(Failure::BadInput(_))) {
        if args.json {
            print(serde_json::to_string(&report).map_err(Failure::failed)?)
        } else {
            print(report)
        }?;
    }
    saved.and(answered)
}

fn answer(
    args: &Args,
    attempt: &mut Attempt,
    Asked { name, lands }: &Asked,
    report: &mut Report,
) -> Result<(), Failure> {
    if args.crossing {
        crossing::count(Lands::written_lives(name).map_err(Failure::bad_input)?, args.misere, report);
        return Ok(());
    }
    let child = attempt.ask(|solver, effort| solver.winning_child(lands, effort))?;
    // In misère, a player with no move has won already.
    report.outcome = if child.is_some() || (args.misere && lands.is_empty()) { "win" } else { "loss" };
    report.winning_child = child.map(|child| format!("{child:#}"));
    if args.nimber {
        report.nimber = Some(Some(attempt.ask(|solver, effort| solver.nimber(lands, effort))?));
    }
    Ok(())
}

fn prove(args: &Args, session: &mut Session, positions: &[Lands]) -> Result<(), Failure> {
    let Some(path) = &args.proof else { return Ok(()) };
    let mut attempt = session.attempt("the proof");
    let proof = attempt.ask(|solver, effort| solver.prove(positions, args.nimber, effort));
    let written = proof.and_then(|proof| output::replace(path, |out| write!(out, "{proof}")));
    attempt.finish().and(written)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.position, self.outcome)?;
        if self.outcome != "unknown" {
            write!(f, " for the player to move")?;
        }
        if let Some(Some(nimber)) = self.nimber {
            write!(f, ", nimber {nimber}")?;
        }
        if let Some(child) = &self.winning_child {
            write!(f, ", by moving to {child}")?;
        }
        write!(f, " ({} expansions, {:.3} s)", self.expansions, self.seconds)
    }
}
