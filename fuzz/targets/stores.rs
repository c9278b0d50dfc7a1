//! A text in every place of a store, and as a tab's own place. Whatever it is, the tab opens and lists its games.
#![no_main]

mod hosts;

use hosts::{Texts, ask};
use serde_json::json;
use sprouts_game::Game;
use sprouts_game::host::internal::{Key, Stored, Tab};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The fixture of places has one on each line.
    for text in text.lines().take(4) {
        let id = Game::open(text).map_or("10429405b9ccbc3d".into(), |game| game.id());
        let keys = ["settings", "progress", "place"].map(|name| Key::File(name.into()));
        let stored = |key| (key, Stored { text: text.into(), date: 0 });
        let texts = Texts(
            keys.into_iter()
                .chain([Key::Game(id.clone())])
                .map(stored)
                .collect::<std::collections::BTreeMap<_, _>>()
                .into(),
        );
        let mut tab = Tab::new(&texts, 0, None);
        let hello = json!({"type": "hello", "aspect": 1, "bookmark": text, "is_learning": true});
        assert_eq!(ask(&mut tab, &hello)["type"], "view");
        for command in [
            json!({"type": "past", "request": {"list": 0}}),
            json!({"type": "past", "request": {"pictures": [id]}}),
            json!({"type": "syllabus", "day": 20816}),
            json!({"type": "undo"}),
        ] {
            assert_ne!(ask(&mut tab, &command)["code"], "message_unreadable");
        }
    }
});
