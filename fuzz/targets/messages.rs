//! The page's messages, a line each, to a table and to a room. Whatever they do leaves a game that can be stored.
#![no_main]

use std::sync::atomic::{AtomicUsize, Ordering};

use sprouts_game::Game;
use sprouts_game::host::{Knock, Memory, Reply, Room, Settings, Table, Thought};

/// Thinking is cut short, as its time is no reader's.
fn think(thought: Thought) -> Option<Reply> {
    let asked = AtomicUsize::new(0);
    thought.think(&mut Memory::default(), || asked.fetch_add(1, Ordering::Relaxed) > 4)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut table, mut room) = (Table::new(None, Settings::default(), 0), None::<Box<Room>>);
    for line in text.lines().take(12) {
        // A line that begins with a space is from a second visitor, and an empty one lets the table think.
        let visitor = if line.starts_with(' ') { "Bob" } else { "Ann" };
        table.handle(line);
        let reply = table.thought().filter(|_| line.is_empty()).and_then(think);
        reply.and_then(|reply| table.accept(reply));
        if let Some(room) = &mut room {
            room.handle(visitor, line);
        } else if let Ok((Knock::Create(new), _)) = Knock::read(line, visitor, 0) {
            room = Some(new);
        }
    }
    if let Some(game) = table.game() {
        Game::open(&game.save()).expect("a game reads back");
    }
    if let Some(changes) = room.and_then(|room| room.changes(None)) {
        Room::open(&changes.head, &changes.steps, 0).expect("a room reads back");
    }
});
