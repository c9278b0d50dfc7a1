//! Club records and articles. Each game that is accepted prints as a record of the same game.
#![no_main]

use sprouts_rules::Record;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for record in Record::all_in(text).into_iter().flatten().filter_map(|game| game.record.ok()) {
        let again: Record = record.to_string().parse().expect("a record reads back");
        assert_eq!(record.position().rules(), again.position().rules());
        let census = |record: &Record| record.position().lands().map(|lands| lands.census());
        assert!(census(&record) == census(&again));
        assert_eq!(record.resignations(), again.resignations());
        assert_eq!(record.to_string(), again.to_string());
    }
});
