//! `sprouts render`.

mod convert;

use std::path::PathBuf;

use sprouts_game::Look;

use crate::input::GameFile;
use sprouts_shell::Failure;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sprouts render game.txt -o game.png\n  sprouts render game.txt --move 4 --pencil -o puzzle.svg\n  \
    sprouts render game.txt --handout -o handout.pdf"
)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameFile,
    /// The file to write. Its ending gives the format: .svg, .png or .pdf
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Show the position after this many moves [default: all]
    #[arg(long = "move", value_name = "K", conflicts_with = "handout")]
    moves: Option<usize>,
    /// Show the start and every move side by side. A PDF has pages of A4
    #[arg(long)]
    handout: bool,
    /// Pictures in a row of the handout, from 1 to 6 [default: as suits the game]
    #[arg(long, value_name = "N", requires = "handout", value_parser = clap::value_parser!(u8).range(1..=6))]
    columns: Option<u8>,
    /// Draw all lines in grey
    #[arg(long)]
    pencil: bool,
    /// Leave out the dots' numbers
    #[arg(long)]
    no_numbers: bool,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let ending = args.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let convert: fn(&[String]) -> Result<Vec<u8>, String> = match ending.as_str() {
        "svg" => |pages| Ok(pages.concat().into()),
        "png" => |pages| convert::png(&pages[0]),
        "pdf" => convert::pdf,
        _ => {
            return Err(Failure::bad_input(format!(
                "{} must end in .svg, .png or .pdf",
                args.output.display()
            )));
        }
    };
    let import = args.game.read()?;
    let length = import.record().moves().len();
    sprouts_shell::try_writing(&args.output)?;
    let (game, mut look) = (import.draw().map_err(Failure::failed)?, Look::default());
    (look.coloured, look.numbered, look.columns) =
        (!args.pencil, !args.no_numbers, args.columns.map(usize::from));
    look.paged = ending == "pdf";
    let pages = match args.handout {
        true => game.handout(look),
        false => vec![
            game.svg(args.moves, look)
                .ok_or(Failure::bad_input(format!("--move: the game has only {length} moves")))?,
        ],
    };
    let bytes = convert(&pages).map_err(Failure::failed)?;
    sprouts_shell::replace(&args.output, |out| out.write_all(&bytes))
}
