//! Set-ups. One that is accepted reads back the same, alone and in a record, and a small one is drawn.
#![no_main]

use sprouts_game::{Game, Import};
use sprouts_rules::{Position, Record, Rules, Start, Variations};

/// Drawing more would take the time that the reader should have.
const MOST_DRAWN: usize = 6;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(start) = text.parse::<Start>() else { return };
    assert_eq!(start.to_string().parse::<Start>().as_ref(), Ok(&start));
    let mut variations = Variations::standard(start.lives().len());
    variations.start_lines = start.start_lines();
    let Ok(rules) = Rules::new(variations) else { return };
    let Ok(position) = Position::set_up(rules, start) else { return };
    let import: Import = Record::from_start(&position).to_string().parse().expect("its record reads back");
    let census = |position: &Position| position.lands().map(|lands| lands.census());
    assert!(census(import.record().position()) == census(&position));
    if rules.spots <= MOST_DRAWN {
        Game::open(&import.draw().expect("a set-up can be drawn").save()).expect("its game reads back");
    }
});
