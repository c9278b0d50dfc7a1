//! `.spr` files, GLOP's too. One that is accepted can be written or merged and read again, and no file proves a wrong result.
#![no_main]

use sprouts_checker::{MisereChecker, NormalChecker};
use sprouts_rules::{Lands, MisereFile, NimberFile};
use sprouts_solver::{Effort, Merger, Solver};

/// Who wins with one to three spots, in normal and in misère play.
const STARTS: [(&str, bool, bool); 3] = [("0", false, true), ("0*2", false, false), ("0*3", true, false)];

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for new in [|| Solver::new(8 << 20, 1), || Solver::misere(8 << 20, 1).with_tree_lives(4)] {
        let (mut solver, mut written) = (new(), Vec::new());
        if solver.read_database(file).is_ok() {
            solver.write_database(&mut written).expect("writing to memory does not fail");
            new().read_database(&written[..]).expect("a database reads back");
        }
        let mut merger = Merger::new(new());
        if merger.add("file", file, Effort::unlimited()).is_ok() {
            let (merged, mut again) = (merger.to_string(), Merger::new(new()));
            again
                .add("merged", merged.as_bytes(), Effort::unlimited())
                .expect("a merged database reads back");
            assert_eq!(again.results(), merger.results());
        }
    }
    let claims = NimberFile::new(file).collect::<Result<_, _>>();
    let mut normal = claims.ok().and_then(|claims| NormalChecker::new(claims, 1).ok());
    let lines = MisereFile::new(file).collect::<Result<Vec<_>, _>>();
    let mut misere = lines.ok().and_then(|lines| MisereChecker::new(lines).ok());
    for (start, wins, wins_in_misere) in STARTS {
        let start: Lands = start.parse().expect("a start is a position");
        let verdict = normal.as_mut().and_then(|checker| checker.verify(&start).ok());
        assert!(verdict.is_none_or(|verdict| verdict.wins == wins));
        let verdict = misere.as_mut().and_then(|checker| checker.verify(&start).ok());
        assert!(verdict.is_none_or(|verdict| verdict.wins == wins_in_misere));
    }
});
