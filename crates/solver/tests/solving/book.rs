use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use sprouts_checker::{MisereChecker, NormalChecker};
use sprouts_rules::{Lands, MisereFile, NimberFile};
use sprouts_solver::{Book, Effort, Solver, Unsolved};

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
fn the_books_fit_in_a_crate_and_their_first_starts_check() {
    let books = Book::ALL;
    assert!(books.iter().map(|book| book.bytes().len()).sum::<usize>() <= 10_000_000);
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
fn a_large_book_is_read_only_for_a_large_position_and_has_all_its_starts() {
    for (small, large, solver) in [
        (Book::NORMAL, Book::LARGE_NORMAL, Solver::new(256 << 20, 1)),
        (Book::MISERE, Book::LARGE_MISERE, Solver::misere(512 << 20, 1)),
    ] {
        let (mut solver, little) = (solver.with_book(), Effort::work(100_000));
        solver.wins(&start(small.spots()), little).unwrap();
        assert!(solver.progress().nimbers < small.text().lines().count());
        // A stop loses no line.
        let looks = AtomicUsize::new(0);
        let stop = || looks.fetch_add(1, Relaxed).is_multiple_of(9_999);
        let first = start(small.spots() + 1);
        while solver.wins(&first, little.until(&stop)).is_err() {
            assert!(looks.load(Relaxed) < 10_000_000);
        }
        for spots in large.starts().skip(small.spots()) {
            let expected = (spots + 5 * usize::from(large.is_misere())) % 6 >= 3;
            assert_eq!(solver.wins(&start(spots), little), Ok(expected), "{spots} spots");
            assert!(Book::is_only_in_large(large.is_misere(), spots));
        }
    }
}

#[test]
fn a_win_in_the_book_is_found_though_its_largest_land_has_a_second_key() {
    let mut solver = Solver::new(AMPLE, 1).with_books(&[Book::LARGE_NORMAL]);
    for text in [
        "0*13.AB|0.1ab1ba.AB+0*11.11ab2ba+0*2.1a1a+0.A|2abBba|BA",
        "0*11.1a1a.AB|0*8.AB+0*7.1a1a.A.BC|0*5.DE|0.BC.DE|1a1a.1A",
    ] {
        assert_eq!(solver.wins(&text.parse().unwrap(), Effort::expansions(20_000)), Ok(true), "{text}");
    }
}

#[test]
fn a_large_book_agrees_with_a_search_from_nothing() {
    let is_small = |lands: &Lands| lands.lives() <= 22;
    let mut solver = Solver::new(AMPLE, 1);
    let lines = Book::LARGE_NORMAL.text().lines().skip(1).step_by(1_000);
    for (land, nimber) in lines.filter_map(|line| line.split_once(' ')) {
        if let Some(lands) = land.parse().ok().filter(is_small) {
            assert_eq!(solver.nimber(&lands, Effort::unlimited()).unwrap().to_string(), nimber, "{land}");
        }
    }
    assert!(solver.progress().nimbers > 1_000);
}

#[test]
fn a_small_table_does_without_most_of_a_large_book() {
    for solver in [Solver::new(4 << 20, 1), Solver::misere(4 << 20, 1)] {
        let mut solver = solver.with_book();
        assert_eq!(solver.wins(&start(100), Effort::expansions(0)), Err(Unsolved::Paused));
        assert!(solver.wins(&"0*4.1a1a".parse().unwrap(), Effort::unlimited()).is_ok());
    }
}

#[test]
fn a_fetched_book_is_taken_only_if_it_is_whole() {
    let books = [Book::NORMAL, Book::MISERE].map(|book| Book::recognise(book.text()).unwrap());
    let none = Effort::expansions(0);
    assert_eq!(Solver::misere(AMPLE, 1).with_books(&books).wins(&start(7), none), Ok(false));
    assert!(Solver::misere(AMPLE, 1).with_books(&books[..1]).wins(&start(7), none).is_err());
    assert!(Book::recognise(Book::NORMAL.text().replacen(" 1\n", " 0\n", 1).leak()).is_none());
    let bytes = Book::LARGE_MISERE.bytes();
    assert!(
        Book::recognise_large(bytes).unwrap().is_misere() && Book::recognise_large(&bytes[1..]).is_none()
    );
}

/// The book has a reader of its own, which checks nothing.
#[test]
fn a_book_reads_as_it_does_through_the_careful_reader() {
    for (book, solver) in [(Book::NORMAL, Solver::new(AMPLE, 1)), (Book::MISERE, Solver::misere(AMPLE, 1))] {
        assert!(!book.text().contains(['(', 'w', 'z']));
        let mut solver = solver.with_books(&[book]);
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
