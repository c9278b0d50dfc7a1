//! Many games as one file: a header line, and then a saved game on each line, with its date as `played`.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;

use super::open_error::Unreadable;
use super::{envelope, saved};

const FORMAT: &str = "sprouts-games";
const VERSION: u32 = 1;

/// The last day of the year 9999. No file can be given a much later date.
const LATEST: u64 = 253_402_214_400_000;

pub(crate) fn header() -> String {
    format!("{{\"format\":\"{FORMAT}\",\"version\":{VERSION}}}\n")
}

/// Whether this line is the header, and not a title above it.
pub(crate) fn is_header(line: &str) -> Result<bool, Unreadable> {
    match envelope::open::<Value>(FORMAT, VERSION, line) {
        Err(newer @ Unreadable::Newer { .. }) => Err(newer),
        read => Ok(read.is_ok()),
    }
}

/// A saved game of any version, so that one from a later release is carried along too.
fn fields(text: &str) -> Option<Value> {
    envelope::open(saved::FORMAT, u32::MAX, text).ok().filter(Value::is_object)
}

/// The line for a saved game, unless that is damaged.
pub(crate) fn line(text: &str, date: u64) -> Option<String> {
    let mut game = fields(text)?;
    game["played"] = date.into();
    Some(game.to_string() + "\n")
}

pub(crate) fn date(line: &str) -> Option<u64> {
    fields(line)?["played"].as_u64().filter(|&date| date <= LATEST)
}

/// The same for copies of one game, whatever their ids and dates, and wherever each was left.
pub(crate) fn likeness(text: &str) -> Option<u64> {
    let (mut game, mut hasher) = (fields(text)?, DefaultHasher::new());
    for field in ["id", "played", "done", "tip"] {
        game[field] = Value::Null;
    }
    game.to_string().hash(&mut hasher);
    Some(hasher.finish())
}
