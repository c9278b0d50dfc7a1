//! Saved games, settings, progress and stored rooms. A game that is accepted saves as itself, and can be shown.
#![no_main]

use sprouts_game::host::{Progress, Room, Settings, Solo};
use sprouts_game::{Game, Look};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = (Settings::open(text), Progress::open(text));
    let lines: Vec<String> = text.lines().map(String::from).collect();
    if let Some((head, steps)) = lines.split_first() {
        // A list reads a room without checking it.
        let _ = ["ann-secret", "bob-secret"].map(|visitor| Room::listed("room", head, steps, 0, visitor));
        if let Ok(mut room) = Room::open(head, steps, 0) {
            room.handle("", r#"{"type":"play","serial":0,"command":{"type":"hello","aspect":1}}"#);
            room.catch_up(room.wakes_at().unwrap_or(0), &[]);
        }
    }
    let Ok(game) = Game::open(text) else { return };
    assert_eq!(Game::open(&game.save()).as_ref(), Ok(&game));
    let _ = (game.report(), game.svg(None, Look::default()));
    let mut solo = Solo::new(Some(game), Settings::default(), 0);
    for command in [r#"{"type": "review","request":"open"}"#, r#"{"type":"undo"}"#, r#"{"type":"redo"}"#] {
        solo.handle(command);
    }
});
