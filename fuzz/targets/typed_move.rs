//! A record, and then a typed move on each line. One that is accepted is legal, and leaves a record that reads back.
#![no_main]

use sprouts_rules::Record;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let Some(Ok(mut record)) = lines.next().map(str::parse::<Record>) else { return };
    for line in lines {
        let Ok(typed) = record.read_move(line) else { continue };
        record.play_as(&typed.made, &typed.wording).expect("a typed move is legal");
        let again: Record = record.to_string().parse().expect("a record reads back");
        let census = |record: &Record| record.position().lands().map(|lands| lands.census());
        assert!(census(&record) == census(&again));
    }
});
