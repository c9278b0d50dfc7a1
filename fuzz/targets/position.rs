//! Position strings in every dialect. One that is accepted reads back the same, has a start, and both move generators take it.
#![no_main]

use sprouts_rules::{Lands, Stated};
use sprouts_solver::{Effort, Solver};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = Lands::written_lives(text);
    if let Ok(Stated { lands, longhand: Some(longhand), .. }) = text.parse() {
        assert_eq!(longhand.parse::<Lands>().expect("shorthand has a plain string").census(), lands.census());
    }
    let Ok(lands) = text.parse::<Lands>() else { return };
    let again: Lands = lands.to_string().parse().expect("a position reads back");
    assert_eq!(lands.census(), again.census());
    assert!(lands.start().lives().iter().map(|&lives| usize::from(lives)).sum::<usize>() == lands.lives());
    for land in lands.iter() {
        land.children().take(3).for_each(|child| assert!(child.lives() < land.lives()));
    }
    if let Ok(Some(child)) = Solver::new(1 << 20, 1).winning_child(&lands, Effort::work(5_000)) {
        assert!(child.lives() < lands.lives());
    }
});
