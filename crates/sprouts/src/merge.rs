//! `sprouts merge`.

use std::path::PathBuf;

use sprouts_shell::Failure;

use crate::search::{self, Spinner};
use crate::terminal::tell;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprouts merge monday.spr tuesday.spr -o all.spr\n  \
    sprouts merge all.spr wednesday.spr -o all.spr")]
pub(crate) struct Args {
    /// Databases or proofs, all of normal play or all of misère
    #[arg(required = true, value_name = "DATABASE")]
    databases: Vec<PathBuf>,
    /// The file to write, which may be one of them
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    search::catch_interrupts();
    let results = sprouts_shell::merge(&args.databases, &args.output, &Spinner::new("merging"))?;
    tell(format_args!("Results in {}: {results}.", args.output.display()));
    Ok(())
}
