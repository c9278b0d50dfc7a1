//! The game crate, driven as the page and the command line drive it.

mod archive;
mod big_games;
mod brussels;
mod class;
mod club;
mod files;
mod hosted;
mod kit;
mod lasting;
mod learning;
mod lessons;
mod levels;
mod library;
mod model;
mod opponents;
mod positions;
mod puzzles;
mod review;
mod rooms;
mod solo;
mod store;
mod strokes;

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sprouts_game::host::{Memory, Settings, Solo};
use sprouts_rules::{Position, Record};

fn send(solo: &mut Solo, command: Value) -> Value {
    serde_json::from_str(&solo.handle(&command.to_string()).event).unwrap()
}

fn view(solo: &mut Solo) -> Value {
    send(solo, json!({"type": "hello", "aspect": 1}))["view"].take()
}

fn named(text: &str) -> Value {
    json!({"code": "named", "text": text})
}

fn player(number: usize) -> Value {
    json!({"code": "player", "number": number})
}

fn wins(name: Value) -> Value {
    json!({"code": "wins", "name": name})
}

fn new_game(spots: usize, misere: bool, computers: &[Option<&str>]) -> Value {
    let seats: Vec<Value> = computers.iter().map(|level| json!({"name": "", "computer": level})).collect();
    let setup = json!({"spots": spots, "misere": misere, "start_lines": 3, "new_lines": 3, "crossing": false,
        "move_limit": null, "seats": seats, "first": 0, "by_hand": false});
    json!({"type": "new_game", "aspect": 1.4, "setup": setup})
}

fn solo(spots: usize, misere: bool, computers: &[Option<&str>]) -> Solo {
    let mut solo = Solo::new(None, Settings::default(), 1);
    send(&mut solo, new_game(spots, misere, computers));
    solo
}

fn join(solo: &mut Solo, from: usize, to: usize) -> Value {
    send(solo, json!({"type": "pick", "from": from, "to": to}));
    send(solo, json!({"type": "confirm", "at": null}))
}

fn position(solo: &mut Solo) -> Position {
    let text = send(solo, json!({"type": "export", "form": "text"}))["record"].take();
    text.as_str().unwrap().parse::<Record>().unwrap().position().clone()
}

/// Tries moves as a player can, by tapping, until one leads to a wanted position. That one stays made.
fn seek_move(solo: &mut Solo, mut is_wanted: impl FnMut(&Position) -> bool) -> bool {
    let before = position(solo);
    let wanted = before.moves().filter(|next| is_wanted(&before.after(next).unwrap()));
    let ends: BTreeSet<_> = wanted.map(|next| [next.from().spot.index(), next.to().spot.index()]).collect();
    for [from, to] in ends {
        for (way, shut) in (0..16).flat_map(|shut| (0..4).map(move |way| (way, shut))) {
            send(solo, json!({"type": "pick", "from": from, "to": to}));
            (0..way).for_each(|_| drop(send(solo, json!({"type": "other_side"}))));
            let choices = view(solo)["proposal"]["choices"].take();
            for choice in (0..4).filter(|choice| shut >> choice & 1 == 1 && choices[choice].is_number()) {
                send(solo, json!({"type": "enclose", "spot": choices[choice]}));
            }
            send(solo, json!({"type": "confirm", "at": null}));
            if is_wanted(&position(solo)) {
                return true;
            }
            send(solo, json!({"type": "undo"}));
        }
    }
    false
}

/// Runs the jobs until there are none, and returns the last event.
fn run_jobs(solo: &mut Solo) -> Value {
    let (mut event, mut memory) = (Value::Null, Memory::default());
    while let Some(job) = solo.job() {
        event = serde_json::from_str(&solo.accept(job.run(&mut memory, || false).unwrap()).unwrap().event)
            .unwrap();
    }
    event
}

/// Opens a text as the page does, in parts, and returns the event that follows.
fn open(solo: &mut Solo, text: &str) -> Value {
    let chars: Vec<char> = text.chars().collect();
    for (part, piece) in chars.chunks(1000).enumerate() {
        let (text, is_last) = (String::from_iter(piece), 1000 * (part + 1) >= chars.len());
        send(solo, json!({"type": "open", "text": text, "part": part, "is_last": is_last, "aspect": 1.4}));
    }
    let reply = solo.job().unwrap().run(&mut Memory::default(), || false).unwrap();
    serde_json::from_str(&solo.accept(reply).unwrap().event).unwrap()
}
