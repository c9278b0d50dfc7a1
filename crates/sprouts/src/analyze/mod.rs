//! `sprouts analyze`.

mod turns;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use sprouts_game::ReviewedMove;
use sprouts_rules::{Forecast, Record};

use sprouts_shell::{Failure, Question, Session, Unwatched, read_time};

use crate::input::GameFile;
use crate::search::{self, Resources, Spinner};
use crate::terminal::{print, print_json, tell};

use turns::Turns;

/// Larger trees take seconds to make. In a misère game this long, with this much time, all its positions gain by them.
const LONG_SPOTS: usize = 16;
const LONG_TIME: Duration = Duration::from_secs(5);
const LONG_TREE_LIVES: usize = 13;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  echo '3+ 1(4)2 3(5)3[4]' | sprouts analyze -\n  sprouts analyze final.txt --time-limit 2m --json\n  \
    sprouts analyze '0*2.AB|0.AB' --misere"
)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameFile,
    /// The time for each position, such as 90s or 10m
    #[arg(long, value_name = "TIME", value_parser = read_time, default_value = "10s")]
    time_limit: Duration,
    #[command(flatten)]
    resources: Resources,
    /// Print one JSON object for each move
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let record = args.game.read()?.record();
    let rules = record.position().rules();
    let mut setup = args.resources.setup(rules.misere);
    let is_long = rules.misere && rules.spots >= LONG_SPOTS && args.time_limit >= LONG_TIME;
    setup.tree_lives = is_long.then_some(LONG_TREE_LIVES);
    let mut session = Session::open(&setup, &Unwatched)?;
    let (mut turns, mut positions) = (Turns::new(args.time_limit), HashMap::new());
    search::catch_interrupts();
    ReviewedMove::all(&record, |played, lands| {
        positions.insert(played, lands.clone());
        let began = Instant::now();
        turns.take(played, |played, limit| {
            let mut question = Question::default();
            (question.began, question.time_limit) = (Some(began), Some(limit));
            session.wins(&positions[&played], question, &Spinner::new(&format!("after move {played}"))).ok()
        })
    });
    // A position may have been solved after its own turn.
    let moves = ReviewedMove::all(&record, |played, _| turns.wins(played));
    let position = record.position();
    let is_stuck = position.ending().is_some() && rules.players == 2;
    if let (3.., Forecast::Fixed(length)) = (rules.players, position.forecast()) {
        tell(format_args!(
            "Every such game lasts {length} moves. Positions are judged only in games for two."
        ));
    } else if rules.players > 2 {
        tell("With three or more players, who wins depends on who helps whom, so every position is unknown.");
    }
    if moves.is_empty() {
        let verdict = verdict(&record, 0, if is_stuck { Some(rules.misere) } else { turns.wins(0) });
        let said = format!("The game has no moves yet. Start: {verdict}");
        // JSON has an object for each move, and nothing else.
        if args.json { tell(said) } else { print(said)? }
    } else if args.json {
        moves.iter().try_for_each(print_json)?;
    } else {
        print_table(&record, &moves)?;
    }
    if search::is_interrupted() { Err(Failure::interrupted()) } else { Ok(()) }
}

/// Whoever is to move after `played` moves.
fn name(record: &Record, played: usize) -> String {
    let (player, names) = (played % 2, record.names());
    names.get(player).filter(|name| !name.is_empty()).cloned().unwrap_or(format!("Player {}", player + 1))
}

fn verdict(record: &Record, played: usize, wins: Option<bool>) -> String {
    wins.map_or("unknown".into(), |wins| format!("{} has a win", name(record, played + usize::from(!wins))))
}

fn print_table(record: &Record, moves: &[ReviewedMove]) -> Result<(), Failure> {
    let first = &moves[0];
    let width = moves.iter().map(|made| made.notation.len()).fold(5, usize::max).min(30);
    print(format_args!("     {:width$}  {}", "Start", verdict(record, 0, first.before)))?;
    let unknown =
        usize::from(first.before.is_none()) + moves.iter().filter(|made| made.after.is_none()).count();
    moves.iter().try_for_each(|made| {
        let remark = if made.mistake {
            format!("  <- {} threw a win away", name(record, made.number - 1))
        } else {
            String::new()
        };
        print(format_args!(
            "{:3}. {:width$}  {}{remark}",
            made.number,
            made.notation,
            verdict(record, made.number, made.after)
        ))
    })?;
    if unknown > 0 && record.position().rules().players == 2 {
        tell(format_args!("Positions not solved: {unknown}. A longer --time-limit may solve more."));
    }
    Ok(())
}
