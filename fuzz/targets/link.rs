//! Links, as text and as the bits under their code. One that is accepted is a game with a record.
#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sprouts_game::Import;
use sprouts_rules::Record;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for code in [String::from_utf8_lossy(bytes).into(), format!("1.{}", URL_SAFE_NO_PAD.encode(bytes))] {
        let Ok(import) = format!("#game={code}").parse::<Import>() else { continue };
        let record = import.record();
        let again: Record = record.to_string().parse().expect("a record reads back");
        let census = |record: &Record| record.position().lands().map(|lands| lands.census());
        assert!(census(&record) == census(&again));
    }
});
