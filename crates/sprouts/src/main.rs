//! The `sprouts` command.

mod analyze;
mod backup;
mod book;
mod completions;
mod graph;
mod input;
mod launch;
mod log;
mod merge;
mod play;
mod render;
mod replay;
mod search;
mod selfplay;
mod solve;
mod terminal;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Conway and Paterson's pencil game. With no command, opens a page to play on.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:\n  \
    sprouts                                   play in your browser\n  \
    sprouts --lan                             and on a tablet on your network\n  \
    sprouts analyze game.txt                  find the mistakes in a club record\n  \
    sprouts render game.txt -o game.png       draw it\n  \
    sprouts solve '0*3.AB|0*5.AB' --nimber    solve a position")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Open a page to play on
    #[command(
        after_help = "Examples:\n  sprouts play --lan\n  sprouts play --port 8000 --no-open --data ./games"
    )]
    Play(play::Args),
    /// Host the page and its rooms for the public, behind a TLS proxy
    Serve(play::ServeArgs),
    /// Copy a whole data folder to one file, even while it is being served
    Backup(backup::Args),
    /// Bring back what a data folder has lost, from a backup
    Restore(backup::RestoreArgs),
    /// Play games between computers
    Selfplay(selfplay::Args),
    /// Check a game, and print its record and its position
    Replay(replay::Args),
    /// Find who was winning after each move of a game, and the mistakes
    Analyze(analyze::Args),
    /// Draw a game as SVG, PNG, PDF or TikZ
    Render(render::Args),
    /// Find who wins a position
    Solve(solve::Args),
    /// Check a proof, without the solver
    Verify(verify::Args),
    /// Join databases from several runs or machines
    Merge(merge::Args),
    /// Check or print the proofs that come with the program
    #[command(
        subcommand,
        after_help = "Examples:\n  sprouts book verify\n  sprouts book print --misere > misere.spr"
    )]
    Book(book::Command),
    /// Print a script that completes commands in your shell
    Completions(completions::Args),
}

fn main() -> ExitCode {
    terminal::word_panics();
    launch::run(|arguments| run(Cli::parse_from(arguments)))
}

fn run(cli: Cli) -> ExitCode {
    terminal::exit_code(|| match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(args) => play::run(args),
        Command::Serve(args) => play::serve(args),
        Command::Backup(args) => backup::run(args),
        Command::Restore(args) => backup::restore(args),
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Analyze(args) => analyze::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Book(command) => book::run(&command),
        Command::Completions(args) => completions::run(&args, Cli::command()),
    })
}
