use sprouts_checker::{MisereChecker, NormalChecker};
use sprouts_rules::{MisereFile, NimberFile};
use sprouts_solver::{Book, Effort, Solver};

use crate::misere::PUBLISHED;
use crate::{AMPLE, start};

fn check_starts(normal: usize, misere: usize) {
    let proof = NimberFile::new(Book::NORMAL.text().as_bytes()).collect::<Result<_, _>>().unwrap();
    let mut checker = NormalChecker::new(proof, 2).unwrap();
    (1..=normal).for_each(|spots| assert_eq!(checker.verify(&start(spots)).unwrap().wins, spots % 6 >= 3));
    let proof = MisereFile::new(Book::MISERE.text().as_bytes()).collect::<Result<Vec<_>, _>>().unwrap();
    let mut checker = MisereChecker::new(proof).unwrap();
    (1..=misere)
        .for_each(|spots| assert_eq!(checker.verify(&start(spots)).unwrap().wins, PUBLISHED[spots - 1]));
}

#[test]
fn the_books_are_small_and_their_first_starts_check() {
    assert!(Book::NORMAL.text().len() + Book::MISERE.text().len() <= 5_000_000);
    check_starts(12, 7);
}

#[test]
#[ignore = "slow: run by `cargo xtask sweep`"]
fn more_starts_of_the_books_check() {
    check_starts(17, 8);
}

#[test]
fn every_start_in_a_book_is_answered_from_it() {
    for spots in 1..=Book::NORMAL.spots() {
        let wins = Solver::new(AMPLE, 1).with_book().wins(&start(spots), Effort::expansions(20));
        assert_eq!(wins, Ok(spots % 6 >= 3), "{spots} spots");
    }
    let mut solver = Solver::misere(AMPLE, 1).with_book();
    for spots in 1..=Book::MISERE.spots() {
        assert_eq!(
            solver.wins(&start(spots), Effort::expansions(20)),
            Ok(PUBLISHED[spots - 1]),
            "{spots} spots"
        );
    }
}

#[test]
fn a_fetched_book_is_taken_only_if_it_is_whole() {
    let books = [Book::NORMAL, Book::MISERE].map(|book| Book::recognise(book.text()).unwrap());
    let none = Effort::expansions(0);
    assert_eq!(Solver::misere(AMPLE, 1).with_books(&books).wins(&start(7), none), Ok(false));
    assert!(Solver::misere(AMPLE, 1).with_books(&books[..1]).wins(&start(7), none).is_err());
    assert!(Book::recognise(Book::NORMAL.text().replacen(" 1\n", " 0\n", 1).leak()).is_none());
}

/// The book has a reader of its own, which checks nothing.
#[test]
fn a_book_reads_as_it_does_through_the_careful_reader() {
    for (book, solver) in [(Book::NORMAL, Solver::new(AMPLE, 1)), (Book::MISERE, Solver::misere(AMPLE, 1))] {
        assert!(!book.text().contains(['(', 'w', 'z']));
        let mut solver = solver.with_book();
        assert!(solver.wins(&start(100), Effort::expansions(0)).is_err());
        let (mut written, known) = (Vec::new(), solver.progress().nimbers);
        solver.write_database(&mut written).unwrap();
        let lines = |text: &str| text.lines().filter(|line| !line.starts_with(['t', '['])).count();
        assert!(known == lines(str::from_utf8(&written).unwrap()) && known > lines(book.text()) / 3);
        solver.read_database(book.text().as_bytes()).unwrap();
        // The careful reader turns each land round, which gives a few of them a second key.
        assert!(solver.progress().nimbers < known + known / 50);
    }
}

#[test]
fn a_misere_database_that_contradicts_the_book_is_refused_at_its_line() {
    let refusal =
        Solver::misere(AMPLE, 1).with_book().read_database("[Sprouts_Misere:1]\n\n0*7 *1\n".as_bytes());
    assert!(refusal.unwrap_err().to_string().starts_with("line 3: 0*7 is given as lost"));
}
