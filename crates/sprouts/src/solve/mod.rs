//! `sprouts solve`.

mod crossing;

use std::path::PathBuf;
use std::time::Duration;

use sprouts_rules::Lands;
use sprouts_shell::{Asked, Failure, Question, Session, Solution, Unwatched, read_time};

use crate::input;
use crate::search::{self, Resources, Spinner};
use crate::terminal::{print, print_json, tell};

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
    /// Answer for the position after each different move instead
    #[arg(long, conflicts_with = "crossing")]
    children: bool,
    /// Use no stored results but --db
    #[arg(long)]
    no_book: bool,
    #[command(flatten)]
    resources: Resources,
    /// Give up on a position after this long, such as 90s, 10m or 2h
    #[arg(long, value_name = "TIME", value_parser = read_time)]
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

impl Args {
    fn question(&self) -> Question {
        let mut question = Question::default();
        (question.nimber, question.time_limit) = (self.nimber, self.time_limit);
        question
    }
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    check_options(args).map_err(Failure::bad_input)?;
    let (is_batch, mut positions) = (args.positions.is_list() || args.children, args.positions.read()?);
    if args.children {
        positions =
            Box::new(positions.flat_map(|asked| match asked.and_then(|asked| asked.children(&Unwatched)) {
                Ok(children) => children.into_iter().map(Ok).collect(),
                Err(failure) => vec![Err(failure)],
            }));
    }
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
        _ => Err(Failure::bad_input(format!("{bad} of the positions could not be taken"))),
    }
}

fn check_options(args: &Args) -> Result<(), &'static str> {
    if args.lines == 4 {
        Err(
            "with four lines on every spot the game has no end, and so no winner: a new spot has two lives, and can \
            always loop to itself. With --start-lines 4, only the starting spots take four, and the game ends",
        )
    } else if args.crossing && (args.db.is_some() || args.proof.is_some()) {
        Err(
            "with --crossing the count of lives settles the game, so there is nothing for --db or --proof to hold",
        )
    } else {
        Ok(())
    }
}

fn open(args: &Args) -> Result<Session, Failure> {
    let mut setup = args.resources.setup(args.misere);
    (setup.tree_lives, setup.no_book, setup.db) =
        (args.tree_lives.map(usize::from), args.no_book, args.db.clone());
    Session::check(&setup, args.question(), args.proof.as_deref())?;
    let session = Session::open(&setup, &Unwatched)?;
    search::catch_interrupts();
    Ok(session)
}

/// Prints what was found, even if a limit stopped the rest.
fn solve(args: &Args, session: &mut Session, asked: &Asked) -> Result<(), Failure> {
    let (solution, ended) = if args.crossing {
        let mut solution = Solution::unknown(&asked.name, args.nimber);
        crossing::count(
            Lands::written_lives(&asked.name).map_err(Failure::bad_input)?,
            args.misere,
            &mut solution,
        );
        (solution, Ok(()))
    } else {
        session.solve(asked, args.question(), &Spinner::new(&asked.name))
    };
    if !matches!(ended, Err(Failure::BadInput(_))) {
        if args.json { print_json(&solution) } else { print(solution) }?;
    }
    ended
}

fn prove(args: &Args, session: &mut Session, positions: &[Lands]) -> Result<(), Failure> {
    let Some(path) = &args.proof else { return Ok(()) };
    session.prove(positions, args.question(), path, &Spinner::new("the proof"))
}
