//! Any bytes as a backup, and as the files of a data folder that the server reads by itself.
#![no_main]

use std::fs;

use sprouts_server::{BackupError, back_up, restore, stored_date};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let scratch = tempfile::tempdir().unwrap();
    let [backup, data] = ["backup.tar", "data"].map(|name| scratch.path().join(name));
    fs::write(&backup, bytes).unwrap();
    match restore(Some(&backup), &data) {
        Ok(contents) => assert_eq!(back_up(&data, &backup).unwrap().files, contents.files),
        Err(BackupError::BadInput(..)) => assert_eq!(fs::read_dir(&data).unwrap().count(), 0),
        Err(error) => panic!("{error}"),
    }

    fs::write(data.join("date.json"), bytes).unwrap();
    assert!(stored_date(&data, 1 << 41).is_none() || bytes.len() <= 1024);

    // Few changes get past a backup's checksum, so the database in it is also tried alone.
    if let Some(start) = bytes.windows(15).position(|bytes| bytes == b"SQLite format 3") {
        let damaged = scratch.path().join("damaged");
        fs::create_dir(&damaged)
            .and_then(|()| fs::write(damaged.join("rooms.sqlite"), &bytes[start..]))
            .unwrap();
        if restore(None, &damaged).is_ok() {
            back_up(&damaged, &backup).unwrap();
        }
    }
});
