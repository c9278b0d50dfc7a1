//! The game crate, driven as the page and the command line drive it.

mod files;
mod learning;
mod lessons;
mod levels;
mod rooms;
mod study;
mod table;

use serde_json::{Value, json};
use sprouts_game::host::{Memory, Settings, Table};

fn send(table: &mut Table, command: Value) -> Value {
    serde_json::from_str(&table.handle(&command.to_string()).event).unwrap()
}

fn view(table: &mut Table) -> Value {
    send(table, json!({"type": "hello", "aspect": 1}))["view"].take()
}

fn new_game(spots: usize, misere: bool, computers: &[Option<&str>]) -> Value {
    let seats: Vec<Value> = computers.iter().map(|level| json!({"name": "", "computer": level})).collect();
    let setup = json!({"spots": spots, "misere": misere, "start_lines": 3, "new_lines": 3, "crossing": false,
        "move_limit": null, "seats": seats, "first": 0, "by_hand": false});
    json!({"type": "new_game", "aspect": 1.4, "setup": setup})
}

fn table(spots: usize, misere: bool, computers: &[Option<&str>]) -> Table {
    let mut table = Table::new(None, Settings::default(), 1);
    send(&mut table, new_game(spots, misere, computers));
    table
}

fn join(table: &mut Table, from: usize, to: usize) -> Value {
    send(table, json!({"type": "pick", "from": from, "to": to}));
    send(table, json!({"type": "confirm", "at": null}))
}

/// Lets the table think until it rests, and returns the last event.
fn think(table: &mut Table) -> Value {
    let (mut event, mut memory) = (Value::Null, Memory::default());
    while let Some(thought) = table.thought() {
        event =
            serde_json::from_str(&table.accept(thought.think(&mut memory, || false).unwrap()).unwrap().event)
                .unwrap();
    }
    event
}

/// Opens a text as the page does, in parts, and returns the event that follows.
fn open(table: &mut Table, text: &str) -> Value {
    let chars: Vec<char> = text.chars().collect();
    for (part, piece) in chars.chunks(1000).enumerate() {
        let (text, is_last) = (String::from_iter(piece), 1000 * (part + 1) >= chars.len());
        send(table, json!({"type": "open", "text": text, "part": part, "is_last": is_last, "aspect": 1.4}));
    }
    let reply = table.thought().unwrap().think(&mut Memory::default(), || false).unwrap();
    serde_json::from_str(&table.accept(reply).unwrap().event).unwrap()
}
