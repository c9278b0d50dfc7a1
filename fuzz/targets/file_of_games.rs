//! Files of games. How one is cut into parts changes nothing, and what it brings in goes out and in again whole.
#![no_main]

mod hosts;

use hosts::{Texts, ask, import};
use serde_json::json;
use sprouts_game::Game;
use sprouts_game::host::internal::Tab;

libfuzzer_sys::fuzz_target!(|file: &str| {
    let [whole, in_parts, copy] = <[Texts; 3]>::default();
    let mut tab = Tab::new(&whole, 0, Some(1));
    let tally = import(&mut tab, file, 1 << 16);
    assert_eq!(tally, import(&mut Tab::new(&in_parts, 0, Some(1)), file, 97));
    assert_eq!(whole.games(), in_parts.games());

    let ids = Vec::from_iter(whole.games().into_iter().map(|(id, stored)| {
        assert_eq!(Game::open(&stored.text).expect("an imported game opens").id(), id);
        id
    }));
    let mut export = |ids: &[String]| {
        let exported = ask(&mut tab, &json!({"type": "past", "request": {"export": ids}}));
        exported["text"].as_str().expect("an export has a text").to_owned()
    };
    let exported = export(&[]) + &export(&ids);
    let again = import(&mut Tab::new(&copy, 0, None), &exported, 1 << 16);
    assert_eq!(again["unreadable"], 0);
    assert!(copy.games().iter().all(|game| whole.games().contains(game)));
    assert_eq!(copy.games().is_empty(), ids.is_empty());
});
