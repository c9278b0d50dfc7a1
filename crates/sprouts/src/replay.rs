//! `sprouts replay`.

use sprouts_game::Report;

use sprouts_shell::Failure;

use crate::input::GameFile;
use crate::terminal::{print, print_json};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  echo '4+ 1(5)1[2] 1(6@2)5' | sprouts replay -\n  sprouts replay game.json --json"
)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameFile,
    /// Leave out the picture
    #[arg(long)]
    no_draw: bool,
    /// Print the game as one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let import = args.game.read()?;
    let record = import.record();
    if !args.json {
        print(format_args!("Game: {}", Report::of(&record)))?;
        return record.position().lands().map_or(Ok(()), |lands| print(format_args!("Position: {lands:#}")));
    }
    let report =
        if args.no_draw { Report::of(&record) } else { import.draw().map_err(Failure::failed)?.report() };
    print_json(&report)
}
