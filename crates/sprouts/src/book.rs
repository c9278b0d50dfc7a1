//! `sprouts book`.

use sprouts_solver::Book;

use sprouts_shell::{Asked, Failure, ProofFile, Unwatched};

use crate::terminal::print;
use crate::verify;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Check both books, for every start in them
    Verify,
    /// Print a book as a proof file
    Print {
        /// The book of misère play
        #[arg(long)]
        misere: bool,
    },
}

pub(crate) fn run(command: &Command) -> Result<(), Failure> {
    let book = |is_misere| if is_misere { Book::MISERE } else { Book::NORMAL };
    match *command {
        Command::Print { misere } => print(book(misere).text().trim_end()),
        Command::Verify => [false, true].into_iter().try_for_each(|is_misere| {
            let starts = (1..=book(is_misere).spots()).map(|spots| Asked::read(&spots.to_string(), 3));
            let proof = ProofFile::read(
                book(is_misere).text().as_bytes(),
                "the book".as_ref(),
                is_misere,
                &Unwatched,
            )?;
            verify::check(starts, proof, is_misere, None)
        }),
    }
}
