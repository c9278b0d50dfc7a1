//! `sprouts book`.

use sprouts_solver::Book;

use sprouts_shell::{Asked, Failure, ProofFile, Unwatched};

use crate::terminal::print;
use crate::verify;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Check the books of normal and misère play, for every start in them
    Verify {
        /// The large books, not the small ones
        #[arg(long)]
        large: bool,
    },
    /// Print a book as a proof file
    Print {
        /// The book of misère play
        #[arg(long)]
        misere: bool,
        /// The large book, not the small one
        #[arg(long)]
        large: bool,
    },
}

fn books(are_large: bool) -> [Book; 2] {
    if are_large { [Book::LARGE_NORMAL, Book::LARGE_MISERE] } else { [Book::NORMAL, Book::MISERE] }
}

pub(crate) fn run(command: &Command) -> Result<(), Failure> {
    match *command {
        Command::Print { misere, large } => print(books(large)[usize::from(misere)].text().trim_end()),
        Command::Verify { large } => books(large).into_iter().try_for_each(|book| {
            let starts = book.starts().map(|spots| Asked::read(&spots.to_string(), 3));
            let proof =
                ProofFile::read(book.text().as_bytes(), "the book".as_ref(), book.is_misere(), &Unwatched)?;
            verify::check(starts, proof, book.is_misere(), None)
        }),
    }
}
